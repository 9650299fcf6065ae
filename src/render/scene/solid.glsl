// Rays against the five shapes, in the space where they fill the unit cube.
#ifndef RENDER_SCENE_SOLID_GLSL
#define RENDER_SCENE_SOLID_GLSL

#include "render/scene/scene.glsl"

const uint FACE_SLOPE = 6, FACE_ROUND = 6, FACE_SECOND_SLOPE = 7, FACE_COUNT = 8;

// The stretch of a ray that is inside a solid. It is empty if enter > leave.
struct Span {
    float enter, leave;
    uint enter_face, leave_face;
};

vec3 never_zero(vec3 direction) {
    return mix(direction, vec3(1e-18), lessThan(abs(direction), vec3(1e-18)));
}

vec3 round_axes(uint shape) {
    return vec3(1, shape == SHAPE_SPHERE, 1);
}

vec3 slope_normal(uint shape, uint face) {
    return shape == SHAPE_WEDGE ? vec3(0, 1, -1) : face == FACE_SLOPE ? vec3(-1, 1, 0) : vec3(0, 1, 1);
}

// The face's plane, as dot(xyz, p) = w. For a round face, the tangent plane nearest to `point`.
vec4 face_plane(uint shape, uint face, vec3 point) {
    if (face < FACE_SLOPE)
        return vec4(vec3(equal(uvec3(face / 2), uvec3(0, 1, 2))) * (face % 2 == 0 ? -1 : 1), 0.5);
    if (is_round(shape))
        return vec4(normalize(never_zero(point * round_axes(shape))), 0.5);
    return vec4(slope_normal(shape, face), 0);
}

// Where the ray's line enters and leaves the round surface, from its closest approach, which stays precise
// for small and distant shapes (Haines et al. 2019). False if it misses; both then name that approach.
bool round_span(uint shape, vec3 origin, vec3 direction, out vec2 span) {
    vec3 o = origin * round_axes(shape), d = direction * round_axes(shape);
    float rate = 1 / dot(d, d), middle = -dot(o, d) * rate;
    vec3 closest = o + middle * d;
    float gap = 0.25 - dot(closest, closest);
    span = middle + vec2(-1, 1) * sqrt(max(gap, 0) * rate);
    return gap >= 0;
}

void narrow(inout Span span, vec2 limits, uint face) {
    if (limits.x > span.enter)
        span.enter = limits.x, span.enter_face = face;
    if (limits.y < span.leave)
        span.leave = limits.y, span.leave_face = face;
}

void clip_to_slope(inout Span span, uint shape, uint face, vec3 origin, vec3 direction) {
    vec3 normal = slope_normal(shape, face);
    float along = never_zero(vec3(dot(normal, direction))).x, t = -dot(normal, origin) / along;
    narrow(span, along < 0 ? vec2(t, 1e37) : vec2(-1e37, t), face);
}

Span box_span(vec3 half_size, vec3 origin, vec3 direction) {
    bvec3 falls = lessThan(direction, vec3(0));
    vec3 far_side = mix(half_size, -half_size, falls), rate = 1 / direction;
    vec3 enters = (-far_side - origin) * rate, leaves = (far_side - origin) * rate;
    uvec3 faces = uvec3(0, 2, 4) + uvec3(falls);
    float enter = max3(enters), leave = min3(leaves);
    return Span(enter, leave,
                enter == enters.x   ? faces.x
                : enter == enters.y ? faces.y
                                    : faces.z,
                (leave == leaves.x   ? faces.x
                 : leave == leaves.y ? faces.y
                                     : faces.z) ^
                    1);
}

Span solid_span(uint shape, vec3 origin, vec3 direction) {
    direction = never_zero(direction);
    Span span = box_span(vec3(HALF), origin, direction);
    if (is_round(shape)) {
        vec2 limits;
        bool hits = round_span(shape, origin, direction, limits);
        narrow(span, hits ? limits : vec2(1e37, -1e37), FACE_ROUND);
        if (shape == SHAPE_SPHERE || span.enter_face / 2 != 1) // where it touches its box, rounding decides
            span.enter_face = FACE_ROUND;
    } else if (shape != SHAPE_BLOCK) {
        clip_to_slope(span, shape, FACE_SLOPE, origin, direction);
        if (shape == SHAPE_CORNER_WEDGE)
            clip_to_slope(span, shape, FACE_SECOND_SLOPE, origin, direction);
    }
    return span;
}

bool is_hit(Span span) {
    return span.enter <= span.leave * 1.0000005 && span.leave > 0;
}

bool hits_box(vec3 low, vec3 high, vec3 origin, vec3 direction) {
    vec3 centre = (low + high) / 2, rounding = 1e-6 * (abs(origin) + abs(centre));
    return is_hit(box_span(high - centre + rounding, origin - centre, never_zero(direction)));
}

#endif

// Which samples a part or a triangle covers, and how near it is there. Parts are ray cast. Triangles follow
// Olano and Greer 1997, "Triangle Scan Conversion using 2D Homogeneous Coordinates", so none is clipped.
// Positions are on the film, and a nearness of 0 is a miss.
#ifndef RENDER_VISIBILITY_COVERAGE_GLSL
#define RENDER_VISIBILITY_COVERAGE_GLSL

#include "render/surface/alpha_test.glsl"
#include "render/visibility/footprint.glsl"
#include "render/visibility/samples.glsl"

// An instance as one eye sees it.
struct InstanceView {
    vec3 origin;    // the eye, in the instance's space
    mat3 from_clip; // to that space
    mat3 to_clip;
    vec3 clip_origin;
    float bias; // multiplies nearness
};

InstanceView view_instance(Eye eye, Instance instance) {
    mat3 to_clip = clip_from_world(eye.view);
    vec3 offset = offset_from(instance, eye.high, eye.low);
    // Coplanar faces would fight by their rounding. A bias of a few roundings lets one win throughout.
    return InstanceView(instance.inverse * -offset, instance.inverse * world_from_clip(eye.view),
                        to_clip * instance.axes, to_clip * offset,
                        1 + (instance.appearance.id & 15) * exp2(-21.0));
}

vec2 sample_position(Eye eye, ivec2 pixel, uint index) {
    return vec2(pixel) + sample_offset(eye.samples, index) - eye.view.principal;
}

// The centre and half size of the rectangle's positions.
mat2 rect_extent(Eye eye, Rect rect) {
    return mat2(0.5 * vec2(rect.low + rect.high + 1) - eye.view.principal, 0.5 * vec2(rect_size(rect)));
}

Ray local_ray(InstanceView seen, vec2 position) {
    return film_ray(seen.origin, seen.from_clip, position);
}

// ---- Parts ----

// False if a plane along the rays and one of its box's edges separates the part from the rectangle.
bool part_may_cover(InstanceView seen, mat2 extent) {
    Ray ray = local_ray(seen, extent[0]);
    vec3 across = seen.from_clip[0] * extent[1].x, down = seen.from_clip[1] * extent[1].y;
    vec3 common_part = ORTHOGRAPHIC ? ray.direction : ray.origin; // of all the rectangle's rays
    vec3 most = abs(ray.direction) + (ORTHOGRAPHIC ? vec3(0) : abs(across) + abs(down));
    vec3 least = abs(cross(ray.origin, ray.direction)) - abs(cross(common_part, across)) -
                 abs(cross(common_part, down));
    return all(lessThanEqual(least, (most.yzx + most.zxy) * (0.501 + 1e-6 * max3(abs(ray.origin)))));
}

float part_nearness(Eye eye, Instance instance, InstanceView seen, vec2 position, out uint face) {
    Ray ray = local_ray(seen, position);
    Span span = solid_span(shape_of(instance), ray.origin, ray.direction);
    float nearness = seen.bias / span.enter;
    face = span.enter_face;
    return is_hit(span) && is_in_depth_range(eye.view, nearness) ? nearness : 0;
}

// Whether alpha keeps a position that the face covers out of the layer.
bool part_has_hole(Instance instance, InstanceView seen, uint face, vec2 position, uint layer) {
    if (!is_alpha_tested(instance.appearance))
        return false;
    Ray ray = local_ray(seen, position);
    Hit hit = hit_face(instance, face, ray.origin, ray.direction);
    return fails_at(hit, pixel_steps(seen.from_clip, ray.direction, hit.t, hit.normal), layer);
}

// ---- Triangles ----

struct TriangleSetup {
    mat3 clip;   // each corner's x, y and w
    vec3 plane;  // for plane_nearness()
    vec2 limits; // of the nearness
    float side;  // 1 from the front and -1 from behind; 0 if it is not drawn
    float turn;  // the sign of the edge areas inside it
    AlphaTest alpha_test;
};

TriangleSetup set_up_triangle(DrawItem item, InstanceView seen, uint index, uint layer) {
    TriangleSetup setup;
    Triangle triangle = load_triangle(item, index);
    float facing;
    setup.plane = film_plane(seen.from_clip, triangle.points[0] - seen.origin,
                             triangle_normal(triangle.points), facing);
    setup.plane *= ORTHOGRAPHIC ? 1 / seen.bias : seen.bias;
    mat3 rows = transpose(move_points(seen.to_clip, seen.clip_origin, triangle.points));
    vec3 depths = rows[2];
    setup.clip = transpose(mat3(rows[0], rows[1], clip_w(depths)));
    setup.limits = seen.bias / max(vec2(max3(depths), min3(depths)), 1e-30);
    bool both_sides = is_meshlet(item.id) &&
                      (layer == LAYER_CASTER || has(triangle.appearance.material, APPEARANCE_TWO_SIDED));
    bool is_drawn = has(triangle.appearance.material, layer) && max3(depths) > 0;
    setup.side = !is_drawn ? 0 : facing < 0 ? 1 : facing > 0 && both_sides ? -1 : 0;
    setup.alpha_test = setup.side == 0 ? NO_ALPHA_TEST : set_up_alpha_test(item.instance, triangle, layer);
    setup.turn = determinant(item.instance.axes) > 0 ? -setup.side : setup.side;
    return setup;
}

vec3 triangle_edges(TriangleSetup setup, vec2 position) {
    mat3 rows = transpose(setup.clip);
    precise vec3 x = fma(-position.xxx, rows[2], rows[0]), y = fma(-position.yyy, rows[2], rows[1]);
    return edge_areas(x, y) * setup.turn;
}

// The part of `tile` that the triangle may cover.
Rect triangle_rect(Eye eye, TriangleSetup setup, Rect tile) {
    mat3 rows = transpose(setup.clip);
    if (setup.side == 0)
        return Rect(ivec2(0), ivec2(-1));
    if (min3(rows[2]) > 0) {
        vec3 x = rows[0] / rows[2], y = rows[1] / rows[2];
        Rect own = rect_round(eye, vec2(min3(x), min3(y)), vec2(max3(x), max3(y)));
        tile = Rect(max(tile.low, own.low), min(tile.high, own.high));
    }
    mat2 extent = rect_extent(eye, tile);
    vec3 reach =
        abs(edge_areas(rows[1], rows[2])) * extent[1].x + abs(edge_areas(rows[2], rows[0])) * extent[1].y;
    return min3(triangle_edges(setup, extent[0]) + 1.1 * reach) < 0 ? Rect(ivec2(0), ivec2(-1)) : tile;
}

float triangle_nearness(Eye eye, TriangleSetup setup, vec2 position) {
    float nearness = clamp(plane_nearness(setup.plane, position), setup.limits.x, setup.limits.y);
    return min3(triangle_edges(setup, position)) >= 0 && is_in_depth_range(eye.view, nearness) ? nearness : 0;
}

// Whether alpha keeps a position that the triangle covers out of its layer.
bool triangle_has_hole(TriangleSetup setup, vec2 position) {
    if (!can_fail(setup.alpha_test))
        return false;
    mat3 rows = transpose(setup.clip);
    vec3 edges = triangle_edges(setup, position);
    vec3 across = edge_areas(rows[1], rows[2]) * setup.turn, down = edge_areas(rows[2], rows[0]) * setup.turn;
    float rate = 1 / max(dot(edges, vec3(1)), 1e-37);
    vec2 weights = edges.yz * rate;
    return fails(setup.alpha_test, weights,
                 mat2(across.yz - weights * dot(across, vec3(1)), down.yz - weights * dot(down, vec3(1))) *
                     rate);
}

#endif

// Which samples a part or a triangle covers, and how near it is there. Parts are ray cast. Triangles follow
// Olano and Greer 1997, "Triangle Scan Conversion using 2D Homogeneous Coordinates", so none is clipped.
// Positions are pixels from the picture's centre, and a nearness of 0 is a miss.
#ifndef RENDER_VISIBILITY_COVERAGE_GLSL
#define RENDER_VISIBILITY_COVERAGE_GLSL

#include "render/surface/texturing.glsl"
#include "render/visibility/footprint.glsl"
#include "render/visibility/samples.glsl"

// An instance as one eye sees it.
struct Sight {
    vec3 origin; // the eye, in the instance's space
    mat3 rays;   // times (position, 1), the ray through it in that space
    mat3 to_clip;
    vec3 clip_origin;
    float bias; // multiplies nearness
};

Sight make_sight(Eye eye, Instance instance) {
    mat3 axes = eye.view.world_from_view, to_clip = clip_from_world(eye.view);
    vec3 offset = offset_from(instance, eye.high, eye.low);
    // Coplanar faces would fight by their rounding. A bias of a few roundings lets one win throughout.
    return Sight(instance.inverse * -offset,
                 instance.inverse * mat3(axes[0] / eye.view.focal, axes[1] / -eye.view.focal, -axes[2]),
                 to_clip * instance.axes, to_clip * offset, 1 + (instance.look.id & 15) * exp2(-21.0));
}

vec2 sample_position(Eye eye, ivec2 pixel, uint index) {
    return vec2(pixel) + sample_offset(eye.samples, index) - 0.5 * vec2(eye.view.size);
}

// The centre and half size of the rectangle's positions.
mat2 rect_extent(Eye eye, Rect rect) {
    return mat2(0.5 * vec2(rect.low + rect.high + 1 - ivec2(eye.view.size)), 0.5 * vec2(rect_size(rect)));
}

bool is_in_depth_range(View view, float nearness) {
    return nearness * view.near_z <= 1 && nearness * view.far_z >= 1;
}

// ---- Parts ----

// False if a plane through the eye and one of its box's edges separates the part from the rectangle.
bool part_may_cover(Sight sight, mat2 extent) {
    vec3 centre = sight.rays * vec3(extent[0], 1);
    vec3 across = sight.rays[0] * extent[1].x, down = sight.rays[1] * extent[1].y;
    vec3 most = abs(centre) + abs(across) + abs(down);
    vec3 least =
        abs(cross(sight.origin, centre)) - abs(cross(sight.origin, across)) - abs(cross(sight.origin, down));
    return all(lessThanEqual(least, (most.yzx + most.zxy) * (0.501 + 1e-6 * max3(abs(sight.origin)))));
}

float part_nearness(Eye eye, Instance instance, Sight sight, vec2 position, out uint face) {
    Span span = solid_span(shape_of(instance), sight.origin, sight.rays * vec3(position, 1));
    float nearness = sight.bias / span.enter;
    face = span.enter_face;
    return is_hit(span) && is_in_depth_range(eye.view, nearness) ? nearness : 0;
}

// ---- Triangles ----

struct Stencil {
    mat3 clip;
    vec3 plane;  // times (position, 1), the nearness there
    vec2 limits; // of the nearness
    float side;  // 1 from the front and -1 from behind; 0 if it is not drawn
    float turn;  // the sign of the edge areas inside it
};

Stencil make_stencil(Cluster cluster, Sight sight, uint index, uint layer, bool both_sides) {
    Stencil stencil;
    Triangle triangle = load_triangle(cluster, index);
    vec3 normal = triangle_normal(triangle.points);
    float distance = dot(normal, triangle.points[0] - sight.origin);
    stencil.clip = move_points(sight.to_clip, sight.clip_origin, triangle.points);
    vec3 depths = transpose(stencil.clip)[2];
    stencil.plane = normal * sight.rays * (sight.bias / distance);
    stencil.limits = sight.bias / max(vec2(max3(depths), min3(depths)), 1e-30);
    both_sides = is_meshlet(cluster.id) && (both_sides || has(triangle.look.material, LOOK_TWO_SIDED));
    bool is_drawn = layer_of(cluster.instance, triangle.look) == layer && max3(depths) > 0;
    stencil.side = !is_drawn ? 0 : distance < 0 ? 1 : distance > 0 && both_sides ? -1 : 0;
    stencil.turn = determinant(cluster.instance.axes) > 0 ? -stencil.side : stencil.side;
    return stencil;
}

vec3 stencil_edges(Stencil stencil, vec2 position) {
    mat3 rows = transpose(stencil.clip);
    precise vec3 x = fma(-position.xxx, rows[2], rows[0]), y = fma(-position.yyy, rows[2], rows[1]);
    return edge_areas(x, y) * stencil.turn;
}

// The part of `tile` that the triangle may cover.
Rect stencil_rect(Eye eye, Stencil stencil, Rect tile) {
    mat3 rows = transpose(stencil.clip);
    if (stencil.side == 0)
        return Rect(ivec2(0), ivec2(-1));
    if (min3(rows[2]) > 0) {
        vec3 x = rows[0] / rows[2], y = rows[1] / rows[2];
        Rect own = rect_round(eye, vec2(min3(x), min3(y)), vec2(max3(x), max3(y)));
        tile = Rect(max(tile.low, own.low), min(tile.high, own.high));
    }
    mat2 extent = rect_extent(eye, tile);
    vec3 reach =
        abs(edge_areas(rows[1], rows[2])) * extent[1].x + abs(edge_areas(rows[2], rows[0])) * extent[1].y;
    return min3(stencil_edges(stencil, extent[0]) + 1.1 * reach) < 0 ? Rect(ivec2(0), ivec2(-1)) : tile;
}

float plane_nearness(vec3 plane, vec2 limits, vec2 position) {
    return clamp(dot(plane, vec3(position, 1)), limits.x, limits.y);
}

float stencil_nearness(Eye eye, Stencil stencil, vec2 position) {
    float nearness = plane_nearness(stencil.plane, stencil.limits, position);
    return min3(stencil_edges(stencil, position)) >= 0 && is_in_depth_range(eye.view, nearness) ? nearness
                                                                                                : 0;
}

// ---- Either ----

bool has_cutouts(Cluster cluster) {
    return HAS_CUTOUTS && has(cluster.instance.flags, LOOK_CUTOUT);
}

// `index` is the triangle or the face that covers the position.
bool sees_hole(Cluster cluster, Sight sight, uint index, vec2 position) {
    if (!has_cutouts(cluster))
        return false;
    Hit hit = hit_cluster(cluster, index, sight.origin, sight.rays * vec3(position, 1));
    return is_cutout(hit.look) && is_hole(hit);
}

#endif

// Which samples a part or a triangle covers, and how near it is there. Parts are ray cast. Triangles follow
// Olano and Greer 1997, "Triangle Scan Conversion using 2D Homogeneous Coordinates", so none is clipped.
// Positions are pixels from the picture's centre, and a nearness of 0 is a miss.
#ifndef RENDER_VISIBILITY_COVERAGE_GLSL
#define RENDER_VISIBILITY_COVERAGE_GLSL

#include "render/surface/texturing.glsl"
#include "render/visibility/footprint.glsl"
#include "render/visibility/samples.glsl"

// An instance as one eye sees it.
struct InstanceView {
    vec3 origin; // the eye, in the instance's space
    mat3 rays;   // times (position, 1), the ray through it in that space
    mat3 to_clip;
    vec3 clip_origin;
    float bias; // multiplies nearness
};

InstanceView view_instance(Eye eye, Instance instance) {
    mat3 axes = eye.view.world_from_view, to_clip = clip_from_world(eye.view);
    vec3 offset = offset_from(instance, eye.high, eye.low);
    // Coplanar faces would fight by their rounding. A bias of a few roundings lets one win throughout.
    return InstanceView(
        instance.inverse * -offset,
        instance.inverse * mat3(axes[0] / eye.view.focal, axes[1] / -eye.view.focal, -axes[2]),
        to_clip * instance.axes, to_clip * offset, 1 + (instance.appearance.id & 15) * exp2(-21.0));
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
bool part_may_cover(InstanceView seen, mat2 extent) {
    vec3 centre = seen.rays * vec3(extent[0], 1);
    vec3 across = seen.rays[0] * extent[1].x, down = seen.rays[1] * extent[1].y;
    vec3 most = abs(centre) + abs(across) + abs(down);
    vec3 least =
        abs(cross(seen.origin, centre)) - abs(cross(seen.origin, across)) - abs(cross(seen.origin, down));
    return all(lessThanEqual(least, (most.yzx + most.zxy) * (0.501 + 1e-6 * max3(abs(seen.origin)))));
}

float part_nearness(Eye eye, Instance instance, InstanceView seen, vec2 position, out uint face) {
    Span span = solid_span(shape_of(instance), seen.origin, seen.rays * vec3(position, 1));
    float nearness = seen.bias / span.enter;
    face = span.enter_face;
    return is_hit(span) && is_in_depth_range(eye.view, nearness) ? nearness : 0;
}

// ---- Triangles ----

struct TriangleSetup {
    mat3 clip;
    vec3 plane;  // times (position, 1), the nearness there
    vec2 limits; // of the nearness
    float side;  // 1 from the front and -1 from behind; 0 if it is not drawn
    float turn;  // the sign of the edge areas inside it
};

TriangleSetup set_up_triangle(DrawItem item, InstanceView seen, uint index, uint layer, bool both_sides) {
    TriangleSetup setup;
    Triangle triangle = load_triangle(item, index);
    vec3 normal = triangle_normal(triangle.points);
    float distance = dot(normal, triangle.points[0] - seen.origin);
    setup.clip = move_points(seen.to_clip, seen.clip_origin, triangle.points);
    vec3 depths = transpose(setup.clip)[2];
    setup.plane = normal * seen.rays * (seen.bias / distance);
    setup.limits = seen.bias / max(vec2(max3(depths), min3(depths)), 1e-30);
    both_sides =
        is_meshlet(item.id) && (both_sides || has(triangle.appearance.material, APPEARANCE_TWO_SIDED));
    bool is_drawn = layer_of(item.instance, triangle.appearance) == layer && max3(depths) > 0;
    setup.side = !is_drawn ? 0 : distance < 0 ? 1 : distance > 0 && both_sides ? -1 : 0;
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

float plane_nearness(vec3 plane, vec2 limits, vec2 position) {
    return clamp(dot(plane, vec3(position, 1)), limits.x, limits.y);
}

float triangle_nearness(Eye eye, TriangleSetup setup, vec2 position) {
    float nearness = plane_nearness(setup.plane, setup.limits, position);
    return min3(triangle_edges(setup, position)) >= 0 && is_in_depth_range(eye.view, nearness) ? nearness : 0;
}

// ---- Either ----

bool has_cutouts(DrawItem item) {
    return HAS_CUTOUTS && has(item.instance.flags, APPEARANCE_CUTOUT);
}

// `index` is the triangle or the face that covers the position.
bool sees_hole(DrawItem item, InstanceView seen, uint index, vec2 position) {
    if (!has_cutouts(item))
        return false;
    Hit hit = hit_item(item, index, seen.origin, seen.rays * vec3(position, 1));
    return is_cutout(hit.appearance) && is_hole(hit);
}

#endif

// What an item's box covers of an eye's picture.
#ifndef RENDER_VISIBILITY_FOOTPRINT_GLSL
#define RENDER_VISIBILITY_FOOTPRINT_GLSL

#include "render/scene/scene.glsl"
#include "render/visibility/shared.h"

Eye camera_eye() {
    return Eye(frame.view, frame.camera_high, frame.camera_low, frame.samples, 0, 0);
}

struct Rect {
    ivec2 low, high; // inclusive
};

// The pixels with a sample inside these bounds, which are positions on the film.
Rect rect_round(Eye eye, vec2 low, vec2 high) {
    float spread = (eye.samples == 1 ? 0 : 0.375) + 0.01;
    vec2 size = vec2(eye.view.size), shift = eye.view.principal - 0.5;
    return Rect(ivec2(ceil(clamp(low + shift - spread, vec2(0), size))),
                ivec2(floor(clamp(high + shift + spread, vec2(-1), size - 1))));
}

ivec2 rect_size(Rect rect) {
    return max(rect.high - rect.low + 1, 0);
}

int rect_area(Rect rect) {
    return rect_size(rect).x * rect_size(rect).y;
}

// ---- Rectangles in jobs ----

// Pixels along the side of one unit of work. A GPU waits for its longest unit, and a CPU pays for each.
const uint RASTER_TILE = ON_CPU ? 32 : 16, GLASS_TILE = 8;

uvec2 pack_rect(Rect rect) {
    return uvec2(rect.low) | uvec2(rect.high) << 16;
}

Rect unpack_rect(uvec2 packed) {
    return Rect(ivec2(packed & 0xFFFF), ivec2(packed >> 16));
}

uvec2 tile_counts(Rect rect, uint side) {
    return (uvec2(rect_size(rect)) + side - 1) / side;
}

uint tile_count(Rect rect, uint side) {
    return tile_counts(rect, side).x * tile_counts(rect, side).y;
}

Rect nth_tile(uvec2 packed, uint n, uint side) {
    Rect rect = unpack_rect(packed);
    uint columns = tile_counts(rect, side).x;
    ivec2 low = rect.low + ivec2(uvec2(n % columns, n / columns) * side);
    return Rect(low, min(low + int(side) - 1, rect.high));
}

// ---- Boxes ----

struct Footprint {
    Rect rect;
    float near_depth, far_depth;
};

// `bounds` is the least x and y, then the greatest. `error` is how far rounding may have moved the point.
void include(inout vec4 bounds, vec3 point, float error) {
    vec4 reach = (point.xyxy + vec4(-error, -error, error, error)) * (1 / clip_w(point.z));
    bounds = vec4(min(bounds.xy, reach.xy), max(bounds.zw, reach.zw));
}

// False if the box covers no sample.
bool find_footprint(Eye eye, DrawItem item, out Footprint footprint) {
    MeshBox box = item_bounds(item);
    mat3 to_clip = clip_from_world(eye.view), axes = to_clip * item.instance.axes;
    vec3 centre = to_clip * offset_from(item.instance, eye.high, eye.low) + axes * ((box.low + box.high) / 2);
    vec3 half_size = (box.high - box.low) / 2;
    axes = mat3(axes[0] * half_size.x, axes[1] * half_size.y, axes[2] * half_size.z);
    vec3 reach = absolute(axes) * vec3(1);
    float near_z = eye.view.near_z, error = 5e-7 * max3(abs(centre) + reach);
    footprint.near_depth = max(centre.z - reach.z - 5e-7 * (abs(centre.z) + reach.z), near_z);
    footprint.far_depth = centre.z + reach.z;
    if (footprint.far_depth < near_z || footprint.near_depth > eye.view.far_z ||
        is_off_picture(eye.view, centre, reach + vec3(error, error, 0)))
        return false;

    vec4 bounds = vec4(1e30, 1e30, -1e30, -1e30);
    unrolled_for (uint i = 0; i < 8; i++) {
        vec3 corner = centre + axes * sign(cube_corner(i));
        if (corner.z >= near_z)
            include(bounds, corner, error);
    }
    if (footprint.near_depth == near_z) // then its edges may cross the near plane
        rolled_for (uint i = 0; i < 12; i++) {
            vec3 along = i < 4 ? axes[0] : i < 8 ? axes[1] : axes[2];
            vec3 first = i < 4 ? axes[1] : axes[0], second = i < 8 ? axes[2] : axes[1];
            vec3 middle = centre + (has(i, 1) ? first : -first) + (has(i, 2) ? second : -second);
            if (abs(near_z - middle.z) < abs(along.z))
                include(bounds, vec3(middle.xy + along.xy * ((near_z - middle.z) / along.z), near_z), error);
        }
    footprint.rect = rect_round(eye, bounds.xy, bounds.zw);
    return rect_area(footprint.rect) > 0;
}

#endif

#version 460
// Shades one tile of one transparent item, and adds it to each pixel's sums (McGuire and Bavoil 2013,
// "Weighted Blended Order-Independent Transparency").
#include "render/queue.glsl"
#include "render/surface/transparent.glsl"
#include "render/visibility/coverage.glsl"

layout(local_size_x = GLASS_TILE, local_size_y = GLASS_TILE) in;

const float MAX_OPACITY = 0.999; // keeps the optical depth finite

// For each sample, a bit for each triangle or face that covers it in front of the opaque surface.
uvec4 find_coverage(DrawItem item, Rect tile, ivec2 pixel) {
    Eye eye = camera_eye();
    InstanceView seen = view_instance(eye, item.instance);
    vec4 behind = load_samples(pass.samples, uvec2(pixel)).nearness;
    uvec4 covers = uvec4(0);
    for (uint index = 0; index < (is_meshlet(item.id) ? MESHLET_TRIANGLES : 1); index++) {
        TriangleSetup setup;
        if (is_meshlet(item.id)) {
            setup = set_up_triangle(item, seen, index, LAYER_GLASS, false);
            if (rect_area(triangle_rect(eye, setup, tile)) == 0)
                continue;
        } else if (!part_may_cover(seen, rect_extent(eye, tile))) {
            break;
        }
        rolled_for (uint i = 0; i < frame.samples; i++) {
            vec2 position = sample_position(eye, pixel, i);
            uint bit = index;
            float nearness = is_meshlet(item.id) ? triangle_nearness(eye, setup, position)
                                                 : part_nearness(eye, item.instance, seen, position, bit);
            uvec4 in_front =
                uvec4(equal(uvec4(i), uvec4(0, 1, 2, 3))) & uvec4(greaterThan(vec4(nearness), behind));
            if (in_front != uvec4(0) && !sees_hole(item, seen, bit, position))
                covers |= in_front << bit;
        }
    }
    return frame.samples == 1 ? covers.xxxx : covers;
}

void accumulate(uvec2 pixel, Surface surface, float coverage, inout float sun) {
    float opacity = min(surface.material.color.a, MAX_OPACITY);
    if (opacity == 0)
        return;
    float weight = coverage * opacity * (1 + 4096 / (1 + square(surface.depth / 10)));
    vec4 sums = vec4(shade_transparent(surface, sun), 1) * (weight * GLASS_UNIT);
    vec2 opacities = coverage * GLASS_OPACITY_UNIT * vec2(opacity, -log(1 - opacity));
    uint plane = frame.view.size.x * frame.view.size.y;
    unrolled_for (int i = 0; i <= GLASS_WEIGHT; i++)
        atomicAdd(pass.scratch.at[i * plane + pixel_index(pixel)], uint64_t(sums[i]));
    atomicAdd(pass.scratch.at[GLASS_OPACITY * plane + pixel_index(pixel)],
              packUint2x32(uvec2(opacities + 0.5)));
}

void main() {
    uvec3 task;
    uint part;
    if (!queue_find_together(pass.queue, task, part, linear_group()))
        return;
    Rect tile = nth_tile(task.yz, part, GLASS_TILE);
    ivec2 pixel = tile.low + ivec2(gl_LocalInvocationID.xy);
    if (any(greaterThan(pixel, tile.high)))
        return;
    DrawItem item;
    load_item(task.x, false, item);
    uvec4 covers = find_coverage(item, tile, pixel);
    float sun = SUN_UNKNOWN; // one test serves all that the item has in this pixel
    for (uint remaining = covers.x | covers.y | covers.z | covers.w; remaining != 0;
         remaining &= remaining - 1) {
        uint index = findLSB(remaining), mask = sample_mask(bvec4(covers >> index & 1));
        accumulate(pixel, find_surface(surface_id(item.id, index), mask_centre(pixel, mask), false),
                   bitCount(mask) / 4.0, sun);
    }
}

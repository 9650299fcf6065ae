#version 460
// Rasterises one tile of one transparent item into each pixel's layers.
#include "render/queue.glsl"
#include "render/surface/layers.glsl"
#include "render/visibility/coverage.glsl"

layout(local_size_x = GLASS_TILE, local_size_y = GLASS_TILE) in;

// A bit for each triangle that may touch the tile, or for a part one bit. The subgroup shares the work.
uint find_candidates(DrawItem item, InstanceView seen, Rect tile) {
    if (!is_meshlet(item.id))
        return uint(part_may_cover(seen, rect_extent(camera_eye(), tile)));
    uint bits = 0, lanes = active_lanes();
    for (uint index = active_lane(); index < MESHLET_TRIANGLES; index += lanes)
        if (rect_area(triangle_rect(camera_eye(), set_up_triangle(item, seen, index, LAYER_GLASS), tile)) > 0)
            bits |= 1 << index;
    return subgroupOr(bits);
}

// For each sample, a bit for each triangle or face that covers it in front of the opaque surface.
uvec4 find_coverage(DrawItem item, InstanceView seen, uint candidates, ivec2 pixel) {
    Eye eye = camera_eye();
    Samples behind = load_samples(pass.samples, uvec2(pixel));
    uvec4 covers = uvec4(0);
    for (; candidates != 0; candidates &= candidates - 1) {
        TriangleSetup setup;
        if (is_meshlet(item.id))
            setup = set_up_triangle(item, seen, findLSB(candidates), LAYER_GLASS);
        rolled_for (uint i = 0; i < frame.samples; i++) {
            vec2 position = sample_position(eye, pixel, i);
            uint index = findLSB(candidates);
            float nearness = is_meshlet(item.id) ? triangle_nearness(eye, setup, position)
                                                 : part_nearness(eye, item.instance, seen, position, index);
            // Where a surface is solid, it is the opaque one itself.
            uvec4 in_front = uvec4(samples_in(1 << i)) & uvec4(greaterThan(vec4(nearness), behind.nearness)) &
                             uvec4(notEqual(behind.surfaces, uvec4(surface_id(item.id, index))));
            if (in_front != uvec4(0) &&
                !(is_meshlet(item.id) ? triangle_has_hole(setup, position)
                                      : part_has_hole(item.instance, seen, index, position, LAYER_GLASS)))
                covers |= in_front << index;
        }
    }
    return frame.samples == 1 ? covers.xxxx : covers;
}

void main() {
    uvec3 task;
    uint part;
    if (!queue_find_together(pass.queue, task, part, linear_group()))
        return;
    Rect tile = nth_tile(task.yz, part, GLASS_TILE);
    DrawItem item;
    load_item(task.x, LEVEL_DRAWN, item);
    InstanceView seen = view_instance(camera_eye(), item.instance);
    uint candidates = find_candidates(item, seen, tile);
    ivec2 pixel = tile.low + ivec2(gl_LocalInvocationID.xy);
    if (candidates == 0 || any(greaterThan(pixel, tile.high)))
        return;
    uvec4 covers = find_coverage(item, seen, candidates, pixel);
    uint sun_mask = ALL_SAMPLES;
    float sun = 0;
    for (uint left = covers.x | covers.y | covers.z | covers.w; left != 0; left &= left - 1) {
        uint index = findLSB(left);
        Fragment fragment = Fragment(surface_id(item.id, index), sample_mask(bvec4(covers >> index & 1)));
        Ray ray = local_ray(seen, mask_centre(pixel, fragment.mask) - frame.view.principal);
        float depth = max(hit_item(item, index, ray.origin, ray.direction).t, frame.view.near_z);
        if (has(sun_mask, fragment.mask)) // triangles that lie side by side share a test
            sun = sun_share(pixel, fragment), sun_mask = 0;
        sun_mask |= fragment.mask;
        uint64_t spilled = insert_layer(pixel, layer_key(fragment, seen.bias / depth, sun));
        if (spilled != 0)
            add_to_tail(pixel, shade_layer(pixel, spilled));
    }
}

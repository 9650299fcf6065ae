#version 460
// Rasterises one tile of one cluster, into the visibility buffer or a shadow map.
#include "render/queue.glsl"
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(local_size_x_id = 1) in;
layout(constant_id = 2) const bool FOR_SHADOWS = false;

const bool LOOKS_FIRST = ON_CPU; // where an atomic costs far more than a load
ivec2 nth_pixel(ivec2 corner, uint width, uint n) {
    uint row = uint((float(n) + 0.5) * (1 / float(width)));
    return corner + ivec2(n - row * width, row);
}

void emit(Eye eye, ivec2 pixel, uint which, float nearness, uint surface) {
    if (nearness == 0)
        return;
    uint index = (pixel.y * eye.view.size.x + pixel.x) * eye.samples + which + eye.first_texel;
    if (FOR_SHADOWS) {
        if (!LOOKS_FIRST || pass.shadow_maps.at[index] < floatBitsToUint(nearness))
            atomicMax(pass.shadow_maps.at[index], floatBitsToUint(nearness));
    } else if (!LOOKS_FIRST || pass.samples.at[index] < sample_key(nearness, surface)) {
        atomicMax(pass.samples.at[index], sample_key(nearness, surface));
    }
}

void draw_part(Eye eye, Cluster cluster, Sight sight, Rect tile) {
    if (!part_may_cover(sight, rect_extent(eye, tile)))
        return;
    for (uint n = gl_LocalInvocationID.x; n < rect_area(tile) * eye.samples; n += gl_WorkGroupSize.x) {
        ivec2 pixel = nth_pixel(tile.low, rect_size(tile).x, n >> findLSB(eye.samples));
        uint which = n & (eye.samples - 1), face;
        float nearness = part_nearness(eye, cluster.instance, sight, sample_position(eye, pixel, which), face);
        emit(eye, pixel, which, nearness, surface_id(cluster.id, face));
    }
}

void fill_pixel(Eye eye, Cluster cluster, Sight sight, Stencil stencil, ivec2 pixel) {
    for (uint which = 0; which < 4; which++)
        if (which < eye.samples)
            emit(eye, pixel, which, stencil_nearness(eye, cluster, sight, stencil, sample_position(eye, pixel, which)),
                 surface_id(cluster.id, stencil.index));
}

#define from_owner(value) subgroupShuffle(value, owner)

// Each lane sets up a triangle. The pixels of all their rectangles are then dealt out evenly.
void draw_meshlet(Eye eye, Cluster cluster, Sight sight, Rect tile) {
    uint lanes = active_lanes();
    for (uint index = gl_LocalInvocationID.x; index < MESHLET_TRIANGLES; index += gl_WorkGroupSize.x) {
        Stencil own = make_stencil(cluster, sight, index, pass.layer, FOR_SHADOWS);
        Rect rect = stencil_rect(eye, own, tile);
        uint start = subgroupExclusiveAdd(rect_area(rect)), total = subgroupAdd(rect_area(rect));
        for (uint first = 0; first < total; first += lanes) {
            uint place = first + gl_SubgroupInvocationID, owner = owner_of(place, start, lanes);
            Stencil stencil = Stencil(from_owner(own.index), from_owner(own.is_cutout),
                                      mat3(from_owner(own.clip[0]), from_owner(own.clip[1]), from_owner(own.clip[2])),
                                      from_owner(own.plane), from_owner(own.limits), 1, from_owner(own.turn));
            ivec2 pixel = nth_pixel(from_owner(rect.low), from_owner(rect_size(rect).x), place - from_owner(start));
            if (place < total)
                fill_pixel(eye, cluster, sight, stencil, pixel);
        }
    }
}

void main() {
    uvec3 task;
    uint part;
    if (!queue_find_together(pass.queue, task, part, linear_group()))
        return;
    Eye eye = camera_eye();
    if (FOR_SHADOWS) {
        eye = pass.eyes.at[task.x >> CLUSTER_BITS];
        eye.samples = 1;
    }
    Cluster cluster;
    load_cluster(bitfieldExtract(task.x, 0, CLUSTER_BITS), FOR_SHADOWS, cluster);
    Sight sight = make_sight(eye, cluster.instance);
    Rect tile = nth_tile(task.yz, part, RASTER_TILE);
    if (is_meshlet(cluster.id))
        draw_meshlet(eye, cluster, sight, tile);
    else
        draw_part(eye, cluster, sight, tile);
}

#version 460
// Rasterises one tile of one cluster, into the visibility buffer or a shadow map.
#include "render/queue.glsl"
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(local_size_x_id = 1) in;
layout(constant_id = 2) const bool FOR_SHADOWS = false;

const bool LOOKS_FIRST = ON_CPU; // where an atomic costs far more than a load
const uint MAX_SAMPLES_ALONE = 48; // one lane fills a triangle this small; the subgroup shares a larger one

// The nth sample of a rectangle, as its pixel and its index there.
ivec3 nth_sample(Eye eye, Rect rect, uint n) {
    uint shift = findLSB(eye.samples), pixel = n >> shift, width = rect_size(rect).x;
    uint row = uint((float(pixel) + 0.5) * (1 / float(width)));
    return ivec3(rect.low + ivec2(pixel - row * width, row), n & (eye.samples - 1));
}

void emit(Eye eye, ivec3 at, float nearness, uint surface) {
    if (nearness == 0)
        return;
    uint index = (at.y * eye.view.size.x + at.x) * eye.samples + at.z + eye.first_texel;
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
        ivec3 at = nth_sample(eye, tile, n);
        uint face;
        float nearness = part_nearness(eye, cluster.instance, sight, sample_position(eye, at.xy, at.z), face);
        emit(eye, at, nearness, surface_id(cluster.id, face));
    }
}

// First each lane takes triangles of its own. Then the subgroup takes those that proved large, one by one.
void draw_meshlet(Eye eye, Cluster cluster, Sight sight, Rect tile) {
    uint lanes = active_lanes(), lane = active_lane(), large = 0;
    for (uint taken = 0; taken < MESHLET_TRIANGLES || large != 0; taken += gl_WorkGroupSize.x) {
        bool together = taken >= MESHLET_TRIANGLES;
        uint index = together ? findLSB(large) : taken + gl_LocalInvocationID.x;
        Stencil stencil = make_stencil(cluster, sight, index, pass.layer, FOR_SHADOWS);
        Rect rect = stencil_rect(eye, stencil, tile);
        uint count = rect_area(rect) * eye.samples;
        bool waits = !together && count > MAX_SAMPLES_ALONE;
        large = together ? large & (large - 1) : large | subgroupOr(uint(waits) << index);
        for (uint n = together ? lane : 0; n < (waits ? 0 : count); n += together ? lanes : 1) {
            ivec3 at = nth_sample(eye, rect, n);
            emit(eye, at, stencil_nearness(eye, cluster.instance, sight, stencil, sample_position(eye, at.xy, at.z)),
                 surface_id(cluster.id, index));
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

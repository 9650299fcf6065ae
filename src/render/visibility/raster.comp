#version 460
// Rasterises one tile of one cluster, into the visibility buffer or a shadow map.
#include "render/queue.glsl"
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(local_size_x_id = 1) in;
layout(constant_id = 2) const bool FOR_SHADOWS = false;

const bool LOOKS_FIRST = ON_CPU; // where an atomic costs far more than a load
const uint MAX_SAMPLES_ALONE = ON_CPU ? 16 : 36; // one lane fills a triangle this small; the subgroup shares a larger one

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

void fill(Eye eye, Cluster cluster, Sight sight, Stencil stencil, Rect rect, uint first, uint stride) {
    for (uint n = first; n < rect_area(rect) * eye.samples; n += stride) {
        ivec3 at = nth_sample(eye, rect, n);
        emit(eye, at, stencil_nearness(eye, cluster, sight, stencil, sample_position(eye, at.xy, at.z)),
             surface_id(cluster.id, stencil.index));
    }
}

#define share(value) subgroupShuffle(value, owner)

// Each lane sets up a triangle, and fills it if it is small. Then all of them fill each large one.
void draw_meshlet(Eye eye, Cluster cluster, Sight sight, Rect tile) {
    uint lanes = active_lanes(), lane = active_lane();
    for (uint index = gl_LocalInvocationID.x; index < MESHLET_TRIANGLES; index += gl_WorkGroupSize.x) {
        Stencil own = make_stencil(cluster, sight, index, pass.layer, FOR_SHADOWS);
        Rect rect = stencil_rect(eye, own, tile);
        bool is_large = rect_area(rect) * eye.samples > MAX_SAMPLES_ALONE;
        if (!is_large)
            fill(eye, cluster, sight, own, rect, 0, 1);
        while (subgroupBallot(is_large) != uvec4(0)) {
            uint owner = subgroupBallotFindLSB(subgroupBallot(is_large));
            Stencil stencil = Stencil(share(own.index), share(own.is_cutout),
                                      mat3(share(own.clip[0]), share(own.clip[1]), share(own.clip[2])),
                                      share(own.plane), share(own.limits), 1, share(own.turn));
            fill(eye, cluster, sight, stencil, Rect(share(rect.low), share(rect.high)), lane, lanes);
            is_large = is_large && gl_SubgroupInvocationID != owner;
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

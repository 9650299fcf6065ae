#version 460
// Rasterises one tile of one cluster, into the visibility buffer or a shadow map.
#include "render/queue.glsl"
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(local_size_x_id = 1) in;
layout(constant_id = 2) const bool FOR_SHADOWS = false;

const uint MAX_PIXELS_DEALT = 4; // to one lane at a time; more would spread the cost of dealing, but unevenly

ivec2 nth_pixel(ivec2 corner, uint width, uint n) {
    uint row = uint((float(n) + 0.5) * (1 / float(width)));
    return corner + ivec2(n - row * width, row);
}

// `index` is the triangle or the face.
void emit(Eye eye, Cluster cluster, Sight sight, uint index, ivec2 pixel, uint which, float nearness) {
    if (nearness == 0)
        return;
    uint at = (pixel.y * eye.view.size.x + pixel.x) * eye.samples + which + eye.first_texel;
    uint64_t key = sample_key(nearness, surface_id(cluster.id, index));
    // Looking first pays where it saves an alpha test, or a CPU's slow atomic.
    if ((ON_CPU || has_cutouts(cluster)) &&
        (FOR_SHADOWS ? pass.shadow_maps.at[at] >= floatBitsToUint(nearness) : pass.samples.at[at] >= key))
        return;
    if (sees_hole(cluster, sight, index, sample_position(eye, pixel, which)))
        return;
    if (FOR_SHADOWS)
        atomicMax(pass.shadow_maps.at[at], floatBitsToUint(nearness));
    else
        atomicMax(pass.samples.at[at], key);
}

void draw_part(Eye eye, Cluster cluster, Sight sight, Rect tile) {
    if (!part_may_cover(sight, rect_extent(eye, tile)))
        return;
    for (uint n = gl_LocalInvocationID.x; n < rect_area(tile) * eye.samples; n += gl_WorkGroupSize.x) {
        ivec2 pixel = nth_pixel(tile.low, rect_size(tile).x, n >> findLSB(eye.samples));
        uint which = n & (eye.samples - 1), face;
        float nearness =
            part_nearness(eye, cluster.instance, sight, sample_position(eye, pixel, which), face);
        emit(eye, cluster, sight, face, pixel, which, nearness);
    }
}

// A triangle, and the pixels that it may cover.
struct Patch {
    Stencil stencil;
    uint index;
    uvec2 rect;
};

Patch patch_of(Patch own, uint owner) {
    mat3 clip = own.stencil.clip;
    clip = mat3(subgroupShuffle(clip[0], owner), subgroupShuffle(clip[1], owner),
                subgroupShuffle(clip[2], owner));
    return Patch(Stencil(clip, subgroupShuffle(own.stencil.plane, owner),
                         subgroupShuffle(own.stencil.limits, owner), 1,
                         subgroupShuffle(own.stencil.turn, owner)),
                 subgroupShuffle(own.index, owner), subgroupShuffle(own.rect, owner));
}

void fill_pixel(Eye eye, Cluster cluster, Sight sight, Patch area, uint n) {
    Rect rect = unpack_rect(area.rect);
    ivec2 pixel = nth_pixel(rect.low, rect_size(rect).x, n);
    for (uint which = 0; which < 4; which++)
        if (which < eye.samples)
            emit(eye, cluster, sight, area.index, pixel, which,
                 stencil_nearness(eye, area.stencil, sample_position(eye, pixel, which)));
}

// Each lane sets up a triangle. The pixels of all their rectangles are then dealt out evenly.
void draw_meshlet(Eye eye, Cluster cluster, Sight sight, Rect tile) {
    uint lanes = active_lanes();
    for (uint index = gl_LocalInvocationID.x; index < MESHLET_TRIANGLES; index += gl_WorkGroupSize.x) {
        Stencil stencil = make_stencil(cluster, sight, index, pass.layer, FOR_SHADOWS);
        Rect rect = stencil_rect(eye, stencil, tile);
        Patch own = Patch(stencil, index, pack_rect(rect));
        uint run = clamp(subgroupAdd(rect_area(rect)) / (2 * lanes), 1, MAX_PIXELS_DEALT);
        uint units = (rect_area(rect) + run - 1) / run;
        uint start = subgroupExclusiveAdd(units), total = subgroupAdd(units);
        for (uint first = 0; first < total; first += lanes) {
            uint place = first + gl_SubgroupInvocationID, owner = owner_of(place, start, lanes);
            Patch area = patch_of(own, owner);
            uint n = place - subgroupShuffle(start, owner), stride = subgroupShuffle(units, owner);
            for (; place < total && n < rect_area(unpack_rect(area.rect)); n += stride)
                fill_pixel(eye, cluster, sight, area, n);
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

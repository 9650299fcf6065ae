#version 460
// Rasterises one tile of one item, into the visibility buffer or a shadow map.
#include "render/balance.glsl"
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(local_size_x_id = 1) in;
layout(constant_id = 2) const bool FOR_SHADOWS = false;
#define LAYER (FOR_SHADOWS ? LAYER_CASTER : pass.layer)

const uint MAX_PIXELS_PER_LANE = 4; // at a time; more would spread the cost of sharing, but unevenly

ivec2 nth_pixel(ivec2 corner, uint width, uint n) {
    uint row = uint((float(n) + 0.5) * (1 / float(width)));
    return corner + ivec2(n - row * width, row);
}

uint sample_index(Eye eye, ivec2 pixel, uint which) {
    return (pixel.y * eye.view.size.x + pixel.x) * eye.samples + which + eye.first_texel;
}

// False if the surface is known to lose. Looking first pays where it saves an alpha test, or a CPU's slow
// atomic.
bool may_win(uint at, uint surface, float nearness, bool is_tested) {
    if (nearness == 0 || !(ON_CPU || is_tested))
        return nearness != 0;
    return FOR_SHADOWS ? pass.shadow_maps.at[at] < floatBitsToUint(nearness)
                       : pass.samples.at[at] < sample_key(nearness, surface);
}

void emit(uint at, uint surface, float nearness) {
    if (FOR_SHADOWS)
        atomicMax(pass.shadow_maps.at[at], floatBitsToUint(nearness));
    else
        atomicMax(pass.samples.at[at], sample_key(nearness, surface));
}

void draw_part(Eye eye, DrawItem item, InstanceView seen, Rect tile) {
    if (!part_may_cover(seen, rect_extent(eye, tile)))
        return;
    for (uint n = gl_LocalInvocationID.x; n < rect_area(tile) * eye.samples; n += gl_WorkGroupSize.x) {
        ivec2 pixel = nth_pixel(tile.low, rect_size(tile).x, n >> findLSB(eye.samples));
        uint which = n & (eye.samples - 1), face;
        vec2 position = sample_position(eye, pixel, which);
        float nearness = part_nearness(eye, item.instance, seen, position, face);
        uint at = sample_index(eye, pixel, which), surface = surface_id(item.id, face);
        if (may_win(at, surface, nearness, is_alpha_tested(item.instance.appearance)) &&
            !part_has_hole(item.instance, seen, face, position, LAYER))
            emit(at, surface, nearness);
    }
}

// A triangle, and the pixels that it may cover.
struct Patch {
    TriangleSetup setup;
    uint surface;
    uvec2 rect;
};

Patch shuffle(Patch own, uint lane) {
    TriangleSetup setup = own.setup;
    return Patch(TriangleSetup(shuffle(setup.clip, lane), subgroupShuffle(setup.plane, lane),
                               subgroupShuffle(setup.limits, lane), 1, subgroupShuffle(setup.turn, lane),
                               shuffle(setup.alpha_test, lane)),
                 subgroupShuffle(own.surface, lane), subgroupShuffle(own.rect, lane));
}

void fill_pixel(Eye eye, Patch area, uint n) {
    Rect rect = unpack_rect(area.rect);
    ivec2 pixel = nth_pixel(rect.low, rect_size(rect).x, n);
    for (uint which = 0; which < 4; which++)
        if (which < eye.samples) {
            vec2 position = sample_position(eye, pixel, which);
            float nearness = triangle_nearness(eye, area.setup, position);
            uint at = sample_index(eye, pixel, which);
            if (may_win(at, area.surface, nearness, can_fail(area.setup.alpha_test)) &&
                !triangle_has_hole(area.setup, position))
                emit(at, area.surface, nearness);
        }
}

// Each lane sets up a triangle. The pixels of all their rectangles are then shared out evenly.
void draw_meshlet(Eye eye, DrawItem item, InstanceView seen, Rect tile) {
    uint lanes = active_lanes();
    for (uint index = gl_LocalInvocationID.x; index < MESHLET_TRIANGLES; index += gl_WorkGroupSize.x) {
        TriangleSetup setup = set_up_triangle(item, seen, index, LAYER);
        Rect rect = triangle_rect(eye, setup, tile);
        Patch own = Patch(setup, surface_id(item.id, index), pack_rect(rect));
        uint run = clamp(subgroupAdd(rect_area(rect)) / (2 * lanes), 1, MAX_PIXELS_PER_LANE);
        Balance balance = begin_balance((rect_area(rect) + run - 1) / run);
        for (uint round = 0; round < balance.rounds; round++) {
            Unit unit = take_unit(balance, round);
            Patch area = shuffle(own, unit.owner);
            uint stride = subgroupShuffle(balance.count, unit.owner);
            for (uint n = unit.nth; unit.exists && n < rect_area(unpack_rect(area.rect)); n += stride)
                fill_pixel(eye, area, n);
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
        eye = pass.eyes.at[task.x >> ITEM_BITS];
        eye.samples = 1;
    }
    DrawItem item;
    load_item(bitfieldExtract(task.x, 0, ITEM_BITS), FOR_SHADOWS ? LEVEL_FULL : LEVEL_DRAWN, item);
    InstanceView seen = view_instance(eye, item.instance);
    Rect tile = nth_tile(task.yz, part, RASTER_TILE);
    if (is_meshlet(item.id))
        draw_meshlet(eye, item, seen, tile);
    else
        draw_part(eye, item, seen, tile);
}

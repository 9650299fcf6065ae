#version 460
// Queues the items that the camera may see (Haar and Aaltonen 2015, "GPU-Driven Rendering Pipelines").
#include "render/queue.glsl"
#include "render/visibility/footprint.glsl"

PASS(CullPass);

layout(local_size_x = 64) in;

const int MAX_TEXELS = 6; // along each side of the patch of pyramid that one test reads
// A rasteriser's set-up costs more than filling a part, or a meshlet, that covers less of the picture.
const float SMALL_PART = 1.0 / 256, SMALL_MESHLET = 1.0 / 64;

bool is_hidden(Footprint footprint) {
    if (uint64_t(pass.pyramid.texels) == 0)
        return false;
    ivec2 size = ivec2(pass.pyramid.size), low = footprint.rect.low / PYRAMID_STEP,
          high = footprint.rect.high / PYRAMID_STEP;
    int first = 0;
    while (any(greaterThanEqual(high - low, ivec2(MAX_TEXELS)))) {
        first += size.x * size.y;
        size = (size + PYRAMID_STEP - 1) / PYRAMID_STEP;
        low /= PYRAMID_STEP, high /= PYRAMID_STEP;
    }
    float nearness = 1.0001 / footprint.near_depth;
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++)
            if (pass.pyramid.texels.at[first + y * size.x + x].floor <= nearness)
                return false;
    return true;
}

// Clipping a huge face to the near plane would round it out of place, and compute never clips.
void take(DrawItem item, Footprint footprint) {
    Rect rect = footprint.rect;
    bool is_plain = !is_round(shape_of(item.instance)) && !has(item.instance.flags, APPEARANCE_ALPHA_TESTED);
    float small = (is_meshlet(item.id) ? SMALL_MESHLET : SMALL_PART) * frame.view.size.x * frame.view.size.y;
    if (uint64_t(pass.draws) != 0 && is_plain && rect_area(rect) > small &&
        footprint.near_depth > max(frame.view.near_z, footprint.far_depth / 1024))
        pass.draws.at[4 + claim(pass.draws, 1, 1)] = item.id;
    else
        queue_push(pass.queue, uvec3(item.id, pack_rect(rect)),
                   tile_count(rect, pass.layer == LAYER_GLASS ? GLASS_TILE : RASTER_TILE));
}

void main() {
    uint n = linear_invocation();
    bool retests = pass.round == ROUND_LATE || pass.round == ROUND_HIDDEN;
    if (n >= item_count() || (retests && pass.deferred.at[n] == 0))
        return;
    DrawItem item;
    Footprint footprint;
    bool defers = false;
    if (load_item(nth_item(n), LEVEL_DRAWN, item) && has(item.instance.flags, pass.layer) &&
        find_footprint(camera_eye(), item, footprint)) {
        if (pass.round == ROUND_FIRST)
            defers = rect_area(footprint.rect) < frame.view.size.x * frame.view.size.y / 1024;
        else
            defers = is_hidden(footprint);
        if (!defers)
            take(item, footprint);
    }
    if (pass.round <= ROUND_LATE)
        pass.deferred.at[n] = uint(defers);
}

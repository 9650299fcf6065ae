#version 460
// Queues one caster for each shadow map that sees it.
#include "render/queue.glsl"
#include "render/visibility/footprint.glsl"

PASS(RasterPass);

layout(local_size_x = 64) in;

void main() {
    DrawItem item;
    if (linear_invocation() >= item_count() || !load_item(nth_item(linear_invocation()), LEVEL_FULL, item) ||
        !casts_shadow(item.instance.flags))
        return;
    MeshBox box = item_bounds(item);
    vec3 middle = item.instance.axes * ((box.low + box.high) / 2);
    vec3 reach = absolute(item.instance.axes) * ((box.high - box.low) / 2);
    for (uint i = 0; i < pass.eye_count; i++) {
        Eye eye = pass.eyes.at[i];
        vec3 gap = max(abs(offset_from(item.instance, eye.high, eye.low) + middle) - reach, 0);
        bool is_owner = eye.skip_id != 0 && eye.skip_id == item.instance.appearance.id;
        Footprint footprint;
        if (!is_owner && dot(gap, gap) <= square(eye.view.far_z) && find_footprint(eye, item, footprint))
            queue_push(pass.queue, uvec3(item.id | i << ITEM_BITS, pack_rect(footprint.rect)),
                       tile_count(footprint.rect, RASTER_TILE));
    }
}

#version 460
// Queues each item that lies above a filed receiver, in bands of the atlas's rows.
#include "render/razor/atlas.glsl"

layout(local_size_x = 64) in;

const uint MAX_CELLS = 64; // an item over more is taken without a look

bool is_above_a_receiver(uint cascade, MeshBox unit, vec3 top) {
    uvec2 low = square_at(unit.low.xy, GRID_SIDE), high = square_at(unit.high.xy, GRID_SIDE);
    if ((high.x - low.x + 1) * (high.y - low.y + 1) > MAX_CELLS)
        return true;
    for (uint y = low.y; y <= high.y; y++)
        for (uint x = low.x; x <= high.x; x++)
            if (pass.lowest.at[cell_index(cascade, uvec2(x, y))] > rising_key(-top).z)
                return true;
    return false;
}

void main() {
    DrawItem item;
    uint n = linear_invocation() + (pass.razor.parts_as_solids != 0 ? frame.scene.instance_count : 0);
    if (n >= item_count() || !load_item(nth_item(n), LEVEL_CASTING, item) ||
        !casts_shadow(item.instance.flags) || is_round(shape_of(item.instance)))
        return;
    MeshBox box = light_bounds(pass.razor, item.instance, item_bounds(item)), unit;
    rolled_for (uint cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        if (!overlap(load_cascade(pass.razor, cascade), box, unit) ||
            !is_above_a_receiver(cascade, unit, box.high))
            continue;
        uint first = square_at(unit.low.xy, pass.side).y, last = square_at(unit.high.xy, pass.side).y;
        queue_push(pass.meshlets, uvec3(item.id, cascade, first), (last - first) / TRACE_BAND + 1);
    }
}

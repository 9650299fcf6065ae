#version 460
// Counts one block of a caster's cells, or enters the caster in them.
#include "render/queue.glsl"
#include "render/razor/grid.glsl"

PASS(GridPass);

layout(local_size_x = 64) in;

void main() {
    uvec3 task;
    uint part;
    if (!queue_find(pass.casters, task, part, linear_invocation()))
        return;
    uint index = bitfieldExtract(task.x, 0, 30), cascade = task.x >> 30, shift = grid_shift(pass.razor, cascade);
    uvec2 corner = task.yz & 0xFFFF, size = task.yz >> 16;
    uint columns = (size.x + BIN_BLOCK - 1) / BIN_BLOCK;
    uvec2 start = uvec2(part % columns, part / columns) * BIN_BLOCK;
    // A coarse cell belongs to the block that holds the first of the caster's fine cells in it.
    uvec2 first = (corner + start + min(start, 1) * ((1 << shift) - 1)) >> shift;
    uvec2 last = (corner + min(start + BIN_BLOCK, size) - 1) >> shift;

    MeshBox unit;
    if (pass.fills != 0) {
        Instance instance = instance_at(index);
        overlap(load_cascade(pass.razor, cascade), light_bounds(pass.razor, instance, instance_bounds(instance)), unit);
    }
    UintBuffer words = UintBuffer(pass.razor.cells);
    for (uint y = first.y; y <= last.y; y++)
        for (uint x = first.x; x <= last.x; x++) {
            uint end = 2 * cell_index(cascade, uvec2(x, y));
            if (pass.fills == 0)
                atomicAdd(words.at[end + 1], 1);
            else if (words.at[end] != NONE)
                pass.razor.entries.at[atomicAdd(words.at[end], 1)] =
                    uvec2(index, pack_entry_bounds(unit, uvec2(x, y), shift));
        }
}

#version 460
// Counts one block of a caster's cells, or enters the caster in them.
#include "render/queue.glsl"
#include "render/razor/grid.glsl"

PASS(GridPass);

layout(local_size_x = 64) in;

// The rays to the sun from a cell's floor, in the space of a caster's box.
struct Column {
    vec3 origin; // at the centre of the cascade's first cell
    mat3 steps;  // across one cell each way, and up the cascade's height
    vec3 half_size;
};

Column first_column(Instance instance, MeshBox box, Cascade cascade, uint shift) {
    mat3 local_from_light = instance.inverse * transpose(pass.razor.light_from_world);
    vec3 cell = vec3(vec2(float(1 << shift) / GRID_SIDE), 1) / cascade.scale;
    vec3 offset = offset_from_camera(instance), middle = (box.low + box.high) / 2;
    vec3 origin =
        local_from_light * (cascade.low + vec3(cell.xy / 2, 0)) - instance.inverse * offset - middle;
    float extent = length(offset) + length(cascade.low) + length(1 / cascade.scale);
    vec3 rounding = 2e-6 * (absolute(instance.inverse) * vec3(extent) + abs(middle));
    return Column(origin, local_from_light * mat3(cell.x, 0, 0, 0, cell.y, 0, 0, 0, cell.z),
                  box.high - middle + rounding);
}

// How high in the cascade the box reaches over a cell. Below 0 if it is not there at all.
float top_in_column(Column column, vec2 cell) {
    vec3 origin = column.origin + column.steps * vec3(cell, 0), up = column.steps[2], rise = abs(up);
    vec3 across = 0.51 * column.steps[0], down = 0.51 * column.steps[1];
    vec3 aside = abs(cross(origin, up)) - abs(cross(across, up)) - abs(cross(down, up));
    if (any(greaterThan(aside, column.half_size.yzx * rise.zxy + column.half_size.zxy * rise.yzx)))
        return -1;
    vec3 room = column.half_size - sign(up) * origin + abs(across) + abs(down);
    return min3(room / max(rise, 1e-20)) + 1e-4;
}

void main() {
    uvec3 task;
    uint part;
    if (!queue_find(pass.casters, task, part, linear_invocation()))
        return;
    uint index = bitfieldExtract(task.x, 0, 30), cascade = task.x >> 30,
         shift = grid_shift(pass.razor, cascade);
    uvec2 corner = task.yz & 0xFFFF, size = task.yz >> 16;
    uint columns = (size.x + BIN_BLOCK - 1) / BIN_BLOCK;
    uvec2 start = uvec2(part % columns, part / columns) * BIN_BLOCK;
    // A coarse cell belongs to the block that holds the first of the caster's fine cells in it.
    uvec2 first = (corner + start + min(start, 1) * ((1 << shift) - 1)) >> shift;
    uvec2 last = (corner + min(start + BIN_BLOCK, size) - 1) >> shift;

    Instance instance = instance_at(index);
    Cascade bounds = load_cascade(pass.razor, cascade);
    MeshBox box = instance_bounds(instance), unit;
    overlap(bounds, light_bounds(pass.razor, instance, box), unit);
    Column column = first_column(instance, box, bounds, shift);
    UintBuffer words = UintBuffer(pass.razor.cells);
    for (uint y = first.y; y <= last.y; y++)
        for (uint x = first.x; x <= last.x; x++) {
            uint end = 2 * cell_index(cascade, uvec2(x, y));
            MeshBox over =
                MeshBox(unit.low, vec3(unit.high.xy, min(unit.high.z, top_in_column(column, vec2(x, y)))));
            if (over.high.z < 0)
                continue;
            if (pass.fills == 0)
                atomicAdd(words.at[end + 1], 1);
            else if (words.at[end] != NONE)
                pass.razor.entries.at[atomicAdd(words.at[end], 1)] =
                    uvec2(index, pack_entry_bounds(over, uvec2(x, y), shift));
        }
}

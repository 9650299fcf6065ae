#version 460
// Gives each simplified mesh the coarsest level at which it may cast: the strictest receiver under it
// decides.
#include "render/razor/atlas.glsl"

layout(local_size_x = 64) in;

const uint MAX_CELLS = 64; // a mesh over more casts in full

void main() {
    uint index = linear_invocation();
    if (index >= frame.scene.instance_count || !casts_shadow(instance_at(index).flags))
        return;
    Instance instance = instance_at(index);
    // Receivers that found no room have walked the full meshes, and a race decided which those were.
    if (level_of(instance, LEVEL_DRAWN) == 0 || razor_state(pass.razor).counters[OVERFLOW_FLAG] != 0)
        return;
    MeshBox box = light_bounds(pass.razor, instance, instance_bounds(instance)), unit;
    float strictest = 0;
    rolled_for (uint cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        if (!overlap(load_cascade(pass.razor, cascade), box, unit))
            continue;
        uvec2 low = square_at(unit.low.xy, GRID_SIDE), size = square_at(unit.high.xy, GRID_SIDE) - low + 1;
        if (size.x * size.y > MAX_CELLS)
            return;
        for (uint y = 0; y < size.y; y++)
            for (uint x = 0; x < size.x; x++)
                strictest = max(strictest,
                                uintBitsToFloat(pass.strictness.at[cell_index(cascade, low + uvec2(x, y))]));
    }
    uint level = min(level_within(instance, 1 / max(strictest, 1e-30)), level_of(instance, LEVEL_DRAWN));
    instance_at(index).flags = bitfieldInsert(instance.flags, level, LEVEL_CASTING, 4);
}

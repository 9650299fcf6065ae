#version 460
// Queues each instance that may shade a cascade, in blocks of the cells that it covers.
#include "render/queue.glsl"
#include "render/razor/grid.glsl"

PASS(GridPass);

layout(local_size_x = 64) in;

void main() {
    uint index = linear_invocation();
    if (index >= frame.scene.instance_count || !casts_shadow(instance_at(index).flags))
        return;
    Instance instance = instance_at(index);
    MeshBox box = light_bounds(pass.razor, instance, instance_bounds(instance)), unit;
    rolled_for (uint cascade = 0; cascade < CASCADE_COUNT; cascade++) {
        if (!overlap(load_cascade(pass.razor, cascade), box, unit))
            continue;
        uvec2 low = square_at(unit.low.xy, GRID_SIDE), size = square_at(unit.high.xy, GRID_SIDE) - low + 1;
        uvec2 blocks = (size + BIN_BLOCK - 1) / BIN_BLOCK;
        uint cover = subgroupAdd(size.x * size.y);
        if (subgroupElect())
            atomicAdd(razor_state(pass.razor).bounds[cascade].cover, uint64_t(cover));
        queue_push(pass.casters, uvec3(index | cascade << 30, low | size << 16), blocks.x * blocks.y);
    }
}

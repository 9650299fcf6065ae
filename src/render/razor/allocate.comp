#version 460
// Gives each cell its run of entries. One that does not fit stands for every instance there is.
#include "render/queue.glsl"
#include "render/razor/grid.glsl"

PASS(GridPass);

layout(local_size_x = 64) in;

void main() {
    uint cell = linear_invocation(), count = pass.razor.cells.at[cell].y;
    uint start = claim(UintBuffer(pass.razor.state), ENTRY_COUNTER, count);
    if (count > 0 && start + count > pass.razor.entry_capacity)
        start = NONE, count = frame.scene.instance_count;
    pass.razor.cells.at[cell] = uvec2(start, count);
    if (count > GRID_SLICE)
        atomicMax(razor_state(pass.razor).more_slices.z, (count - 1) / GRID_SLICE);
}

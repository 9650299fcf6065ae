#version 460
// Turns the counts of one row of the atlas into where each texel's run starts. One subgroup does it.
#include "render/razor/atlas.glsl"

layout(local_size_x_id = 1) in;

void main() {
    if (gl_SubgroupID != 0)
        return;
    uint row = row_start(0, linear_group()), lanes = active_lanes(), lane = active_lane(), total = 0;
    for (uint x = lane; x < pass.side; x += lanes)
        total += pass.rows.at[row + 1 + x];
    if (subgroupAdd(total) == 0)
        return;
    uint start = subgroupBroadcastFirst(claim(UintBuffer(pass.razor.state), SORTED_COUNTER, total));
    if (lane == 0)
        pass.rows.at[row] = start;
    for (uint x = lane; x - lane < pass.side; x += lanes) {
        uint count = x < pass.side ? pass.rows.at[row + 1 + x] : 0, before = subgroupExclusiveAdd(count);
        if (x < pass.side)
            pass.rows.at[row + 1 + x] = start + before;
        start += subgroupAdd(count);
    }
}

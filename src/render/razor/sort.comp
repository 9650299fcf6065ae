#version 460
// Counts one receiver under its texel, or moves it there. One shader does both, so that they round alike.
#include "render/razor/atlas.glsl"

layout(local_size_x = 64) in;

void main() {
    uint place = gl_GlobalInvocationID.x, bucket = gl_WorkGroupID.y;
    if (place >= min(pass.bucket_counts.at[bucket * BUCKET_COUNTER_STRIDE], pass.bucket_capacity))
        return;
    Receiver receiver = pass.receivers.at[bucket * pass.bucket_capacity + place];
    vec3 forward = pass.razor.light_from_world * -frame.view.world_from_view[2];
    uint cascade = cascade_at(pass.razor, dot(receiver.position, forward));
    vec2 unit = within(load_cascade(pass.razor, cascade), receiver.position).xy;
    uvec2 texel = square_at(unit, pass.side);
    uint slot = atomicAdd(pass.rows.at[row_start(cascade, texel.y) + 1 + texel.x], 1);
    if (pass.step != 0) {
        pass.sorted.at[slot] = receiver;
        return;
    }
    uint cell = cell_index(cascade, square_at(unit, GRID_SIDE)), depth = rising_key(-receiver.position).z;
    if (pass.lowest.at[cell] < depth)
        atomicMax(pass.lowest.at[cell], depth);
}

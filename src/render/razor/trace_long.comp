#version 460
// Tests one triangle against one chunk of a long run of receivers.
#include "render/razor/atlas.glsl"

layout(local_size_x_id = 1) in;

void main() {
    uvec3 task;
    uint chunk;
    if (!queue_find_together(pass.long_runs, task, chunk, linear_group()) ||
        chunk > (task.z - task.y) / TRACE_CHUNK)
        return;
    DrawItem item;
    load_item(item_of(task.x), LEVEL_CASTING, item);
    Caster caster = make_caster(pass.razor, item.instance, load_triangle(item, triangle_of(task.x)));
    uint start = task.y + chunk * TRACE_CHUNK, end = min(start + TRACE_CHUNK, task.z);
    for (uint i = start + gl_LocalInvocationID.x; i < end; i += gl_WorkGroupSize.x * TRACE_BATCH)
        trace_batch(item.owner, level_error(item.instance), caster, uvec2(i, end), gl_WorkGroupSize.x);
}

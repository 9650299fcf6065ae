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
    Cluster cluster;
    load_cluster(cluster_of(task.x), false, cluster);
    Caster caster = make_caster(pass.razor, cluster.instance, load_triangle(cluster, triangle_of(task.x)));
    uint start = task.y + chunk * TRACE_CHUNK;
    trace_run(cluster.instance, caster,
              uvec2(start + gl_LocalInvocationID.x, min(start + TRACE_CHUNK, task.z)), gl_WorkGroupSize.x);
}

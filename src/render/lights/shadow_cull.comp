#version 460
// Queues one caster for each shadow map that sees it.
#include "render/queue.glsl"
#include "render/visibility/footprint.glsl"

PASS(RasterPass);

layout(local_size_x = 64) in;

void main() {
    Cluster cluster;
    if (linear_invocation() >= cluster_count() ||
        !load_cluster(nth_cluster(linear_invocation()), true, cluster) ||
        !casts_shadow(cluster.instance.flags))
        return;
    MeshBox box = cluster_bounds(cluster);
    vec3 middle = cluster.instance.axes * ((box.low + box.high) / 2);
    vec3 reach = absolute(cluster.instance.axes) * ((box.high - box.low) / 2);
    for (uint i = 0; i < pass.eye_count; i++) {
        Eye eye = pass.eyes.at[i];
        vec3 gap = max(abs(offset_from(cluster.instance, eye.high, eye.low) + middle) - reach, 0);
        bool is_owner = eye.skip_id != 0 && eye.skip_id == cluster.instance.look.id;
        Footprint footprint;
        if (!is_owner && dot(gap, gap) <= square(eye.view.far_z) && find_footprint(eye, cluster, footprint))
            queue_push(pass.queue, uvec3(cluster.id | i << CLUSTER_BITS, pack_rect(footprint.rect)),
                       tile_count(footprint.rect, RASTER_TILE));
    }
}

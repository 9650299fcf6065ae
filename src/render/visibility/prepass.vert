#version 460
// Hands a cluster's triangles to the GPU's rasteriser. Depth comes from each one's plane, as in compute.
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(location = 0) flat out vec3 plane;
layout(location = 1) flat out vec2 limits;
layout(location = 2) flat out uint surface;

void main() {
    Cluster cluster;
    load_cluster(pass.draws.at[4 + gl_InstanceIndex], false, cluster);
    uint index = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
    Stencil stencil =
        make_stencil(cluster, make_sight(camera_eye(), cluster.instance), index, pass.layer, false);
    vec3 clip = corner == 0 ? stencil.clip[0] : corner == 1 ? stencil.clip[1] : stencil.clip[2];
    plane = stencil.plane;
    limits = stencil.limits;
    surface = triangle_surface(cluster, index);
    gl_Position = stencil.side == 0
                      ? vec4(0, 0, -1, 1)
                      : vec4(clip.xy * (2 / vec2(frame.view.size)), frame.view.near_z / 2, clip.z);
}

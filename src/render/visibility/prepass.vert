#version 460
// Hands an item's triangles to the GPU's rasteriser. Depth comes from each one's plane, as in compute.
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(location = 0) flat out vec3 plane;
layout(location = 1) flat out vec2 limits;
layout(location = 2) flat out uint surface;

void main() {
    DrawItem item;
    load_item(pass.draws.at[4 + gl_InstanceIndex], LEVEL_DRAWN, item);
    uint index = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
    TriangleSetup setup =
        set_up_triangle(item, view_instance(camera_eye(), item.instance), index, pass.layer);
    vec3 clip = corner == 0 ? setup.clip[0] : corner == 1 ? setup.clip[1] : setup.clip[2];
    plane = setup.plane;
    limits = setup.limits;
    surface = triangle_surface(item, index);
    vec2 centred = clip.xy + (frame.view.principal - 0.5 * vec2(frame.view.size)) * clip.z;
    gl_Position = setup.side == 0
                      ? vec4(0, 0, -1, 1)
                      : vec4(centred * (2 / vec2(frame.view.size)), clip_w(frame.view.near_z) / 2, clip.z);
}

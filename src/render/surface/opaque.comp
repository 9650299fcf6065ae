#version 460
#include "render/surface/opaque.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    Shaded shaded = shade_pixel(pixel);
    if (!is_outside_frame(pixel))
        store_shaded(pixel, shaded);
}

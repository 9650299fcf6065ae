#version 460
#include "render/surface/opaque.glsl"

layout(location = 0) out vec4 radiance;

void main() {
    radiance = shade_pixel(uvec2(gl_FragCoord.xy));
}

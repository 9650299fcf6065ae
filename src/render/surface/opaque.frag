#version 460
#include "render/surface/opaque.glsl"

layout(location = 0) out vec4 radiance;

void main() {
    radiance = shade_pixel(min(uvec2(gl_FragCoord.xy), frame.view.size - 1));
}

#version 460
#include "render/surface/opaque.glsl"

layout(location = 0) out vec4 radiance;

void main() {
    Shaded shaded = shade_pixel(uvec2(gl_FragCoord.xy));
    radiance = shaded[LIT];
    store_unlit(uvec2(gl_FragCoord.xy), shaded);
}

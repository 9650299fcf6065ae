#version 460
// Doubles the sum of the coarser levels, smoothly, and adds the next finer one.
#include "render/post/bloom.glsl"

void main() {
    if (is_outside_target() || pass.glows.at[0] == 0)
        return;
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec3 coarser = blur_source((vec2(texel) + 0.5) / 2, 0.5) * pass.source_weight;
    imageStore(images[pass.target], texel, vec4(texelFetch(textures[pass.finer], texel, 0).rgb + coarser, 0));
}

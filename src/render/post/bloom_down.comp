#version 460
// Halves a level under the binomial filter 1 3 3 1.
#include "render/post/bloom.glsl"

void main() {
    if (is_outside_target() || pass.glows.at[0] == 0)
        return;
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(images[pass.target], texel, vec4(blur_source(2 * vec2(texel) + 1, 0.75), 0));
}

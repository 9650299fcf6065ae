#version 460
// McGuire, Mara and Luebke 2012, "Scalable Ambient Obscurance": each level of the depth pyramid keeps every
// second texel of the one before, so one dispatch writes them all.
#include "render/ao/gtao.glsl"

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside_half(texel))
        return;
    vec4 depth = texelFetch(textures[pass.depth], 2 * texel, 0);
    unrolled_for (int level = 0; level < GTAO_LEVELS; level++) {
        if (((texel.x | texel.y) & ((1 << level) - 1)) != 0)
            return;
        imageStore(images[pass.targets[level]], texel >> level, depth);
    }
}

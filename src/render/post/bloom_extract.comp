#version 460
// Keeps, at half size, the light that is brighter than white matte in full sun.
#include "render/post/bloom.glsl"

const float KNEE = SUNLIT_WHITE;         // bloom eases in over this much above the threshold
const float CEILING = 48 * SUNLIT_WHITE; // and levels off here, so that one glint cannot flood the picture

vec3 bright_part(vec3 color) {
    float peak = max(max3(color), SUNLIT_WHITE), excess = peak - SUNLIT_WHITE;
    float eased = excess < KNEE ? square(excess) / (2 * KNEE) : excess - KNEE / 2;
    return color * (eased * CEILING / ((eased + CEILING) * peak));
}

void main() {
    if (is_outside_target())
        return;
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec3 sum = vec3(0);
    unrolled_for (int i = 0; i < 4; i++) {
        ivec2 pixel = min(2 * texel + ivec2(i & 1, i >> 1), ivec2(frame.view.size) - 1);
        sum += bright_part(texelFetch(textures[pass.source], pixel, 0).rgb);
    }
    imageStore(images[pass.target], texel, vec4(sum / 4, 0));
    if (max3(sum) > 0 && subgroupElect())
        atomicOr(pass.glows.at[0], 1);
}

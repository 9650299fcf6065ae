#version 460
// Averages each 3 by 3 block of the horizon search's pattern, over the samples that share a surface.
#include "render/ao/gtao.glsl"

const float TOLERANCE = 3; // pixels

ivec2 neighbour(ivec2 texel, int i) {
    return clamp(texel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(pass.size) - 1);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside_half(texel))
        return;
    float samples[9];
    bool all_open = true;
    unrolled_for (int i = 0; i < 9; i++) {
        samples[i] = texelFetch(textures[pass.source], neighbour(texel, i), 0).r;
        all_open = all_open && is_open(samples[i]);
    }
    float centre = samples[4];
    if (!all_open && !is_sky(centre)) {
        Tangent plane = tangent_plane(2 * texel, centre);
        vec2 sum = 1e-6 * vec2(sample_visibility(centre), 1);
        unrolled_for (int i = 0; i < 9; i++)
            sum += vec2(sample_visibility(samples[i]), 1) *
                   sample_weight(plane, neighbour(texel, i), samples[i], TOLERANCE);
        centre = pack_sample(centre, sum.x / sum.y);
    }
    imageStore(images[pass.targets[0]], texel, vec4(centre));
}

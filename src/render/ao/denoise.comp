#version 460
// Averages each 3 by 3 block of the horizon search's pattern, over the samples that share a surface.
#include "render/ao/gtao.glsl"

const float TOLERANCE = 3; // pixels

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside_half(texel))
        return;
    float centre = texelFetch(textures[pass.source], texel, 0).r;
    if (!is_sky(centre)) {
        Tangent plane = tangent_plane(2 * texel, centre);
        vec2 sum = vec2(sample_visibility(centre), 1);
        unrolled_for (int i = 0; i < 9; i++) {
            if (i == 4)
                continue;
            ivec2 other = clamp(texel + ivec2(i % 3, i / 3) - 1, ivec2(0), ivec2(pass.size) - 1);
            float packed = texelFetch(textures[pass.source], other, 0).r;
            sum += vec2(sample_visibility(packed), 1) * plane_weight(plane, other, packed, TOLERANCE);
        }
        centre = pack_sample(centre, sum.x / sum.y);
    }
    imageStore(images[pass.targets[0]], texel, vec4(centre));
}

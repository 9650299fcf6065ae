#version 460
// Fills a 2 by 2 block of pixels from the four half-size samples round it, each pixel from its own surface.
#include "render/ao/gtao.glsl"

const float TOLERANCE = 2; // pixels

float interpolate(ivec2 texel, ivec2 within, vec4 samples) {
    ivec2 pixel = 2 * texel + within;
    float depth = texelFetch(textures[pass.depth], pixel, 0).r;
    if (is_sky(depth))
        return 1;
    Tangent plane = tangent_plane(pixel, depth);
    // A surface too thin to have a sample of its own is left open.
    vec2 sum = vec2(1e-4);
    unrolled_for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 nearness = max(1 - abs(vec2(corner) - 0.5 * vec2(within)), 0.03);
        float weight = plane_weight(plane, min(texel + corner, ivec2(pass.size) - 1), samples[i], TOLERANCE);
        sum += vec2(sample_visibility(samples[i]), 1) * (weight * nearness.x * nearness.y);
    }
    return sum.x / sum.y;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside_half(texel))
        return;
    vec4 samples = textureGather(clamped(pass.source), vec2(texel + 1) / vec2(pass.size)).wzxy;
    bool is_open = all(equal(floatBitsToUint(samples) & 255u, uvec4(255)));
    unrolled_for (int i = 0; i < 4; i++) {
        ivec2 within = ivec2(i & 1, i >> 1), pixel = 2 * texel + within;
        if (is_outside_frame(pixel))
            continue;
        float visibility = sample_visibility(samples.x);
        if (i > 0 && !is_open)
            visibility = interpolate(texel, within, samples);
        imageStore(images[pass.targets[0]], pixel, vec4(visibility));
    }
}

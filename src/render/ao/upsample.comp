#version 460
// Fills a 2 by 2 block of pixels from the four half-size samples round it, each pixel from its own surface.
#include "render/ao/gtao.glsl"

const float TOLERANCE = 2; // pixels

// What a sample's plane leaves of the sky, if it meets this one in a crease.
float crease_visibility(Tangent plane, ivec2 texel, float depth) {
    vec3 other = face_at(2 * texel).xyz, offset = pixels_to(plane, texel, depth);
    float in_front = -dot(other * frame.view.world_from_view, offset), above = dot(plane.normal, offset);
    bool meets = in_front > -0.5 && in_front < 2 * TOLERANCE && above > 0.1 && above < 8 * TOLERANCE;
    return meets ? sample_visibility(depth) * (1 + dot(plane.face.xyz, other)) / 2 : 1;
}

ivec2 corner_texel(ivec2 texel, int i) {
    return min(texel + ivec2(i & 1, i >> 1), ivec2(pass.size) - 1);
}

float interpolate(ivec2 texel, ivec2 within, vec4 samples) {
    ivec2 pixel = 2 * texel + within;
    float depth = texelFetch(textures[pass.depth], pixel, 0).r;
    if (is_sky(depth))
        return 1;
    Tangent plane = tangent_plane(pixel, depth);
    vec2 sum = vec2(0);
    unrolled_for (int i = 0; i < 4; i++) {
        vec2 nearness = max(1 - abs(vec2(i & 1, i >> 1) - 0.5 * vec2(within)), 0.03);
        float weight = sample_weight(plane, corner_texel(texel, i), samples[i], TOLERANCE);
        sum += vec2(sample_visibility(samples[i]), 1) * (weight * nearness.x * nearness.y);
    }
    if (sum.y > 1e-5)
        return sum.x / sum.y;
    // A face that runs between the samples is shaded by those beside it, or it would show as dashes.
    float visibility = 1;
    unrolled_for (int i = 0; i < 4; i++)
        visibility = min(visibility, crease_visibility(plane, corner_texel(texel, i), samples[i]));
    return visibility;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside_half(texel))
        return;
    vec4 samples = textureGather(clamped(pass.source), vec2(texel + 1) / vec2(pass.size)).wzxy;
    bool all_open = is_open(samples.x) && is_open(samples.y) && is_open(samples.z) && is_open(samples.w);
    vec3 normal = face_at(2 * texel).xyz;
    unrolled_for (int i = 0; i < 4; i++) {
        ivec2 within = ivec2(i & 1, i >> 1), pixel = 2 * texel + within;
        if (is_outside_frame(pixel))
            continue;
        float visibility = sample_visibility(samples.x);
        if (i > 0 && (!all_open || distance(face_at(pixel).xyz, normal) > 0.5))
            visibility = interpolate(texel, within, samples);
        imageStore(images[pass.targets[0]], pixel, vec4(visibility));
    }
}

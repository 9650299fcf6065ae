#version 460
// Adds bloom and flare, exposes, and maps radiance to dithered sRGB.
#include "render/post/curve.glsl"
#include "render/post/flare.glsl"

PASS(TonemapPass);

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const bool HAS_FLARE = false;
layout(constant_id = 1) const bool HAS_BLOOM = false;
layout(constant_id = 2) const bool HAS_UNLIT = false;

// Roberts's R2 sequence: even, fine-grained noise of just under half a level, so black and white stay pure.
float dither(uvec2 pixel) {
    uint noise = pixel.x * 3242174889u + pixel.y * 2447445414u;
    return (float(noise >> 16) / 65535 - 0.5) * (0.98 / 255);
}

void develop(uvec2 pixel, float exposure, bool glows) {
    vec4 hdr = texelFetch(textures[pass.hdr], ivec2(pixel), 0);
    vec4 unlit = HAS_UNLIT ? texelFetch(textures[pass.unlit], ivec2(pixel), 0) : vec4(0);
    vec2 centre = vec2(pixel) + 0.5;
    vec3 glare = vec3(0);
    if (glows)
        glare += textureLod(clamped(pass.bloom), centre / 2 * pass.bloom_texel, 0).rgb * pass.bloom_weight;
    if (HAS_FLARE)
        glare += flare_radiance(pass.flare, centre);

    vec3 color = tone_curve((hdr.rgb * (1 / max(hdr.a, 1e-3)) + glare) * exposure);
    float alpha = hdr.a + unlit.a;
    if (unlit.a > 0)
        color = mix(color, tone_curve(inverse_tone_curve(unlit.rgb / unlit.a) + glare * exposure),
                    unlit.a / alpha);
    color = round(255 * (srgb_from_linear(color) + dither(pixel))) /
            255; // devices round a stored value less evenly
    imageStore(images[pass.target], ivec2(pixel), alpha > 0 ? vec4(color, alpha) : vec4(0));
}

void main() {
    float exposure = exposure_factor(pass.ev.at[0]);
    bool glows = HAS_BLOOM && pass.glows.at[0] != 0;
    unrolled_for (uint row = 0; row < POST_COLUMN; row++) {
        uvec2 pixel = gl_GlobalInvocationID.xy * uvec2(1, POST_COLUMN) + uvec2(0, row);
        if (!is_outside_frame(pixel))
            develop(pixel, exposure, glows);
    }
}

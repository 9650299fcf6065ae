// Shades each distinct surface in a pixel once, and resolves them with the sky.
#ifndef RENDER_SURFACE_OPAQUE_GLSL
#define RENDER_SURFACE_OPAQUE_GLSL

#include "render/surface/shade.glsl"
#include "render/visibility/balance.glsl"

// Radiance far above this counts for less, so that a bright edge is as smooth as a dim one (Karis 2014).
// It is about what a white surface shows under this sky, or under a lamp at night.
float resolve_knee() {
    return max(luminance(sun_irradiance(pass.sky) / PI + pass.sky.flat_ambient), SUNLIT_WHITE / 16);
}

vec4 weigh(vec3 radiance, uint sample_count) {
    return vec4(radiance, 1) * (sample_count / (resolve_knee() + luminance(radiance)));
}

vec3 shade_fragment(uvec2 pixel, Fragment fragment) {
    bool is_sunlit = uint64_t(pass.sunlit) == 0 || has(pass.sunlit.at[pixel_index(pixel)], fragment.mask);
    float occlusion =
        texelFetch(textures[pass.ao], min(ivec2(pixel), textureSize(textures[pass.ao], 0) - 1), 0).r;
    return shade(find_surface(fragment.surface, mask_centre(pixel, fragment.mask), true), float(is_sunlit),
                 occlusion);
}

// Premultiplied by coverage. Every invocation must call it, even for a pixel outside the frame.
vec4 shade_pixel(uvec2 pixel) {
    Samples samples = load_samples(pass.samples, min(pixel, frame.view.size - 1));
    uint covered = bitCount(covered_samples(samples));
    Deal deal = begin_deal(samples, pixel);
    vec4 sum = vec4(0);
    for (uint round = 0; round < deal.rounds; round++) {
        uvec2 at;
        Fragment fragment;
        vec4 term = vec4(0);
        if (take_fragment(deal, round, pass.samples, at, fragment))
            term = weigh(shade_fragment(at, fragment), bitCount(fragment.mask));
        gather(deal, round, term, sum);
    }
    if (covered < 4 && pass.has_sky != 0)
        sum += weigh(background_radiance(pass.sky, normalize(world_ray(frame.view, vec2(pixel) + 0.5))),
                     4 - covered);
    return vec4(sum.rgb / max(sum.a, 1e-30), 1) * (pass.has_sky != 0 ? 1 : covered / 4.0);
}

#endif

// Shades each distinct surface in a pixel once, and resolves them with the sky.
#ifndef RENDER_SURFACE_OPAQUE_GLSL
#define RENDER_SURFACE_OPAQUE_GLSL

#include "render/balance.glsl"
#include "render/razor/sunlit.glsl"
#include "render/surface/shade.glsl"

// Radiance far above this counts for less, so that a bright edge is as smooth as a dim one (Karis 2014).
// It is about what a white surface shows under this sky, or under a lamp at night.
float resolve_knee() {
    return max(luminance(sun_irradiance(pass.sky) / PI + pass.sky.flat_ambient), SUNLIT_WHITE / 16);
}

vec4 weigh(vec3 radiance, uint sample_count) {
    return vec4(radiance, 1) * (sample_count / (resolve_knee() + luminance(radiance)));
}

Shaded shade_fragment(uvec2 pixel, Fragment fragment) {
    uint sunlit =
        uint64_t(pass.sunlit) == 0 ? ALL_SAMPLES : sunlit_samples(pass.sunlit.at[pixel_index(pixel)]);
    float sun = float(bitCount(sunlit & fragment.mask)) / bitCount(fragment.mask);
    float occlusion =
        texelFetch(textures[pass.ao], min(ivec2(pixel), textureSize(textures[pass.ao], 0) - 1), 0).r;
    return shade(find_surface(pixel, fragment, true), sun, occlusion);
}

// Every invocation must call it, even for a pixel outside the frame.
Shaded shade_pixel(uvec2 pixel) {
    Samples samples = load_samples(pass.samples, min(pixel, frame.view.size - 1));
    uint covered = bitCount(covered_samples(samples));
    uint leaders = is_outside_frame(pixel) ? 0 : fragment_leaders(samples);
    Balance balance = begin_balance(bitCount(leaders));
    vec4 sum = vec4(0), unlit = vec4(0);
    for (uint round = 0; round < balance.rounds; round++) {
        Unit unit = take_unit(balance, round);
        uvec2 at = subgroupShuffle(pixel, unit.owner);
        uint leader = nth_sample(subgroupShuffle(leaders, unit.owner), unit.nth);
        Shaded term = Shaded(0);
        if (unit.exists) {
            Fragment fragment = fragment_at(load_samples(pass.samples, at), leader);
            term = shade_fragment(at, fragment);
            term = Shaded(weigh(term[LIT].rgb, bitCount(fragment.mask)) * term[LIT].a,
                          term[UNLIT] * coverage_of(fragment.mask));
        }
        gather(balance, round, term[LIT], sum);
        if (HAS_UNLIT)
            gather(balance, round, term[UNLIT], unlit);
    }
    if (covered < 4 && pass.has_sky != 0)
        sum += weigh(background_radiance(pass.sky, normalize(world_ray(vec2(pixel) + 0.5).direction)),
                     4 - covered);
    float coverage = pass.has_sky != 0 ? 1 : covered / 4.0;
    return Shaded(vec4(sum.rgb / max(sum.a, 1e-30), 1) * (coverage - unlit.a), unlit);
}

#endif

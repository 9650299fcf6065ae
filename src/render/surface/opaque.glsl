// Shades each distinct surface in a pixel once, and resolves them with the sky.
#ifndef RENDER_SURFACE_OPAQUE_GLSL
#define RENDER_SURFACE_OPAQUE_GLSL

#include "render/surface/shade.glsl"

// Radiance far above this counts for less, so that a bright edge is as smooth as a dim one (Karis 2014).
// It is about what a white surface shows under this sky, or under a lamp at night.
float resolve_knee() {
    return max(luminance(sun_irradiance(pass.sky) / PI + pass.sky.flat_ambient), SUNLIT_WHITE / 16);
}

// Premultiplied by coverage.
vec4 shade_pixel(uvec2 pixel) {
    Samples samples = load_samples(pass.samples, pixel);
    uint sunlit = uint64_t(pass.sunlit) == 0 ? ALL_SAMPLES : pass.sunlit.at[pixel_index(pixel)];
    float occlusion = texelFetch(textures[pass.ao], min(ivec2(pixel), textureSize(textures[pass.ao], 0) - 1), 0).r;
    uint covered = sample_mask(notEqual(samples.surfaces, uvec4(NONE)));
    vec4 sum = vec4(0);
    if (covered != ALL_SAMPLES && pass.has_sky != 0) {
        vec3 radiance = background_radiance(pass.sky, normalize(world_ray(frame.view, vec2(pixel) + 0.5)));
        sum = vec4(radiance, 1) * ((4 - bitCount(covered)) / (resolve_knee() + luminance(radiance)));
    }
    for (uint remaining = covered; remaining != 0;) {
        Fragment fragment = next_fragment(samples, remaining);
        Surface surface = find_surface(fragment.surface, mask_centre(pixel, fragment.mask), true);
        vec3 radiance = shade(surface, float(has(sunlit, fragment.mask)), occlusion);
        sum += vec4(radiance, 1) * (bitCount(fragment.mask) / (resolve_knee() + luminance(radiance)));
    }
    return vec4(sum.rgb / max(sum.a, 1e-30), 1) * (pass.has_sky != 0 ? 1 : bitCount(covered) / 4.0);
}

#endif

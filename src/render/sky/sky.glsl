// The sun, the sky and the haze, for shading. Directions are unit vectors in world space.
#ifndef RENDER_SKY_SKY_GLSL
#define RENDER_SKY_SKY_GLSL

#include "render/sky/stars.glsl"
#include "render/sky/tables.glsl"

vec3 to_sun_frame(SkyInputs sky, vec3 v) {
    return vec3(dot(v.xz, sky.sun_heading), v.y, v.z * sky.sun_heading.x - v.x * sky.sun_heading.y);
}

// On a surface that faces the sun; zero once it has set.
vec3 sun_irradiance(SkyInputs sky) {
    return sky.sun;
}

// Ambient irradiance over pi, which is what a white matte surface sends back.
vec3 ambient_radiance(SkyInputs sky, vec3 normal) {
    if (sky.sky_ambient == 0)
        return sky.flat_ambient;
    vec2 uv = table_uv(unit_from_normal(to_sun_frame(sky, normal)), vec2(IRRADIANCE_SIZE));
    return sky.flat_ambient +
           textureLod(clamped(sky.irradiance_table), uv, 0).rgb * sky.table_scale * sky.sky_ambient;
}

// The ambient light round a mirror direction. The sun's disc is left out: the BRDF makes its highlight.
vec3 reflected_radiance(SkyInputs sky, vec3 direction, float roughness) {
    if (sky.sky_ambient == 0)
        return sky.flat_ambient;
    vec3 unit = vec3(sky_unit_from_direction(to_sun_frame(sky, direction)), roughness);
    vec3 blurred =
        textureLod(clamped_volume(sky.reflection_table), table_uv(unit, vec3(REFLECTION_SIZE)), 0).rgb;
    return sky.flat_ambient + blurred * sky.table_scale * sky.sky_ambient;
}

// What a ray that hits nothing sees.
vec3 background_radiance(SkyInputs sky, vec3 direction) {
    if (sky.has_atmosphere == 0)
        return sky.background;
    vec3 radiance = sample_sky_view(sky.view_table, to_sun_frame(sky, direction)) * sky.table_scale;
    if (ORTHOGRAPHIC) // its rays are parallel, so one star or the sun's disc would fill the picture
        return limit_radiance(radiance);
    // Stars sink into the thick air over the horizon.
    if (sky.stars > 0 && direction.y > 0)
        radiance += star_radiance(direction) * (sky.stars * square(direction.y / (direction.y + 0.1)));
    float inside = (SUN_ANGULAR_RADIUS - distance(direction, frame.to_sun)) / pixel_footprint(1);
    float cover = saturate(inside + 0.75) * saturate(direction.y / pixel_footprint(1) + 0.5);
    return limit_radiance(radiance + sky.sun_disc * square(cover));
}

// Aerial perspective over `distance` studs. A world is too low for its air to thin with height, so the
// integral along the ray has a closed form and needs no table.
vec3 apply_haze(SkyInputs sky, vec3 color, vec3 direction, float distance) {
    if (sky.haze == 0)
        return color;
    const vec3 extinction = vec3(RAYLEIGH_SCATTERING) + MIE_EXTINCTION;
    const vec3 rayleigh = vec3(RAYLEIGH_SCATTERING) / extinction, mie = MIE_SCATTERING / extinction;
    float cosine = dot(direction, frame.to_sun);
    vec3 glow = sky.sun * (rayleigh * rayleigh_phase(cosine) + mie * mie_phase(cosine)) +
                sky.scattered.at[0] * sky.table_scale * (rayleigh + mie);
    return mix(glow, color, exp(extinction * (-sky.haze * distance)));
}

#endif

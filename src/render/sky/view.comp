#version 460
// The radiance in every direction, without the sun's disc, for an eye at sea level.
#include "render/sky/atmosphere.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int STEPS = 24;

// What shows below the horizon: a plain, somewhat darker than the planet, that fades into the distance.
const vec3 PLAIN_ALBEDO = vec3(0.15, 0.15, 0.14);
const float PLAIN_FADE = 0.035; // the sine of the dip at which the plain is a third clear

vec3 march(vec3 direction) {
    AirRay ray = air_ray(0, direction.y, false);
    float sun_cosine = dot(direction.xy, pass.to_sun);
    float rayleigh = rayleigh_phase(sun_cosine), mie = mie_phase(sun_cosine);
    vec3 radiance = vec3(0), through = vec3(1);
    rolled_for (int i = 0; i < STEPS; i++) {
        AirStep air = air_step(ray, i, STEPS);
        float rise = sun_rise_at(ray, air.travelled, air.height, pass.to_sun.y, sun_cosine);
        vec3 once = sample_transmittance(air.height, rise) * (air.rayleigh * rayleigh + air.mie * mie);
        vec3 again = sample_scattering(air.height, rise) * (air.rayleigh + air.mie);
        radiance += through * air.reach * (once + again);
        through *= air.transmittance;
    }
    return radiance * SUN_IRRADIANCE + night_glow(direction.y);
}

vec3 plain_radiance() {
    vec3 sunlit = sample_transmittance(0, pass.to_sun.y) * saturate(pass.to_sun.y) / PI;
    // The scattered light is half sky and half sunlit planet.
    vec3 skylit = max(2 * sample_scattering(0, pass.to_sun.y) - PLANET_ALBEDO * sunlit, 0);
    return PLAIN_ALBEDO * ((sunlit + skylit) * SUN_IRRADIANCE + night_glow(0.5));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, ivec2(SKY_VIEW_SIZE))))
        return;
    vec2 unit = vec2(texel) / (vec2(SKY_VIEW_SIZE) - 1);
    vec3 radiance = march(sky_direction_from_unit(vec2(unit.x, max(unit.y, HORIZON_ROW))));
    if (unit.y < HORIZON_ROW) {
        float dip = -sky_direction_from_unit(unit).y;
        radiance = mix(radiance, plain_radiance(), exp(PLAIN_FADE - PLAIN_FADE / dip));
    }
    imageStore(images[pass.target], texel, vec4(radiance * SKY_TABLE_GAIN, 1));
}

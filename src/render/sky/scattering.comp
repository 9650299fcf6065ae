#version 460
// Multiple scattering (Hillaire 2020, section 5.5). A workgroup makes one texel, an invocation one ray.
#include "render/sky/atmosphere.glsl"

const int AZIMUTHS = 4, BANDS = 8; // bands of elevation on each side of the horizon
const int STEPS = 16;

layout(local_size_x = AZIMUTHS, local_size_y = 2 * BANDS) in;

shared vec3 arriving[2 * BANDS * AZIMUTHS];  // sunlight scattered once towards the point
shared vec3 returning[2 * BANDS * AZIMUTHS]; // the share of an even glow that is scattered back to it

void main() {
    vec2 unit = vec2(gl_WorkGroupID.xy) / (vec2(SCATTERING_SIZE) - 1);
    float height = square(unit.y) * AIR_HEIGHT;
    float sun_rise = (2 * unit.x - 1) * abs(2 * unit.x - 1);

    // Bands narrow towards the horizon, where rays are long and bright.
    float band = (gl_LocalInvocationID.y + 0.5) / BANDS - 1;
    float horizon = horizon_rise(height), range = band < 0 ? 1 + horizon : 1 - horizon;
    float share = range * abs(band) / (BANDS * AZIMUTHS);
    AirRay ray = air_ray(height, horizon + range * band * abs(band), band < 0);
    float azimuth = PI * (gl_LocalInvocationID.x + 0.5) / AZIMUTHS;
    float sun_cosine =
        ray.rise * sun_rise + cos(azimuth) * sqrt(saturate((1 - square(ray.rise)) * (1 - square(sun_rise))));

    vec3 radiance = vec3(0), transfer = vec3(0), through = vec3(1);
    rolled_for (int i = 0; i < STEPS; i++) {
        AirStep air = air_step(ray, i, STEPS);
        vec3 scattered = through * air.reach * (air.rayleigh + air.mie);
        float rise = sun_rise_at(ray, air.travelled, air.height, sun_rise, sun_cosine);
        radiance += scattered * sample_transmittance(air.height, rise) / (4 * PI);
        transfer += scattered;
        through *= air.transmittance;
    }
    if (ray.hits_ground) {
        float rise = sun_rise_at(ray, ray.span, 0, sun_rise, sun_cosine);
        radiance += through * sample_transmittance(0, rise) * saturate(rise) * PLANET_ALBEDO / PI;
    }
    arriving[gl_LocalInvocationIndex] = radiance * share;
    returning[gl_LocalInvocationIndex] = transfer * share;
    barrier();

    if (gl_LocalInvocationIndex != 0)
        return;
    radiance = transfer = vec3(0);
    rolled_for (int i = 0; i < arriving.length(); i++) {
        radiance += arriving[i];
        transfer += returning[i];
    }
    imageStore(images[pass.target], ivec2(gl_WorkGroupID.xy),
               vec4(radiance / (1 - transfer) * SCATTERING_GAIN, 1));
}

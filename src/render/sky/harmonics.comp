#version 460
// Ramamoorthi and Hanrahan 2001, "An Efficient Representation for Irradiance Environment Maps".
// One workgroup projects the sky onto the harmonics: an invocation takes one ring of elevation.
#include "render/sky/atmosphere.glsl"

const int RINGS = 64, AZIMUTHS = 12;

layout(local_size_x = RINGS) in;

// For each harmonic, the clamped cosine's factor (1, 2/3 or 1/4) over the harmonic's mean square.
const float FACTORS[SKY_HARMONICS] = float[](1, 2, 2, 15 / 4.0, 5 / 16.0, 15 / 16.0);

shared vec3 rings[SKY_HARMONICS][RINGS];

void main() {
    uint ring = gl_LocalInvocationIndex;
    float rise = 2 * (ring + 0.5) / RINGS - 1, level = sqrt(1 - square(rise));
    vec3 sums[SKY_HARMONICS] = vec3[](vec3(0), vec3(0), vec3(0), vec3(0), vec3(0), vec3(0));
    rolled_for (int i = 0; i < AZIMUTHS; i++) {
        float azimuth = PI * (i + 0.5) / AZIMUTHS;
        vec3 direction = vec3(level * cos(azimuth), rise, level * sin(azimuth));
        vec3 radiance = sample_sky_view(pass.view, direction);
        float basis[SKY_HARMONICS] = harmonic_basis(direction);
        unrolled_for (int k = 0; k < SKY_HARMONICS; k++)
            sums[k] += radiance * basis[k];
    }
    unrolled_for (int k = 0; k < SKY_HARMONICS; k++)
        rings[k][ring] = sums[k] * FACTORS[k];
    barrier();

    uint harmonic = gl_LocalInvocationIndex;
    if (harmonic < SKY_HARMONICS) {
        vec3 sum = vec3(0);
        for (int i = 0; i < RINGS; i++)
            sum += rings[harmonic][i];
        pass.light.at[0].harmonics[harmonic] = sum / (RINGS * AZIMUTHS);
    } else if (harmonic == SKY_HARMONICS) {
        vec3 scattered = sample_scattering(0, pass.to_sun.y) * SUN_IRRADIANCE + night_glow(0);
        pass.light.at[0].scattered = scattered * SKY_TABLE_GAIN;
    }
}

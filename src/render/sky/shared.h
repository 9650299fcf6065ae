// The atmosphere's constants and the sky passes' parameters, as C and GLSL both see them.
#ifndef RENDER_SKY_SHARED_H
#define RENDER_SKY_SHARED_H

#include "base/glsl.h"

// The Earth of Hillaire 2020. Lengths are kilometres; coefficients are red, green and blue, per kilometre
// at density 1.
#define PLANET_RADIUS 6360.0f
#define AIR_HEIGHT 100.0f
#define PLANET_ALBEDO 0.3f
#define RAYLEIGH_SCATTERING 5.802e-3f, 13.558e-3f, 33.1e-3f
#define MIE_SCATTERING 3.996e-3f
#define MIE_EXTINCTION 4.44e-3f
#define MIE_ASYMMETRY 0.8f
#define OZONE_ABSORPTION 0.65e-3f, 1.881e-3f, 0.085e-3f
#define RAYLEIGH_SCALE_HEIGHT 8.0f
#define MIE_SCALE_HEIGHT 1.2f
#define OZONE_PEAK_HEIGHT 25.0f
#define OZONE_HALF_WIDTH 15.0f
#define SUN_ANGULAR_RADIUS 0.00465f

// Tables hold radiance under a sun of intensity 1, times this, so that noon and night both fit a half float.
#define SKY_TABLE_GAIN 64.0f

#define TRANSMITTANCE_SIZE 128, 32 // zenith angle, height
#define SCATTERING_SIZE 96, 32     // the sun's zenith angle, height
#define SKY_VIEW_SIZE 64, 129      // azimuth from the sun, elevation; the horizon falls on a row
#define REFLECTION_SIZE 24, 41, 6  // the same two, and roughness
#define IRRADIANCE_SIZE 7, 25      // the same two, of a normal

// All that sky.glsl needs. Passes that call it embed this in their parameters.
STRUCT(SkyInputs) {
    Vec3Buffer scattered; // the mean radiance that lights the haze, scaled like the tables
    uint view_table, reflection_table, irradiance_table;
    uint has_atmosphere;
    float haze;        // kilometres of air that one stud stands for
    vec2 sun_heading;  // the unit vector along the ground towards the sun: x and z
    vec3 sun;          // irradiance at the ground
    vec3 sun_disc;     // radiance
    vec3 table_scale;  // from a table's value to radiance
    vec3 flat_ambient; // radiance
    float sky_ambient; // the atmosphere's factor in ambient light
    vec3 background;   // radiance, without an atmosphere
    float stars;       // their brightness, after daylight has drowned them
};

STRUCT(SkyTablePass) {
    Vec3Buffer scattered;
    uint transmittance, scattering, view; // the tables built so far
    uint target;
    vec2 to_sun; // the cosine and sine of its elevation
};

#endif

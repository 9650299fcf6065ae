// The documented units of light, and readings of single pixels.
#pragma once

#include "stage/stage.h"

#define SUN (120000.0 / 1024)
#define WHITE (SUN / M_PI)
#define FLAT_SKY (15000.0 / 1024 / M_PI)
#define RADIANCE_TOLERANCE 0.01

#define assert_radiance(actual, expected) check_radiance(actual, expected, __FILE__, __LINE__)
// Draws, and compares the pixel at the picture's centre.
#define check_centre(expected) assert_radiance(centre_radiance(), expected)

static inline double channel(Vec3 v, int index) {
    return index == 0 ? v.x : index == 1 ? v.y : v.z;
}

// The pixel that lies these shares of the way across and down the picture.
static inline Vec3 radiance_at(const float *hdr, double across, double down) {
    const size_t x = across * stage.frame.width, y = down * stage.frame.height;
    return vec3_from_floats(&hdr[3 * (y * stage.frame.width + x)]);
}

static inline Vec3 centre_radiance(void) {
    return radiance_at(draw(GN_OUTPUT_HDR), 0.5, 0.5);
}

static inline void check_radiance(Vec3 actual, Vec3 expected, const char *file, int line) {
    for (int i = 0; i < 3; i++)
        check_near(channel(actual, i), channel(expected, i), RADIANCE_TOLERANCE * channel(expected, i) + 1e-4,
                   (const char *[]){"red", "green", "blue"}[i], file, line);
}

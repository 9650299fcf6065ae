// Noise that repeats over the unit square, after Perlin, "Improving Noise" (2002) and Worley, "A Cellular
// Texture Basis Function" (1996). Counts of cells are powers of two.
#pragma once

#include <math.h>

#include "base/common.h"

static inline float mix(float from, float to, float t) {
    return from + (to - from) * t;
}

// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower of the two.
static inline float ramp(float from, float to, float value) {
    const float line = (value - from) / (to - from), t = CLAMP(line, 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

// floorf without the library call, for values above -1024.
static inline int whole(float value) {
    return (int)(value + 1024) - 1024;
}

static inline float fraction(float value) {
    return value - (float)whole(value);
}

static inline float length(float x, float y) {
    return sqrtf(x * x + y * y);
}

static inline uint32_t scramble(uint32_t x, uint32_t y, uint32_t seed) {
    uint32_t bits = x * 0x8DA6B343u + y * 0xD8163841u + seed * 0xCB1AB31Fu;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return (bits ^ bits >> 13) * 0x297A2D39u;
}

// Uniform in 0..1.
static inline float chance(uint32_t x, uint32_t y, uint32_t seed) {
    return (float)(int)(scramble(x, y, seed) >> 8) * 0x1p-24f;
}

// About -1..1, with `across` by `down` cells.
float noise(float u, float v, int across, int down, uint32_t seed);
// Octaves of noise, each twice as fine as the last and a little over half as strong.
float fractal(float u, float v, int across, int down, int octaves, uint32_t seed);

typedef struct Cell {
    uint32_t id;
    float inside; // 0 on the border, rising to 1 at `rim` cells within it and rounding off the corners
} Cell;

// The Voronoi cell at a point, of `count` by `count`.
Cell cell_at(float u, float v, int count, float rim, uint32_t seed);

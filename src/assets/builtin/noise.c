#include "assets/builtin/noise.h"

// The height at (x, y) of a plane through the origin, tilted at random by `bits`.
static float slope(uint32_t bits, float x, float y) {
    return (float)(int8_t)(bits >> 24) * x + (float)(int8_t)(bits >> 16) * y;
}

float noise(float u, float v, int across, int down, uint32_t seed) {
    u *= (float)across, v *= (float)down;
    const int column = whole(u), row = whole(v);
    const float x = u - (float)column, y = v - (float)row;
    const uint32_t left = column & (across - 1), right = (column + 1) & (across - 1);
    const uint32_t top = row & (down - 1), bottom = (row + 1) & (down - 1);
    const float ease_x = x * x * (3 - 2 * x), ease_y = y * y * (3 - 2 * y);
    const float upper =
        mix(slope(scramble(left, top, seed), x, y), slope(scramble(right, top, seed), x - 1, y), ease_x);
    const float lower = mix(slope(scramble(left, bottom, seed), x, y - 1),
                            slope(scramble(right, bottom, seed), x - 1, y - 1), ease_x);
    return mix(upper, lower, ease_y) * (1 / 64.0f);
}

float fractal(float u, float v, int across, int down, int octaves, uint32_t seed) {
    float sum = 0, strength = 0.75f;
    for (int octave = 0; octave < octaves; octave++) {
        // The shift keeps the octaves' lattices, where each is zero, from lining up.
        const float shift = 0.137f * (float)octave;
        sum += strength * noise(u + shift, v + shift, across << octave, down << octave, seed + octave);
        strength *= 0.55f;
    }
    return sum;
}

Cell cell_at(float u, float v, int count, float rim, uint32_t seed) {
    u *= (float)count, v *= (float)count;
    const int column = whole(u), row = whole(v);
    float distances[9], nearest = INFINITY;
    Cell cell = {.inside = 1};
    int own = 0;
    for (int i = 0; i < 9; i++) {
        const int x = column + i % 3 - 1, y = row + i / 3 - 1;
        const uint32_t bits = scramble(x & (count - 1), y & (count - 1), seed);
        distances[i] = length((float)x + 0.15f + (float)(bits >> 24) / 365 - u,
                              (float)y + 0.15f + (float)(bits >> 16 & 255) / 365 - v);
        if (distances[i] < nearest)
            nearest = distances[i], own = i, cell.id = bits;
    }
    distances[own] = INFINITY;
    const float per_rim = 0.5f / rim;
    for (int i = 0; i < 9; i++) {
        const float closeness = MAX(1 - (distances[i] - nearest) * per_rim, 0.0f);
        cell.inside *= 1 - closeness * closeness;
    }
    return cell;
}

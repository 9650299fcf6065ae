// Half floats (IEEE 754 binary16) from zero up.
#pragma once

#include <string.h>

#include "base/common.h"

enum { HALF_ONE = 0x3C00, HALF_INFINITY = 0x7C00, HALF_SIGN = 0x8000 };

// Rounds to the nearest that is finite and not negative.
static inline uint32_t half_from_float(float value) {
    const float scaled = CLAMP(value, 0, 65504) * 0x1p-112f; // gives a float the half's exponent
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (bits + 0x1000) >> 13 & 0x7FFF;
}

// For one below HALF_INFINITY.
static inline float float_from_half(uint32_t half) {
    const uint32_t bits = half << 13;
    float scaled;
    memcpy(&scaled, &bits, sizeof scaled);
    return scaled * 0x1p112f;
}

// From an array that need not be aligned.
static inline uint32_t half_at(const uint8_t *halves, size_t index) {
    uint16_t half;
    memcpy(&half, halves + index * sizeof half, sizeof half);
    return half;
}

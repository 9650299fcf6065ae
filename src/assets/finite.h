#pragma once

#include <math.h>

#include "base/common.h"

static inline bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return false;
    return true;
}

// NaN becomes zero.
static inline float saturate(float value) {
    return value > 0 ? MIN(value, 1) : 0;
}

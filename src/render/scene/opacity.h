// Which layers a surface is drawn in, from the range of its opacity.
#pragma once

#include "gnomon/gnomon.h"
#include "render/scene/layout.h"

typedef struct AlphaRange {
    float low, high;
} AlphaRange;

// Over `count` bytes that lie `stride` apart.
AlphaRange alpha_range(const uint8_t *alphas, size_t count, size_t stride);

static inline AlphaRange alpha_product(AlphaRange a, AlphaRange b) {
    return (AlphaRange){a.low * b.low, a.high * b.high};
}

// The LAYER_ bits, with those that ask for alpha tests. `alpha` is the material's, its mesh's colours
// included.
uint32_t opacity_flags(gn_pipeline pipeline, AlphaRange alpha, float cutoff, float instance_opacity);

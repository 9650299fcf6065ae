// Razor: a visible point is in the sun's shadow exactly when a ray from it to the sun hits a caster.
#pragma once

#include "render/razor/shared.h"
#include "render/visibility/visibility.h"

enum { RAZOR_SCRATCH_BYTES = 40 }; // for each pixel: 1.25 receivers, and their sorted copies

// One frame's shadows. The zero value is none.
typedef struct Razor {
    RazorInputs inputs;
    GpuBuffer *state, *cells, *entries;
    GpuBuffer *sunlit; // sunlit.glsl reads it
} Razor;

// `transparent` says that glass or water will query the result. `limit` caps each list, unless it is zero.
Razor razor_trace(const Frame *frame, const Visibility *visibility, bool transparent, uint32_t limit);
// For query.glsl. Also declares that the next command reads the grid.
RazorInputs razor_inputs(const Razor *razor, Gpu *gpu);

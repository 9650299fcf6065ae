// A toy brick's stud, and the socket that takes it. A little shading is painted in, so that both show in
// flat light too.
#include "assets/builtin/recipes.h"

static Texel paint_stud(float u, float v) {
    const float radius = length(u - 0.5f, v - 0.5f), raised = ramp(0.32f, 0.25f, radius);
    const float foot = ramp(0.38f, 0.3f, radius) * ramp(0.26f, 0.3f, radius);
    return (Texel){.tone = 1 - 0.28f * foot, .height = 0.06f * raised};
}

static Texel paint_inlet(float u, float v) {
    const float reach = MAX(fabsf(u - 0.5f), fabsf(v - 0.5f)), sunk = ramp(0.33f, 0.27f, reach);
    return (Texel){.tone = 1 - sunk * (0.2f + 0.25f * ramp(0.15f, 0.29f, reach)), .height = -0.05f * sunk};
}

const Recipe recipe_stud = {128, 1, paint_stud};
const Recipe recipe_inlet = {128, 1, paint_inlet};

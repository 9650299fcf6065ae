// The parameters of shading, as C and GLSL both see them.
#ifndef RENDER_SURFACE_SHARED_H
#define RENDER_SURFACE_SHARED_H

#include "render/lights/shared.h"
#include "render/razor/shared.h"
#include "render/sky/shared.h"

// What glass gathers in each pixel, in fixed point, so that sums do not depend on their order.
#define GLASS_WEIGHT 3  // after weighted red, green and blue
#define GLASS_OPACITY 4 // optical depth in the high half, and plain opacity in the low
#define GLASS_SUMS 5
#define GLASS_UNIT 16777216.0f
#define GLASS_OPACITY_UNIT 65536.0f

STRUCT(ShadePass) {
    SkyInputs sky;
    LightInputs lights;
    RazorInputs razor;
    Uvec4Buffer samples;
    UintBuffer sunlit;    // null when the sun casts no shadows
    FloatBuffer ev;       // null until the frame has been metered
    Uint64Buffer scratch; // the water's samples, or the glass's sums
    QueueBuffer queue;
    uint ao, depth;
    uint source, target; // radiance, premultiplied by coverage
    float fill;
    uint has_sky;
};

STRUCT(GuidePass) {
    Uvec4Buffer samples;
    uint depth, normal;
};

#endif

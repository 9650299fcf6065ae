// The parameters of shading, as C and GLSL both see them.
#ifndef RENDER_SURFACE_SHARED_H
#define RENDER_SURFACE_SHARED_H

#include "render/lights/shared.h"
#include "render/razor/shared.h"
#include "render/sky/shared.h"

// Glass has planes of 64 bits a pixel, as layers.glsl describes: one for each layer, and then the tail's.
#define GLASS_LAYERS 4
#define GLASS_PLANES(has_unlit) (GLASS_LAYERS + ((has_unlit) ? 6 : 4))

STRUCT(ShadePass) {
    SkyInputs sky;
    LightInputs lights;
    RazorInputs razor;
    Uvec4Buffer samples;
    UintBuffer sunlit; // null when the sun casts no shadows
    Uint64Buffer glass, water;
    QueueBuffer queue;
    uint ao, depth;
    uint source[2], target[2]; // lit and unlit
    float fill;
    uint has_sky;
};

STRUCT(WaterPass) {
    Uvec4Buffer samples, water_samples;
    Uint64Buffer keys;
};

STRUCT(GuidePass) {
    Uvec4Buffer samples;
    uint depth, normal;
};

#endif

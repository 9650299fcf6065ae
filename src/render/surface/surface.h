// Shading: the opaque surfaces and the sky, and then water and glass.
#pragma once

#include "render/lights/lights.h"
#include "render/razor/razor.h"
#include "render/sky/sky.h"

typedef struct Guides {
    GpuImage *depth;  // along the view; SKY_DEPTH on the sky
    GpuImage *normal; // the face's in world space, and then 1 if it is a sliver
} Guides;

Guides surface_guides(const Frame *frame, const Visibility *visibility);

// All that the earlier stages made.
typedef struct Shading {
    const Scene *scene;
    const Visibility *visibility;
    const Lights *lights;
    Sky *sky;
    Razor razor;
    Guides guides;
    GpuImage *ao;
    gn_path path;
} Shading;

ShadedImages surface_shade(const Frame *frame, const Shading *shading);
// The scratch that it needs for each pixel.
uint32_t surface_scratch_bytes(const Frame *frame, const Scene *scene);

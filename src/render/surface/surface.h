// Shading: the opaque surfaces and the sky, then water, then glass.
#pragma once

#include "render/lights/lights.h"
#include "render/razor/razor.h"
#include "render/sky/sky.h"

typedef struct Guides {
    GpuImage *depth;  // along the view; SKY_DEPTH on the sky
    GpuImage *normal; // the face's, in world space and octahedral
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
    GpuBuffer *ev; // null until the frame has been metered
    gn_path path;
} Shading;

// Returns radiance as GPU_RGBA16F, premultiplied by coverage.
GpuImage *surface_shade(const Frame *frame, const Shading *shading);

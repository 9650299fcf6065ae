// The sun, the atmosphere and ambient light. Shaders reach them through sky.glsl.
#pragma once

#include "render/frame.h"
#include "render/sky/shared.h"

// Starts as zero, and lasts from frame to frame.
typedef struct Sky {
    float table_elevation; // the sun's, when the tables that follow it were built
    SkyInputs inputs;      // this frame's, less the tables
    GpuImage *view, *reflection, *irradiance;
    GpuBuffer *scattered;
} Sky;

// Call it each frame before sky_inputs. It rebuilds only the tables whose inputs changed.
void sky_update(Sky *sky, const Frame *frame);
// Also declares that the next command reads the tables.
SkyInputs sky_inputs(Sky *sky, const Frame *frame);
bool sky_sun_is_up(const Frame *frame);

// Point and spot lights, binned into clusters along with the decals. Shaders reach them through lights.glsl.
#pragma once

#include "render/lights/shadow_maps.h"
#include "render/visibility/visibility.h"

enum { MAX_LIGHTS_OF_A_KIND = 4096 };

// Starts as zero, and lasts from frame to frame.
typedef struct Lights {
    Array(gn_light) given;
    uint32_t counts[2]; // of points and of spots
    bool has_warned;
    Array(Light) lights;
    Array(vec4) balls;
    ShadowMaps shadows;

    LightInputs inputs; // this frame's, less the addresses
    GpuBuffer *light_buffer, *decals, *lists;
} Lights;

bool lights_set(Lights *lights, const gn_light *given, uint32_t count, const Log *log, Error *error);
void lights_free(Lights *lights);

// Call it each frame before lights_inputs. It bins the lights and redraws their stale shadow maps.
bool lights_update(Lights *lights, const Frame *frame, const Scene *scene, const Visibility *visibility,
                   Error *error);
// Also declares that the next command reads them.
LightInputs lights_inputs(const Lights *lights, Gpu *gpu);

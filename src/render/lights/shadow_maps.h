// Depth maps for the lights that cast. A map is redrawn only when its light or something in range changes.
#pragma once

#include "render/lights/shared.h"
#include "render/scene/scene.h"

enum { MAX_POINT_SHADOWS = 16, MAX_SPOT_SHADOWS = 64 };
enum { MAX_SHADOW_EYES = (MAX_POINT_SHADOWS + MAX_SPOT_SHADOWS) * CUBE_FACES };

// Starts as zero, and lasts from frame to frame.
typedef struct ShadowMaps {
    Eye eyes[MAX_SHADOW_EYES], drawn[MAX_SHADOW_EYES]; // this frame's, and what the maps hold
    uint32_t eye_count, drawn_count;
    GpuBuffer *eye_buffer, *texels;
} ShadowMaps;

// Gives the light maps in this frame, and sets its eyes.
void shadow_maps_add(ShadowMaps *maps, const gn_light *source, Light *light);
// Brings the maps that were added up to date, and starts the next frame's list.
void shadow_maps_draw(ShadowMaps *maps, const Frame *frame, const Scene *scene);

// What every shader knows of the frame. World positions on the GPU are relative to the camera.
#ifndef RENDER_FRAME_CONSTANTS_H
#define RENDER_FRAME_CONSTANTS_H

#include "render/scene/layout.h"

#define PI 3.14159265358979f

// Radiance is held in units of 1,024 cd/m2, so that daylight fits a half float.
#define NITS_PER_UNIT 1024.0f
#define SUN_IRRADIANCE (120000.0f / NITS_PER_UNIT)        // above the atmosphere
#define SUNLIT_WHITE (SUN_IRRADIANCE / PI)                // white matte facing that sun
#define FLAT_SKY_RADIANCE (15000.0f / NITS_PER_UNIT / PI) // flat ambient light, and a plain sky
#define MAX_RADIANCE 60000.0f                             // just under a half float's largest value

#define SKY_DEPTH 1e30f // the view depth of a pixel that shows no surface

// A camera, as camera.glsl reads it.
STRUCT(View) {
    mat3 world_from_view;
    uvec2 size;     // in pixels
    vec2 principal; // the pixel position on the view axis
    vec2 focal;     // pixels to a stud, across and down; in perspective, at a depth of one stud
    float near_z, far_z;
};

STRUCT(FrameConstants) {
    SceneInputs scene;
    View view;
    vec3 camera_high, camera_low; // the camera's world position is their sum
    vec3 to_sun;
    uint samples;
    float time; // seconds, wrapped each hour
};

#endif

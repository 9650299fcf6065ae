// The camera and the light for an input that is a bare model or level, and the options that override them.
#pragma once

#include "cli/options.h"
#include "world/drawable.h"

// The zero value is the stage of a place, whose scripts decide everything.
typedef struct Stage {
    bool fitted; // the fields below are in use
    Bounds bounds;
    // As given to the world. Until a script changes them, they follow the camera.
    float far_z, shadow_distance;
} Stage;

// Spawns the model as the whole scene, under its own camera and sun if it has them.
bool stage_open(Stage *stage, World *world, AssetId model, const Options *options, Error *error);
// Once the scripts have loaded, frames the model, unless it or they chose a camera.
bool stage_settle(Stage *stage, World *world, const Options *options, double aspect, Error *error);

// Makes a new camera the world's view. One that `flies` follows the keys and the mouse from there.
bool stage_use_camera(const Stage *stage, World *world, const gn_camera *view, bool flies, Error *error);

// Fills in the camera and the lighting.
void stage_frame(const Stage *stage, const World *world, const Options *options, gn_frame *frame);
// A view depth that is well past all of `bounds`.
float stage_reach(const Bounds *bounds, const gn_camera *camera);

// What --turntable circles: the point that the camera looks at or orbits, or else the middle of the scene.
Vec3 stage_pivot(const World *world, const Options *options);
// Carries the camera round the vertical through `pivot`. The sun goes with it, unless --sun fixed it.
void stage_turn(const Options *options, Vec3 pivot, uint64_t frame_number, gn_frame *frame);

// Where things are between two ticks. A jump is never smoothed, since nothing passed along it.
#pragma once

#include "world/drawable.h"

// Takes `instance` back to `fraction` of its way from `from`.
void motion_blend_instance(const Affine *from, double fraction, gn_instance_desc *instance);
// Fills `between` with the lights of `to`, likewise taken back if they have the same place in `from`.
void motion_blend_lights(const LightList *from, const LightList *to, double fraction, gn_light *between);

// What ticks move of the camera: all of it without a rig, and otherwise only the point that it orbits.
typedef struct CameraAnchor {
    EntityId camera, subject;
    bool rigged;
    Vec3 position;
    Quat rotation;
} CameraAnchor;

CameraAnchor motion_camera_anchor(const World *world);
// `camera` is where `to` put it, and goes back towards `from`.
void motion_blend_camera(const CameraAnchor *from, const CameraAnchor *to, double fraction,
                         gn_camera *camera);

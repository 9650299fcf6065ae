// The active camera, and the rigs that move it.
#pragma once

#include "world/lens.h"
#include "world/world.h"

// ViewSource, or the default camera while that names nothing with a lens.
Entity *world_camera(const World *world);
// Its place in the world, its lens as it draws the picture, and the two for the renderer.
Transform camera_pose(const World *world);
CameraLens camera_lens(const World *world);
gn_camera camera_view(const World *world);
// The ray through a point of the picture, which runs from 0 to 1 each way from its top left corner.
void camera_ray(const World *world, double across, double down, Vec3 *origin, Vec3 *direction);

// The rotation of a rig with these angles, in radians.
static inline Quat rig_rotation(double yaw, double pitch) {
    return quat_mul(quat_from_axis_angle((Vec3){0, 1, 0}, yaw), quat_from_axis_angle((Vec3){1, 0, 0}, pitch));
}

// Steers the active camera by the input since the last call, and runs its rig. The default camera frames the
// scene for a picture `aspect` times as wide as high. Call it with zero seconds after loading, and then once
// a frame in a window, or once a tick without one.
void camera_update(World *world, double seconds, double aspect);

// What the host imposes on whichever camera is active, over its rig and over every script's writes. It is in
// the entity's own fields, so that scripts see the camera that draws. The zero value imposes nothing.
typedef struct CameraOverride {
    FieldSet lens_fields; // those of `lens` that count
    CameraLens lens;
    bool has_pose;
    Transform pose;
    // Carries the camera round the vertical through `pivot`. Without `pose`, it starts from where its orbit
    // puts it, or else from where it stood when it became active.
    bool turns;
    Vec3 pivot;
    double turn_degrees;
} CameraOverride;

void camera_override(World *world, const CameraOverride *override);

// Gives the active camera of `world` the viewpoint that the user steered `old` to, if they did, for a reload.
void camera_carry_over(World *world, const World *old);

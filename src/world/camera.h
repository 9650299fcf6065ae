// The active camera, and the rigs that move it.
#pragma once

#include "world/world.h"

// ViewSource, or the default camera while that names nothing with a lens.
Entity *world_camera(const World *world);
gn_camera camera_view(const World *world);

// Steers the active camera by the input since the last call, and runs its rig. The default camera frames the
// scene for a picture `aspect` times as wide as high. Call it with zero seconds after loading, and then once
// a frame in a window, or once a tick without one.
void camera_update(World *world, double seconds, double aspect);

// Gives the active camera of `world` the viewpoint that the user steered `old` to, if they did, for a reload.
void camera_carry_over(World *world, const World *old);

// Finds where a camera must stand for a scene to fill its picture.
#pragma once

#include "world/drawable.h"

typedef struct Shot {
    Quat rotation;
    CameraLens lens; // as lens_for_picture gives it
    double aspect;
} Shot;

// The camera stands `distance` behind `center`.
typedef struct Framed {
    Vec3 center;
    double distance;
    double ortho_height; // that would fit, if the lens is orthographic
} Framed;

// Fits the outline of what is drawn now. `bounds` are the world's.
Framed fit_tight(const World *world, const Bounds *bounds, const Shot *shot);
// Keeps `bounds` in view all the way round the vertical through their middle.
Framed fit_all_round(const Bounds *bounds, const Shot *shot);
// A view depth that is well past all of `bounds`.
float fit_reach(const Bounds *bounds, const gn_camera *camera);

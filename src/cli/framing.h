// Finds where a camera must stand for a scene to fill its picture.
#pragma once

#include "world/drawable.h"

typedef struct Shot {
    Quat rotation;
    double fov_y, aspect;
} Shot;

// The camera stands `distance` behind `center`.
typedef struct Framed {
    Vec3 center;
    double distance;
} Framed;

// Fits the outline of what is drawn now. `bounds` are the world's.
Framed framing_tight(const World *world, const Bounds *bounds, const Shot *shot);
// Keeps `bounds` in view all the way round the vertical through their middle.
Framed framing_all_round(const Bounds *bounds, const Shot *shot);

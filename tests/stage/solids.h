// Where a line crosses each of the five shapes, in double precision and in the shape's own space.
#pragma once

#include "base/geometry.h"
#include "gnomon/gnomon.h"

// The line is inside from origin + enter * direction to origin + leave * direction.
typedef struct Crossing {
    double enter, leave;
    Vec3 normal; // outward where it enters, of any length
    uint32_t face;
    bool curved;
} Crossing;

// False if the line misses.
bool cross_solid(gn_shape shape, Vec3 origin, Vec3 direction, Crossing *crossing);

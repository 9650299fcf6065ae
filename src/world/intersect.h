// A ray against one solid or mesh, in that object's own space.
#pragma once

#include "world/drawable.h"

// Points are origin + t * direction.
typedef struct Ray {
    Vec3 origin, direction;
} Ray;

typedef struct Contact {
    double t;
    Vec3 normal; // of any length, facing the ray
} Contact;

// Each replaces `nearest` and returns true if the ray meets the object at a smaller t, from zero up.
bool intersect_shape(Ray ray, gn_shape shape, Contact *nearest);
bool intersect_mesh(Ray ray, const Mesh *mesh, Contact *nearest);

// Whether the ray touches the box at a t between zero and `limit`.
bool ray_touches_box(const Ray *ray, const Bounds *box, double limit);

// A ray caster that shares no code with the renderer. Embree only finds what a ray passes near; each hit is
// decided in double precision against the exact solid or triangle, with no offsets.
#pragma once

#include "stage/stage.h"

typedef struct Oracle Oracle;

// What a ray from the camera meets. Positions are relative to the camera.
typedef struct RayHit {
    const Prop *prop; // null on the sky
    uint32_t face;    // a part's face, or a mesh's triangle
    bool curved;      // on a sphere or a cylinder
    double depth;
    Vec3 point;
    Vec3 normal, smooth_normal; // unit vectors on the camera's side; they differ only on smooth meshes
    Vec3 to_eye;
} RayHit;

// Takes the stage as it is now. With `transparent`, the camera sees the transparent props and no others.
Oracle *oracle_create(bool transparent);
void oracle_destroy(Oracle *oracle);

// Looks through a position in the picture, measured in pixels from its top left corner.
RayHit oracle_look(const Oracle *oracle, double x, double y);
// Whether a caster lies within `reach` of the point along a unit vector. The prop `ignored` may be 0.
bool oracle_blocked(const Oracle *oracle, const RayHit *from, Vec3 direction, double reach, uint32_t ignored);
// A pixel's height in studs, at a depth.
double pixel_height(double depth);
// The vector from the point to a light.
Vec3 hit_to_light(const RayHit *hit, const gn_light *light);

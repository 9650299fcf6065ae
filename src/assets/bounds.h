// Boxes in double precision, and the box round a mesh in any pose.
#pragma once

#include "assets/mesh.h"

typedef struct Bounds {
    Vec3 low, high;
} Bounds;

#define BOUNDS_EMPTY ((Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static inline Vec3 bounds_middle(const Bounds *bounds) {
    return vec3_lerp(bounds->low, bounds->high, 0.5);
}

static inline double bounds_radius(const Bounds *bounds) {
    return vec3_length(vec3_sub(bounds->high, bounds->low)) / 2;
}

static inline bool bounds_contain(const Bounds *outer, const Bounds *inner) {
    return outer->low.x <= inner->low.x && outer->low.y <= inner->low.y && outer->low.z <= inner->low.z &&
           outer->high.x >= inner->high.x && outer->high.y >= inner->high.y && outer->high.z >= inner->high.z;
}

// The box round a mapped box.
Bounds bounds_of_box(const Affine *map, MeshBox box);

// The boxes are as a Mesh has them, and the values as a gn_pose does.
typedef struct PosedBoxes {
    MeshBox rest;
    uint32_t joint_count, morph_count; // zero for what the pose leaves alone
    const MeshBox *joint_bounds, *morph_bounds;
    const float (*joints)[3][4];
    const float *morph_weights;
} PosedBoxes;

// The box round the posed mesh, after `map`.
Bounds bounds_of_pose(const Affine *map, const PosedBoxes *posed);

// What gnomon ships with: the built-in materials and the stock character.
#pragma once

#include "assets/store.h"

// Names these in a new store, which computes each when it is first read:
//   materials  "Plastic", "Brick" and the rest
//   images     "Brick.Albedo", "Brick.Normal", "Brick.Orm" and so on; "Stud.Albedo", "Stud.Normal",
//              "Inlet.Albedo" and "Inlet.Normal", each one stud across; "StockFace", "StockShirt",
//              "StockPants"
//   meshes     BUILTIN_BODY, and each limb's `mesh`
bool builtin_register(Store *store, Error *error);

// The whole body at rest, in studs. Limb i is joint i and section i, so its joint matrix is the limb's
// transform from the root, times a move by -center.
#define BUILTIN_BODY "StockBody"

// Torso, Head, LeftArm, RightArm, LeftLeg, RightLeg.
enum { BUILTIN_LIMB_COUNT = 6 };

// The character stands on its root's origin and faces -Z. No frame of the stock rig is rotated.
typedef struct BuiltinLimb {
    const char *mesh; // the limb alone, about its own centre, in studs
    Vec3 size;
    Vec3 center; // at rest, from the root: the limb's own origin
    Vec3 joint;  // from the torso's centre; the torso's own is from the root
    Vec3 pivot;  // from the limb's centre
} BuiltinLimb;

extern const BuiltinLimb builtin_limbs[BUILTIN_LIMB_COUNT];

// What gnomon ships with: the built-in materials and the stock character. All of it is computed on request,
// the same every time, and every call is safe on any thread.
#pragma once

#include "assets/mesh.h"
#include "base/geometry.h"

// ---- Images ----

typedef struct BuiltinImage {
    uint32_t width, height;
    uint8_t *rgba; // top row first, straight alpha; the caller frees it
    bool srgb;
} BuiltinImage;

// The textures of one surface. The call that fills them leaves nothing to free if it fails.
typedef struct BuiltinMaps {
    BuiltinImage albedo, normal;
    BuiltinImage orm; // for the occlusion, roughness and metallic slots alike
} BuiltinMaps;

// ---- Materials ----

enum { BUILTIN_MATERIAL_COUNT = 21, BUILTIN_PLASTIC = 0 };

// `index` is below BUILTIN_MATERIAL_COUNT.
const char *builtin_material_name(uint32_t index);
// All but the textures.
gn_material_desc builtin_material_desc(uint32_t index);
// A map that the material does without has null `rgba`. Takes tens of milliseconds, on every core.
bool builtin_material_maps(uint32_t index, BuiltinMaps *maps, Error *error);

// One stud, or with `inlet` the socket that takes it, for the top or bottom slots of GN_MAPPING_STUD with
// studs_per_tile 1. There is no `orm`.
bool builtin_stud_maps(bool inlet, BuiltinMaps *maps, Error *error);

// ---- The stock character ----

// Torso, Head, LeftArm, RightArm, LeftLeg, RightLeg.
enum { BUILTIN_LIMB_COUNT = 6 };

// The character stands on its root's origin and faces -Z. No frame of the stock rig is rotated.
typedef struct BuiltinLimb {
    Vec3 size;
    Vec3 center; // at rest, from the root: the limb's own origin
    Vec3 joint;  // from the torso's centre; the torso's own is from the root
    Vec3 pivot;  // from the limb's centre
} BuiltinLimb;

extern const BuiltinLimb builtin_limbs[BUILTIN_LIMB_COUNT];

// The whole body at rest, in studs. Limb i is joint i and section i, so its joint matrix is the limb's
// transform from the root, times a move by -center. The caller destroys the mesh.
Mesh *builtin_body_mesh(Error *error);
// One limb about its own centre, in studs, with no skin.
Mesh *builtin_limb_mesh(uint32_t limb, Error *error);

typedef enum BuiltinClothing { BUILTIN_FACE, BUILTIN_SHIRT, BUILTIN_PANTS } BuiltinClothing;

// An albedo map for a `layered` material, clear where the skin shows.
bool builtin_clothing(BuiltinClothing which, BuiltinImage *image, Error *error);

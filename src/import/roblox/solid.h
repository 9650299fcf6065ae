// The shape that a Roblox part is drawn as.
#pragma once

#include "import/roblox/document.h"

typedef enum SolidSource {
    SOLID_PART,        // the part's own shape
    SOLID_MESH,        // one of Roblox's built-in meshes, which show no studs
    SOLID_MISSING_MESH // a box, in place of a mesh that lives online
} SolidSource;

typedef struct Solid {
    gn_shape shape;
    SolidSource source;
    Vec3 position, size;
    Quat rotation;
} Solid;

// An instance's frame, made a true rotation. False if it is not finite or lies out of any level's reach.
bool instance_frame(const Instance *instance, Vec3 *position, Quat *rotation);

// False for a part whose frame or size is out of range.
bool solid_of_part(const Document *document, const Instance *part, Solid *solid);

// A lattice girder that fills a box of this size about the origin. Zero on failure.
AssetId truss_mesh(Store *store, Vec3 size, Error *error);

// The renderer's copies of assets, shared by all that use them. Asset IDs come from content, so one copy
// serves every store. What nothing uses is kept for a while, in case it is wanted again.
#pragma once

#include "base/map.h"
#include "world/drawable.h"

typedef enum ResourceKind { RESOURCE_TEXTURE, RESOURCE_MESH, RESOURCE_MATERIAL } ResourceKind;

typedef struct Resource {
    ResourceKind kind;
    uint32_t users;
    uint64_t key;
    uint64_t handle;                // the id of a gn_texture, gn_mesh or gn_material
    size_t bytes;                   // roughly, on the device; a material counts its textures
    struct Resource *older, *newer; // among the idle
    size_t texture_count;
    struct Resource *textures[]; // a material's
} Resource;

// Start from zero but for `renderer`.
typedef struct Resources {
    gn_renderer *renderer;
    Map by_key;
    Resource *oldest_idle, *newest_idle;
    size_t idle_bytes;
} Resources;

// Each counts one more user. Null on failure.
Resource *resources_mesh(Resources *resources, Store *store, AssetId id, Error *error);
Resource *resources_material(Resources *resources, Store *store, const MaterialKey *wanted, Error *error);
// Counts one user fewer. Null is allowed.
void resources_release(Resources *resources, Resource *resource);

// Frees the longest idle until the rest take no more than `idle_bytes`.
void resources_trim(Resources *resources, size_t idle_bytes);
// Everything must have been released.
void resources_free(Resources *resources);

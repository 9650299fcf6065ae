// Ready-made entities.
#pragma once

#include "world/world.h"

typedef enum Prefab { PREFAB_PART, PREFAB_EMPTY, PREFAB_CAMERA, PREFAB_CHARACTER, PREFAB_COUNT } Prefab;

// Then null.
extern const char *const prefab_names[PREFAB_COUNT + 1];

Entity *prefab_spawn(World *world, Prefab prefab, Error *error);

// Makes one entity for the model, at the origin, with the model's nodes below it. Its settings are left to
// the caller. A failure leaves nothing behind.
Entity *model_spawn(World *world, AssetId id, Error *error);
// Gives `entity` the meshes of one node: on itself if there is one, and otherwise on a child each. Skins
// follow the bones of `root`, unless that is null.
bool model_add_meshes(World *world, Entity *entity, const Model *model, uint32_t node, const Entity *root,
                      Error *error);
// Gives the entity the camera's lens, but for its clipping planes.
bool model_set_projection(World *world, Entity *entity, const ModelCamera *camera, Error *error);

// Ready-made entities.
#pragma once

#include "world/world.h"

typedef enum Prefab { PREFAB_PART, PREFAB_EMPTY, PREFAB_CAMERA, PREFAB_CHARACTER, PREFAB_COUNT } Prefab;

Entity *prefab_spawn(World *world, Prefab prefab, Error *error);

// Makes one entity for the model, at the origin, with the model's nodes below it. Its stage is left to the
// caller. A failure leaves nothing behind.
Entity *model_spawn(World *world, AssetId model, Error *error);

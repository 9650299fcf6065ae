// The clips of spawned models. An Animator on the model's root plays them.
#pragma once

#include "world/world.h"

// The model that `root` was spawned from. Null if there is none.
const Model *entity_model(const World *world, const Entity *root);
// The entity that stands for one of that model's nodes. Null if it is gone.
Entity *entity_model_node(const World *world, const Entity *root, uint64_t node);

enum { CLIP_NUMBER_SIZE = 24 };

// A clip with no name goes by its number, from 1, which is written to `number`.
const char *clip_name(const Model *model, size_t clip, char number[CLIP_NUMBER_SIZE]);

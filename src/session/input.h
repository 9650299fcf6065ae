// What an input is, and how a model or a level becomes the whole scene.
#pragma once

#include <limits.h>

#include "world/world.h"

// The folder that the input's relative paths start from: itself, or the one that holds it.
void input_folder(const char *input, char folder[PATH_MAX]);
// Whether it is a model or a level, and not a place. Fails if it cannot be opened.
bool input_is_model(const char *input, bool *is_model, Error *error);
// Spawns the model, under its own sun if it has one.
bool input_spawn_model(World *world, AssetId model, Error *error);

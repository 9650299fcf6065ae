// Roblox places and models, binary or XML. Their scripts are never read, let alone run.
#pragma once

#include "import/import.h"

bool roblox_recognize(const uint8_t *data, size_t size);
// Adds what is in a place's Workspace, or all of a model, to the empty `model`. What cannot be drawn is
// counted in one warning.
bool roblox_import(const Import *import, const uint8_t *data, size_t size, Model *model, Error *error);

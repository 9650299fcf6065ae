#pragma once

#include "stage/stage.h"

// Puts the meshes of a glTF file on the stage, all opaque, as they are `seconds` into `clip`, which may be
// null.
void add_model(const char *path, const char *clip, double seconds);

// glTF 2.0 files, as JSON or as GLB.
#pragma once

#include "import/import.h"

typedef enum GltfScope { GLTF_EVERYTHING, GLTF_NO_MATERIALS } GltfScope;

bool gltf_recognize(const uint8_t *data, size_t size);
// Adds the file's default scene to the empty `model`, and its meshes, images and materials to the store.
bool gltf_import(const Import *import, const uint8_t *data, size_t size, GltfScope scope, Model *model,
                 Error *error);

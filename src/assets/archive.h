// One description of an asset's bytes serves to hash them, to write them and to read them back.
// Numbers are little-endian. After a fault every call does nothing, so a caller checks once, at the end.
#pragma once

#include <sodium.h>

#include "assets/asset.h"

// Set one of `hash`, `output` and `input`.
typedef struct Archive {
    crypto_generichash_state *hash;
    Bytes *output;
    const uint8_t *input;
    size_t input_left;
    bool failed;
    Error *error;
} Archive;

void archive_bytes(Archive *archive, void *data, size_t size);
#define archive_value(archive, value) archive_bytes(archive, &(value), sizeof(value))

// Each kind's layout. Reading starts from a zeroed object, and checks it.
void archive_mesh(Archive *archive, Mesh *mesh);
void archive_material(Archive *archive, Material *material);
void archive_model(Archive *archive, Model *model);

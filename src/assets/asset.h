// An asset on its way to a store. Making one is the slow part of loading, and is safe on any thread.
#pragma once

#include "assets/image.h"
#include "assets/material.h"
#include "assets/mesh.h"
#include "assets/model.h"

typedef Array(AssetId) AssetIds;

// The zero value is no asset, which is also what a failed call leaves.
typedef struct Asset {
    AssetId id;
    AssetKind kind;
    void *object; // an Image, Mesh, Material or Model
    Bytes file;   // an image as it was encoded
} Asset;

// "image", "mesh", "material" or "model".
const char *asset_kind_name(AssetKind kind);
// The ID of the asset that has these bytes.
AssetId asset_id_of_bytes(const void *data, size_t size);

bool asset_from_image_file(Asset *asset, const uint8_t *data, size_t size, Error *error);
bool asset_from_pixels(Asset *asset, const uint8_t *rgba, uint32_t width, uint32_t height, Error *error);
bool asset_from_mesh(Asset *asset, const gn_mesh_desc *desc, Error *error);
bool asset_from_material(Asset *asset, const Material *material, Error *error);
// Takes the model's arrays and leaves it empty, even on failure.
bool asset_from_model(Asset *asset, Model *model, Error *error);
// Reads untrusted bytes, if they hash to `id`.
bool asset_from_bytes(Asset *asset, AssetId id, const uint8_t *data, size_t size, Error *error);
bool asset_to_bytes(const Asset *asset, Bytes *bytes, Error *error);
void asset_free(Asset *asset);

// Calls `visit` with each ID that the asset refers to and the kind that it must be, until one call is false.
bool asset_each_reference(const Asset *asset, bool (*visit)(void *context, AssetId id, AssetKind kind),
                          void *context);

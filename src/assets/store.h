// Holds a world's images, meshes, materials and models, each once, under IDs made from their content.
// Use a store from one thread at a time. Stores share nothing, and agree on every ID.
// An asset lives, unchanged and at one address, as long as its store, unless it is transient: to reload, make
// a new store.
#pragma once

#include "assets/asset.h"
#include "base/map.h"

typedef struct Store Store;

// A new store already names the built-in assets, and makes each when it is first read.
Store *store_create(Error *error);
void store_destroy(Store *store);

// ---- Adding. Each returns zero on failure. What an asset refers to must be in the store already. ----

// Decodes and keeps a PNG, JPEG, WebP or Radiance HDR file.
AssetId store_add_image_file(Store *store, const uint8_t *data, size_t size, Error *error);
AssetId store_add_mesh(Store *store, const gn_mesh_desc *desc, Error *error);
AssetId store_add_material(Store *store, const Material *material, Error *error);
// Takes the model's arrays and leaves it empty, even on failure.
AssetId store_add_model(Store *store, Model *model, Error *error);
// Takes over an asset that was made on any thread, even on failure.
AssetId store_add(Store *store, Asset *asset, Error *error);

// ---- Transient materials, which are freed when nothing holds them. A name holds what it stands for. ----

// As store_add, and the caller holds the result. One that store_add takes too, before or after, stays for
// good.
AssetId store_add_transient(Store *store, Asset *material, Error *error);
// These two ignore any other ID.
void store_hold(Store *store, AssetId id);
void store_release(Store *store, AssetId id);
// Its keys are their IDs.
const Map *store_transients(const Store *store);

static inline bool store_is_transient(const Store *store, AssetId id) {
    return map_find(store_transients(store), id);
}

// ---- Reading ----

// ASSET_NONE if the store lacks `id`. It never makes a built-in asset.
AssetKind store_kind(const Store *store, AssetId id);

// Each fails if `id` is missing or of another kind.
const Image *store_image(Store *store, AssetId id, Error *error);
const Mesh *store_mesh(Store *store, AssetId id, Error *error);
const Material *store_material(Store *store, AssetId id, Error *error);
const Model *store_model(Store *store, AssetId id, Error *error);

// ---- Names ----

typedef struct StoreName {
    char *name;
    AssetId id;
} StoreName;

// Makes `name` stand for `id`, in place of whatever it stood for.
bool store_set_name(Store *store, const char *name, AssetId id, Error *error);
// The asset with this name, or with this ID in decimal. Zero if there is none.
AssetId store_find(const Store *store, const char *name);
// The first name that stands for `id`, or null.
const char *store_name_of(const Store *store, AssetId id);
// All the names, oldest first, until the next is set.
const StoreName *store_names(const Store *store, size_t *count);

// ---- Sending ----

// Each lasting asset in the order that they were added, and so after those that it refers to. Zero past the
// last.
AssetId store_id_at(const Store *store, size_t index);
// Whether every store has this asset from the start, so that it is never sent.
bool store_is_builtin(const Store *store, AssetId id);
// Fills `bytes`, which the caller frees, with an asset that is not built in. They include its kind.
bool store_serialize(const Store *store, AssetId id, Bytes *bytes, Error *error);

// ---- Built-in assets ----

// Makes a promised asset and passes it to store_fulfil, along with any others that the same work yields.
typedef bool AssetMaker(Store *store, const void *argument, Error *error);

// The ID of the asset promised under `key`, which starts with a letter.
AssetId asset_id_of_key(const char *key);
// Adds an image or mesh that `make` will produce when it is first read. `argument` must outlive the store.
AssetId store_promise(Store *store, AssetKind kind, const char *key, AssetMaker *make, const void *argument,
                      Error *error);
// Takes over the Image or Mesh promised as `id`.
void store_fulfil(Store *store, AssetId id, void *object);

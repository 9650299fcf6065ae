#include "assets/store.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "assets/builtin/builtin.h"

typedef struct Entry {
    Asset asset; // with no object until a promise is kept
    AssetMaker *make;
    const void *argument;
    size_t holds; // on a transient one
} Entry;

struct Store {
    Array(Entry) entries;
    size_t builtin_count; // they come first
    Map entry_of_id;
    Map transients; // each has an Entry of its own
    Array(StoreName) names;
    Map name_of_hash;
};

static Entry *find_transient(const Store *store, AssetId id) {
    const MapEntry *found = map_find(&store->transients, id);
    return found ? found->pointer : NULL;
}

static Entry *find_entry(const Store *store, AssetId id) {
    const MapEntry *found = map_find(&store->entry_of_id, id);
    return found ? &store->entries.items[found->value] : find_transient(store, id);
}

static void free_transient(Entry *entry) {
    asset_free(&entry->asset);
    free(entry);
}

static void remove_transient(Store *store, AssetId id) {
    Entry *entry = find_transient(store, id);
    if (entry)
        free_transient(entry);
    map_remove(&store->transients, id);
}

// ASSET_NONE asks for any kind.
static Entry *require_entry(const Store *store, AssetId id, AssetKind kind, Error *error) {
    Entry *entry = find_entry(store, id);
    if (entry && (kind == ASSET_NONE || entry->asset.kind == kind))
        return entry;
    error_format(error, GN_ERROR_INPUT, "there is no %s with the ID %" PRIu64, asset_kind_name(kind), id);
    return NULL;
}

static bool insert_entry(Store *store, Entry entry, Error *error) {
    MapEntry *slot = array_reserve(&store->entries, store->entries.count + 1)
                         ? map_insert(&store->entry_of_id, entry.asset.id)
                         : NULL;
    if (!slot)
        return error_memory(error);
    slot->value = store->entries.count;
    store->entries.items[store->entries.count++] = entry;
    remove_transient(store, entry.asset.id);
    return true;
}

static bool insert_transient(Store *store, Entry entry, Error *error) {
    Entry *copy = malloc(sizeof *copy);
    MapEntry *slot = copy ? map_insert(&store->transients, entry.asset.id) : NULL;
    if (!slot) {
        free(copy);
        return error_memory(error);
    }
    *copy = entry;
    slot->pointer = copy;
    return true;
}

Store *store_create(Error *error) {
    Store *store = calloc(1, sizeof *store);
    if (store ? builtin_register(store, error) : error_memory(error)) {
        store->builtin_count = store->entries.count;
        return store;
    }
    store_destroy(store);
    return NULL;
}

void store_destroy(Store *store) {
    if (!store)
        return;
    array_each (entry, &store->entries)
        asset_free(&entry->asset);
    map_each (transient, &store->transients)
        free_transient(transient->pointer);
    map_free(&store->transients);
    array_each (name, &store->names)
        free(name->name);
    array_free(&store->entries);
    array_free(&store->names);
    map_free(&store->entry_of_id);
    map_free(&store->name_of_hash);
    free(store);
}

// ---- Adding ----

typedef struct Lookup {
    Store *store;
    Error *error;
} Lookup;

static bool reference_exists(void *context, AssetId id, AssetKind kind) {
    const Lookup *lookup = context;
    return require_entry(lookup->store, id, kind, lookup->error);
}

static AssetId add(Store *store, Asset *asset, bool transient, Error *error) {
    const AssetId id = asset->id;
    const bool known = find_entry(store, id) && (transient || !find_transient(store, id));
    const bool added = !known && asset_each_reference(asset, reference_exists, &(Lookup){store, error}) &&
                       (transient ? insert_transient : insert_entry)(store, (Entry){*asset}, error);
    if (!added)
        asset_free(asset);
    *asset = (Asset){0};
    return known || added ? id : 0;
}

AssetId store_add(Store *store, Asset *asset, Error *error) {
    return add(store, asset, false, error);
}

AssetId store_add_image_file(Store *store, const uint8_t *data, size_t size, Error *error) {
    Asset asset;
    return asset_from_image_file(&asset, data, size, error) ? store_add(store, &asset, error) : 0;
}

AssetId store_add_mesh(Store *store, const gn_mesh_desc *desc, Error *error) {
    Asset asset;
    return asset_from_mesh(&asset, desc, error) ? store_add(store, &asset, error) : 0;
}

AssetId store_add_material(Store *store, const Material *material, Error *error) {
    Asset asset;
    return asset_from_material(&asset, material, error) ? store_add(store, &asset, error) : 0;
}

AssetId store_add_model(Store *store, Model *model, Error *error) {
    Asset asset;
    return asset_from_model(&asset, model, error) ? store_add(store, &asset, error) : 0;
}

// No asset's bytes start with a letter, so these IDs are nothing else's.
AssetId asset_id_of_key(const char *key) {
    return asset_id_of_bytes(key, strlen(key));
}

AssetId store_promise(Store *store, AssetKind kind, const char *key, AssetMaker *make, const void *argument,
                      Error *error) {
    const AssetId id = asset_id_of_key(key);
    return insert_entry(store, (Entry){{id, kind}, make, argument}, error) ? id : 0;
}

void store_fulfil(Store *store, AssetId id, void *object) {
    Asset *asset = &find_entry(store, id)->asset;
    if (asset->object)
        asset_free(&(Asset){.kind = asset->kind, .object = object});
    else
        asset->object = object;
}

// ---- Transient materials ----

AssetId store_add_transient(Store *store, Asset *material, Error *error) {
    const AssetId id = add(store, material, true, error);
    store_hold(store, id);
    return id;
}

void store_hold(Store *store, AssetId id) {
    Entry *entry = find_transient(store, id);
    if (entry)
        entry->holds++;
}

void store_release(Store *store, AssetId id) {
    Entry *entry = find_transient(store, id);
    if (entry && --entry->holds == 0)
        remove_transient(store, id);
}

const Map *store_transients(const Store *store) {
    return &store->transients;
}

// ---- Reading ----

AssetKind store_kind(const Store *store, AssetId id) {
    const Entry *entry = find_entry(store, id);
    return entry ? entry->asset.kind : ASSET_NONE;
}

static const void *object_of(Store *store, AssetId id, AssetKind kind, Error *error) {
    const Entry *entry = require_entry(store, id, kind, error);
    return entry && (entry->asset.object || entry->make(store, entry->argument, error)) ? entry->asset.object
                                                                                        : NULL;
}

const Image *store_image(Store *store, AssetId id, Error *error) {
    return object_of(store, id, ASSET_IMAGE, error);
}

const Mesh *store_mesh(Store *store, AssetId id, Error *error) {
    return object_of(store, id, ASSET_MESH, error);
}

const Material *store_material(Store *store, AssetId id, Error *error) {
    return object_of(store, id, ASSET_MATERIAL, error);
}

const Model *store_model(Store *store, AssetId id, Error *error) {
    return object_of(store, id, ASSET_MODEL, error);
}

// ---- Names ----

// Gives the key under which `name` is filed, or else would be: names whose hashes collide try the next seed.
static StoreName *find_name(const Store *store, const char *name, uint64_t *key) {
    for (uint64_t seed = 0;; seed++) {
        *key = hash_bytes(name, strlen(name), seed);
        const MapEntry *found = map_find(&store->name_of_hash, *key);
        if (!found || strcmp(store->names.items[found->value].name, name) == 0)
            return found ? &store->names.items[found->value] : NULL;
    }
}

bool store_set_name(Store *store, const char *name, AssetId id, Error *error) {
    uint64_t key;
    StoreName *known = find_name(store, name, &key);
    if (known) {
        store_hold(store, id);
        store_release(store, known->id);
        known->id = id;
        return true;
    }
    char *copy = strdup(name);
    MapEntry *slot = copy && array_reserve(&store->names, store->names.count + 1)
                         ? map_insert(&store->name_of_hash, key)
                         : NULL;
    if (!slot) {
        free(copy);
        return error_memory(error);
    }
    slot->value = store->names.count;
    store->names.items[store->names.count++] = (StoreName){copy, id};
    store_hold(store, id);
    return true;
}

AssetId store_find(const Store *store, const char *name) {
    uint64_t key;
    const StoreName *known = find_name(store, name, &key);
    if (known)
        return known->id;
    errno = 0;
    const AssetId id = name[strspn(name, "0123456789")] ? 0 : strtoull(name, NULL, 10);
    return errno == 0 && find_entry(store, id) ? id : 0;
}

const char *store_name_of(const Store *store, AssetId id) {
    array_each (name, &store->names)
        if (name->id == id)
            return name->name;
    return NULL;
}

const StoreName *store_names(const Store *store, size_t *count) {
    *count = store->names.count;
    return store->names.items;
}

// ---- Sending ----

AssetId store_id_at(const Store *store, size_t index) {
    return index < store->entries.count ? store->entries.items[index].asset.id : 0;
}

bool store_is_builtin(const Store *store, AssetId id) {
    const MapEntry *found = map_find(&store->entry_of_id, id);
    return found && found->value < store->builtin_count;
}

bool store_serialize(const Store *store, AssetId id, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    const Entry *entry = require_entry(store, id, ASSET_NONE, error);
    if (entry && entry->make)
        return error_set(error, GN_ERROR_USAGE, "asset %" PRIu64 " is built in, and has no bytes", id);
    return entry && asset_to_bytes(&entry->asset, bytes, error);
}

#include "net/assets/materials.h"

static void write_material(const Store *store, AssetId id, Writer *writer) {
    Bytes bytes = {0};
    writer->failed |= store_is_transient(store, id) && !store_serialize(store, id, &bytes, NULL);
    write_bytes(writer, &id, sizeof id);
    write_block(writer, bytes.items, bytes.count);
    array_free(&bytes);
}

void materials_write_changes(const Store *store, Map *told, Writer *writer) {
    map_each (entry, told) {
        while (entry->key && !store_is_transient(store, entry->key)) { // a removal may move another here
            write_material(store, entry->key, writer);
            map_remove(told, entry->key);
        }
    }
    if (told->count == store_transients(store)->count)
        return;
    map_each (entry, store_transients(store)) {
        if (map_find(told, entry->key))
            continue;
        write_material(store, entry->key, writer);
        writer->failed |= !map_insert(told, entry->key);
    }
}

void materials_write_all(const Store *store, Writer *writer) {
    map_each (entry, store_transients(store))
        write_material(store, entry->key, writer);
}

bool materials_apply(Store *store, Reader body, Error *error) {
    while (read_more(&body)) {
        AssetId id;
        read_bytes(&body, &id, sizeof id);
        const Reader bytes = read_block(&body);
        Asset asset;
        if (!bytes.left)
            store_release(store, id);
        else if (read_expect(&body, bytes.at[0] == ASSET_MATERIAL) &&
                 !(asset_from_bytes(&asset, id, bytes.at, bytes.left, error) &&
                   store_add_transient(store, &asset, error)))
            return error_within(error, "the server sent a bad material");
    }
    return message_check(&body, error);
}

#include "assets/builtin/register.h"

#include "assets/builtin/builtin.h"

AssetId builtin_promise(Store *store, AssetKind kind, const char *name, AssetMaker *make,
                        const void *argument, Error *error) {
    const AssetId id = store_promise(store, kind, name, make, argument, error);
    return id && store_set_name(store, name, id, error) ? id : 0;
}

bool builtin_register(Store *store, Error *error) {
    return materials_register(store, error) && clothing_register(store, error) && body_register(store, error);
}

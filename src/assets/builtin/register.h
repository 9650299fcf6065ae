// How each kind of built-in asset enters a store.
#pragma once

#include "assets/store.h"

// store_promise, with the key as the asset's name too.
AssetId builtin_promise(Store *store, AssetKind kind, const char *name, AssetMaker *make,
                        const void *argument, Error *error);

bool materials_register(Store *store, Error *error);
bool clothing_register(Store *store, Error *error);
bool body_register(Store *store, Error *error);

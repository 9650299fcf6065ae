// Materials that scripts define come and go, so they travel in order with the updates, and not by the
// catalog. A MATERIALS message is a run of IDs. Each is followed by the material's bytes, or by none once it
// is gone.
#pragma once

#include "assets/store.h"
#include "net/protocol.h"

// Appends how the store's transient materials differ from those that are `told`, which it brings up to date.
void materials_write_changes(const Store *store, Map *told, Writer *writer);
void materials_write_all(const Store *store, Writer *writer);

// Applies untrusted bytes. The store holds each material for as long as the server has it.
bool materials_apply(Store *store, Reader body, Error *error);

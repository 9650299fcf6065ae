// The rules of replication, and replication within one process, so that client scripts fare alike with and
// without a network. What the client has destroyed stays so, and a field that it has written keeps that value
// until the server writes it.
#pragma once

#include "world/watch.h"

// Each applies one of the server's changes to a client's world. Of one batch, make all the calls of one kind
// before any of the next, in this order.

// What has a new parent leaves the old one first, so that it is not destroyed with it, and no cycle forms.
void mirror_leave_parent(World *client, EntityId id, EntityId new_parent);
void mirror_destroy(World *client, EntityId id);
bool mirror_create(World *client, EntityId id, Error *error);
// These two count as one kind. `copy` is null if the client has destroyed it.
bool mirror_components(World *client, Entity *copy, ComponentSet added, ComponentSet removed, Error *error);
bool mirror_field(World *client, Entity *copy, Field field, Value value, Error *error);

// The fields that a server sends.
FieldSet replicated_fields(void);

// Copies into `client` what `watcher`, a WATCH_WRITES watcher of the server's world, has seen since the last
// call. The two worlds share a store.
bool world_mirror(Watcher *watcher, World *client, Error *error);

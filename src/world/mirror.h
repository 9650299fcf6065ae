// Replication within one process, so that client scripts follow the same rules with and without a network.
#pragma once

#include "world/watch.h"

// Copies into `client` what `watcher`, a WATCH_WRITES watcher of the server's world, has seen since the last
// call. The two worlds share a store.
bool world_mirror(Watcher *watcher, World *client, Error *error);

// A session's link to the server whose world it shows.
#pragma once

#include "script/script.h"

typedef struct Connection Connection;

typedef struct ConnectionDesc {
    const char *address;  // HOST:PORT
    const char *key_file; // may be null
    World *world;         // a new one, which must outlive the connection
    Sources *sources;     // gets the place's client scripts
    const Log *log;       // hears how the join goes
} ConnectionDesc;

// Returns once the world and all its assets are here. The caller closes the result.
Connection *connection_open(const ConnectionDesc *desc, Error *error);
// Null is allowed.
void connection_close(Connection *connection);
PlayerId connection_player(const Connection *connection);
// Whether a call has failed in a way that no later one can mend. Null is allowed.
bool connection_is_lost(const Connection *connection);

// Sleeps until `period` after the last call.
void connection_await_beat(Connection *connection, double period);
// Advances the world by one tick, and hands the messages that are due to `receive`.
bool connection_tick(Connection *connection, bool (*receive)(void *, const uint8_t *, size_t, Error *),
                     void *context, Error *error);
// Queues a message for the server's scripts, until connection_flush.
void connection_send(Connection *connection, const uint8_t *data, size_t size);
void connection_flush(Connection *connection);
// Has the server load a file into the world's store. Zero on failure.
AssetId connection_load(Connection *connection, AssetKind kind, const char *path, Error *error);

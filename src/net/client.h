// Joins a server, and keeps a world up with the server's. Once a call has failed, all others do.
#pragma once

#include "net/replica.h"

typedef struct Client Client;

typedef struct JoinProgress {
    size_t assets_done, asset_count;
    size_t assets_downloaded; // the others were in the cache
    uint64_t bytes;           // received
    bool joined;
} JoinProgress;

typedef struct ClientDesc {
    Address address;
    SharedKey key;
    World *world;         // a new one, which must outlive the client
    uint64_t cache_bytes; // zero keeps nothing on disk
} ClientDesc;

// Starts to connect.
Client *client_create(const ClientDesc *desc, Error *error);
// Null is allowed.
void client_destroy(Client *client);

// Works on the join, waiting up to `seconds` for the server. Call it until it fails or has `joined`.
bool client_join(Client *client, double seconds, JoinProgress *progress, Error *error);
// What the server's welcome held.
uint32_t client_player(const Client *client);
Reader client_greeting(const Client *client);

// Advances the world by one tick, and hands over the messages that are due. It never waits.
bool client_tick(Client *client, MessageHandler *handle, void *context, Error *error);
// Queues a message for the server's scripts, until client_flush.
void client_send(Client *client, const uint8_t *data, size_t size);
void client_flush(Client *client);
// Asks the server to load a file, and waits until the store has it. `*id` is zero if the server would not.
bool client_load(Client *client, AssetKind kind, const char *path, AssetId *id, Error *error);

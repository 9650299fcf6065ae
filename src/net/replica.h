// A client's side of the protocol, with no socket: the server's messages in, a world and requests out.
// After any call has failed, only replica_free may follow.
#pragma once

#include "net/assets/fetch.h"
#include "net/delta/motion.h"
#include "net/queue.h"

// Takes a message from the server's scripts.
typedef bool MessageHandler(void *context, const uint8_t *data, size_t size, Error *error);

// A message that waits for its turn, and for the assets that were offered before it.
typedef struct Pending {
    Bytes message;
    size_t assets;
} Pending;

// Set `world` and what Fetch asks for, and leave the rest zero.
typedef struct Replica {
    World *world;
    Fetch fetch;

    uint32_t player; // zero until the server's welcome
    Bytes greeting;
    bool offered, ready, joined;
    bool answered; // a LOAD, with `loaded`
    AssetId loaded;

    Queue(Pending) pending;
    size_t pending_bytes, pending_updates;
    ShownTracks tracks;
    double phase; // how much of the last update's motion has been shown
    Bytes last_update;
    bool repeating;
} Replica;

// Takes an untrusted message, and frees it.
bool replica_take(Replica *replica, Bytes *message, Error *error);
// Stores the assets that have arrived and, for a client that is joining, the world.
bool replica_work(Replica *replica, Error *error);
// Gives the next message for the server, which is null if memory ran out. False if there is none.
bool replica_request(Replica *replica, SharedMessage **request);
// Plays one tick's worth of what has arrived.
bool replica_tick(Replica *replica, MessageHandler *handle, void *context, Error *error);
void replica_free(Replica *replica);

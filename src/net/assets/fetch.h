// Fills a client's store with the assets of the server's catalog: from the disk cache, or else by asking.
#pragma once

#include "assets/store.h"
#include "net/assets/cache.h"
#include "net/protocol.h"

typedef struct Wanted {
    AssetId id;
    bool stored;   // the store had it already
    Bytes message; // from the server, until it is decoded
    Asset asset;   // decoded, until those before it are in the store
} Wanted;

// Set `store` and `cache`, and leave the rest zero.
typedef struct Fetch {
    Store *store;
    Cache cache;
    Array(Wanted) catalog;
    size_t done;       // the store has all before this place
    size_t asked;      // all before this one are here or have been asked for
    size_t next;       // none before this one is still to arrive
    size_t decoded;    // none before this one waits to be decoded
    size_t downloaded; // how many came from the server
} Fetch;

// Takes the body of a CATALOG message.
bool fetch_offer(Fetch *fetch, Reader body, Error *error);
// Appends to the body of a WANT message, as much as fits. False if there is nothing to ask for.
bool fetch_ask(Fetch *fetch, Writer *want);
// Takes an ASSET message, leaving it empty.
bool fetch_receive(Fetch *fetch, Bytes *message, Error *error);
// Verifies and decodes what has arrived, on every core, and adds it to the cache and the store.
bool fetch_settle(Fetch *fetch, Error *error);
void fetch_free(Fetch *fetch);

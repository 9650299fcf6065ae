// What a server has told its clients of its store: every asset that is not built in or transient, and all
// names.
#pragma once

#include "assets/store.h"
#include "net/protocol.h"

typedef struct Offer {
    AssetId id;
    SharedMessage *message; // while it is being sent, so that clients who join together share one copy
} Offer;

// Set `store`, and leave the rest zero.
typedef struct Catalog {
    const Store *store;
    size_t seen; // of the store's assets
    Array(Offer) offers;
    AssetIds named;           // what each of the store's names stood for
    Array(size_t) in_transit; // offers that have a message
} Catalog;

// Takes in what the store has gained, and appends that to the bodies of a CATALOG and a NAMES message.
void catalog_refresh(Catalog *catalog, Writer *offers, Writer *names);
// Appends all of it. Call it straight after catalog_refresh.
void catalog_describe(const Catalog *catalog, Writer *offers, Writer *names);
// The ASSET message for an offer, which the catalog holds until catalog_tidy. Null if memory ran out.
SharedMessage *catalog_asset(Catalog *catalog, size_t place);
// Frees the messages that no connection holds.
void catalog_tidy(Catalog *catalog);
void catalog_free(Catalog *catalog);

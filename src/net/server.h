// Shares a world and its store with clients. Nothing here waits for the network, or for any one client.
#pragma once

#include "net/protocol.h"
#include "world/world.h"

typedef struct Server Server;

// A player whose updates have waited this long to be sent is dropped.
enum { SERVER_MAX_LAG_SECONDS = 60 };

// Players count from 1, and no number is used twice. Any function may be null, and may call server_send.
typedef struct ServerHost {
    void *context;
    // The client has the assets. It gets the world as it is after this call.
    void (*joined)(void *context, uint32_t player, Address address);
    void (*left)(void *context, uint32_t player, DisconnectReason reason);
    // The bytes are not to be trusted, nor is the path below.
    void (*received)(void *context, uint32_t player, const uint8_t *data, size_t size);
    // Loads a file into the store for a client script. Zero refuses.
    AssetId (*load)(void *context, AssetKind kind, const char *path);
} ServerHost;

typedef struct ServerDesc {
    Address address;
    SharedKey key;
    World *world;   // must outlive the server
    Bytes greeting; // for each client, before anything else; it is copied
    ServerHost host;
} ServerDesc;

Server *server_create(const ServerDesc *desc, Error *error);
// Tells the clients, and not the host. Null is allowed.
void server_destroy(Server *server);
const Link *server_link(const Server *server);

// Call these before and after each tick. The first calls the host; the second sends every TICKS_PER_UPDATE.
void server_receive(Server *server);
bool server_publish(Server *server, Error *error);

// Queues a message for a player's scripts, or with zero for all players'. It follows the next update, so the
// entities that it names are there. A player who has left is no error.
bool server_send(Server *server, uint32_t player, const uint8_t *data, size_t size, Error *error);

// Encrypted connections over UDP that carry messages reliably and in order.
// A link has a thread of its own, so connections stay alive however long its user is busy, and no call
// waits on the network. Make these calls from one thread at a time.
#pragma once

#include "net/link/address.h"
#include "net/link/probe.h"
#include "net/link/shared_message.h"

typedef struct Link Link;

// Names one connection, and never a later one.
typedef uint64_t PeerId;

enum {
    LINK_MAX_PEERS = 256,
    LINK_MAX_ADDRESSES = 32,  // of its own, through which a server on 0.0.0.0 has clients at one time
    LINK_TIMEOUT_SECONDS = 8, // to connect, and of silence after that
    // A server's messages hold a whole world or a whole asset, and a client's only input and requests.
    LINK_MAX_SERVER_MESSAGE = (1 << 30) + (1 << 16),
    LINK_MAX_CLIENT_MESSAGE = 1 << 15,
    // What one client may send in a second: 30 messages a tick. It may save up LINK_BURST_SECONDS of that.
    LINK_MESSAGE_RATE = 1800,
    LINK_BYTE_RATE = 1 << 20,
    LINK_BURST_SECONDS = 4,
};

// Why a connection ended. The side that ends it tells the other.
typedef enum DisconnectReason {
    DISCONNECT_NONE,
    DISCONNECT_QUIT,
    DISCONNECT_SILENT,
    DISCONNECT_REFUSED,
    DISCONNECT_FORGED,
    DISCONNECT_MALFORMED,
    DISCONNECT_OVERSIZED,
    DISCONNECT_FLOOD,
    DISCONNECT_SLOW,
    DISCONNECT_MEMORY,
    DISCONNECT_COUNT
} DisconnectReason;

typedef enum LinkEventKind { LINK_OPENED, LINK_MESSAGE, LINK_ENDED } LinkEventKind;

// A server hears of a connection only once the client has proved that it has the key.
typedef struct LinkEvent {
    LinkEventKind kind;
    PeerId peer;
    Address address;
    Bytes message; // the receiver frees it
    DisconnectReason reason;
} LinkEvent;

typedef struct LinkDesc {
    Address address;
    SharedKey key;
    Version version;
} LinkDesc;

typedef struct LinkTotals {
    uint64_t sent, received; // bytes in UDP datagrams
    uint64_t delivered;      // bytes of messages, whole or not
    double seconds;          // of CPU time on the link's thread
} LinkTotals;

// Port zero takes a free one. Any host but 127.0.0.1 needs a key.
Link *link_listen(const LinkDesc *desc, Error *error);
// Starts to connect. LINK_OPENED or LINK_ENDED follows.
Link *link_connect(const LinkDesc *desc, Error *error);
// Sends what the connections have room for, and ends them with DISCONNECT_QUIT. Null is allowed.
void link_destroy(Link *link);

// The server's.
Address link_address(const Link *link);
LinkTotals link_totals(const Link *link);

// Queues a message, and takes a reference to it. A null one, or running out of memory, ends the connection.
void link_send(Link *link, PeerId peer, SharedMessage *message);
// Ends a connection at once. LINK_ENDED follows.
void link_end(Link *link, PeerId peer, DisconnectReason reason);
// Starts on what has been queued.
void link_flush(Link *link);
// Bytes that are queued for the peer and not yet on their way.
size_t link_backlog(const Link *link, PeerId peer);

// Takes the next event, waiting up to `seconds` for one.
bool link_receive(Link *link, double seconds, LinkEvent *event);

// "it stopped answering", and so on.
const char *disconnect_reason_text(DisconnectReason reason);
// Fills `error` with why a client's connection ended.
void link_explain(const Link *link, DisconnectReason reason, Error *error);

// What a server and a client say to each other. Each message is its kind, in one byte, and then a body.
//
// A join: WELCOME and CATALOG; WANT and ASSET until the client has them all; READY; WORLD. Assets come first
// so that no updates pile up behind a long download. From then on UPDATE carries what changed.
#pragma once

#include "net/link/link.h"
#include "net/wire.h"

enum {
    PROTOCOL_VERSION = 2,
    TICKS_PER_UPDATE = 2,
    PROTOCOL_MAX_ASSETS = 1 << 20,
};

typedef enum MessageKind {
    MESSAGE_SCRIPT = 1, // either way: bytes for the other side's scripts

    // From the server.
    MESSAGE_WELCOME,   // the player's number, then the host's greeting
    MESSAGE_CATALOG,   // the IDs of further assets, each after those that it refers to
    MESSAGE_NAMES,     // pairs of a name and an asset's ID
    MESSAGE_ASSET,     // the bytes of the next asset that was wanted
    MESSAGE_WORLD,     // all of it: see delta.h
    MESSAGE_UPDATE,    // what changed
    MESSAGE_REPEAT,    // the last update goes on happening, until the next
    MESSAGE_LOADED,    // answers LOAD with an asset's ID, or zero
    MESSAGE_MATERIALS, // defined materials, which are not in the catalog: see materials.h

    // From a client.
    MESSAGE_WANT,  // rising places in the catalog
    MESSAGE_READY, // for the world
    MESSAGE_LOAD,  // a kind of asset and a path, for a client script

    MESSAGE_PACKED = 0x80, // added to a server's kind: the body is a Zstandard frame
} MessageKind;

// Covers the component and material tables and the built-in assets too, since messages refer to them.
Version protocol_version(void);

Writer message_start(MessageKind kind);
// Both take the writer's bytes, and are null if memory ran out. The second compresses, where that pays.
SharedMessage *message_finish(Writer *writer);
SharedMessage *message_pack(Writer *writer);
// Undoes message_pack, in place.
bool message_unpack(Bytes *message, Error *error);

// A message of a kind and these bytes.
SharedMessage *message_create(MessageKind kind, const void *data, size_t size);
// Sends a message and lets go of it.
void message_post(Link *link, PeerId peer, SharedMessage *message);

// Zero for an empty message.
static inline MessageKind message_kind(const Bytes *message) {
    return message->count ? message->items[0] : 0;
}

static inline Reader message_body(const Bytes *message) {
    return message->count ? (Reader){message->items + 1, message->count - 1} : (Reader){.failed = true};
}

// Fails unless all of the body was read, and made sense.
bool message_check(const Reader *body, Error *error);
#define error_malformed(error) error_input(error, "the server sent a malformed message")

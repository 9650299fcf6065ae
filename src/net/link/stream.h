// One connection's messages, as a stream of bytes cut into sealed records, each a reliable ENet packet.
#pragma once

#include <enet/enet.h>

#include "net/link/cipher.h"
#include "net/link/link.h"
#include "net/queue.h"

enum {
    STREAM_RECORD_BYTES = 1 << 14,
    // Records from the oldest that is unacknowledged. This bounds what both sides hold while one is lost.
    STREAM_WINDOW = 64,
};

typedef enum StreamState {
    STREAM_UNUSED,
    STREAM_AWAITS_KEY,
    STREAM_AWAITS_PROOF, // which is any record that opens
    STREAM_OPEN,
} StreamState;

// Each message is its size and then its bytes.
typedef uint32_t MessageSize;

typedef struct Stream {
    StreamState state;
    ENetPeer *peer;
    Cipher cipher;

    Queue(SharedMessage *) outbox;
    size_t written; // of the front message, with its size
    size_t backlog; // bytes of whole messages in the outbox
    Queue(ENetPacket *) in_flight;

    MessageSize size;
    size_t size_read;
    Bytes message; // so far
} Stream;

// Takes a whole message. Any result but DISCONNECT_NONE stops the stream.
typedef DisconnectReason MessageTaker(void *context, Bytes *message);

DisconnectReason stream_start(Stream *stream, ENetPeer *peer);
// Call it once ENet has let go of the peer.
void stream_free(Stream *stream);

// Takes over the caller's reference.
DisconnectReason stream_queue(Stream *stream, SharedMessage *message);
// Hands ENet as much of the outbox as the window allows.
DisconnectReason stream_write(Stream *stream);

// Takes the other side's first packet, then its second, after which the stream is open.
DisconnectReason stream_handshake(Stream *stream, ENetPacket *packet, const SharedKey *key, bool is_server);
// Takes any later packet.
DisconnectReason stream_read(Stream *stream, ENetPacket *packet, size_t max_message, MessageTaker *take,
                             void *context);

#include "net/link/stream.h"

#include <sodium.h>

// Keeps a reference to the packet, whose count then shows when ENet has had it acknowledged.
static DisconnectReason send_packet(Stream *stream, const uint8_t *data, size_t size) {
    ENetPacket *packet = enet_packet_create(data, size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet)
        return DISCONNECT_MEMORY;
    if (!array_push(&stream->in_flight, packet)) {
        enet_packet_destroy(packet);
        return DISCONNECT_MEMORY;
    }
    packet->referenceCount++;
    // It fails too for a peer that has just left, whose own event says why.
    const bool failed = enet_peer_send(stream->peer, 0, packet) != 0;
    return failed && stream->peer->state == ENET_PEER_STATE_CONNECTED ? DISCONNECT_MEMORY : DISCONNECT_NONE;
}

static DisconnectReason send_record(Stream *stream, uint8_t *record, size_t size) {
    cipher_seal(&stream->cipher, record, size);
    return send_packet(stream, record, size + CIPHER_OVERHEAD);
}

static void retire_packets(Stream *stream) {
    while (queue_length(&stream->in_flight) && (*queue_front(&stream->in_flight))->referenceCount == 1) {
        enet_packet_destroy(*queue_front(&stream->in_flight));
        queue_drop(&stream->in_flight);
    }
}

DisconnectReason stream_start(Stream *stream, ENetPeer *peer) {
    *stream = (Stream){.state = STREAM_AWAITS_KEY, .peer = peer};
    cipher_start(&stream->cipher);
    return send_packet(stream, stream->cipher.public_key, CIPHER_PUBLIC_BYTES);
}

void stream_free(Stream *stream) {
    retire_packets(stream);
    for (; queue_length(&stream->outbox); queue_drop(&stream->outbox))
        message_release(*queue_front(&stream->outbox));
    array_free(&stream->in_flight);
    array_free(&stream->outbox);
    array_free(&stream->message);
    sodium_memzero(stream, sizeof *stream);
}

DisconnectReason stream_queue(Stream *stream, SharedMessage *message) {
    if (!array_push(&stream->outbox, message)) {
        message_release(message);
        return DISCONNECT_MEMORY;
    }
    stream->backlog += message->bytes.count;
    return DISCONNECT_NONE;
}

// Copies the next piece of the front message, and returns its length.
static size_t write_piece(Stream *stream, uint8_t *to, size_t room) {
    SharedMessage *message = *queue_front(&stream->outbox);
    const MessageSize size = message->bytes.count;
    const size_t at = stream->written, total = sizeof size + size;
    const size_t length = MIN(room, (at < sizeof size ? sizeof size : total) - at);
    memcpy(to, at < sizeof size ? (const uint8_t *)&size + at : message->bytes.items + at - sizeof size,
           length);
    stream->written += length;
    if (stream->written == total) {
        stream->written = 0;
        stream->backlog -= size;
        message_release(message);
        queue_drop(&stream->outbox);
    }
    return length;
}

DisconnectReason stream_write(Stream *stream) {
    retire_packets(stream);
    DisconnectReason reason = DISCONNECT_NONE;
    while (!reason && queue_length(&stream->outbox) && queue_length(&stream->in_flight) < STREAM_WINDOW) {
        uint8_t record[STREAM_RECORD_BYTES + CIPHER_OVERHEAD];
        size_t size = 0;
        while (size < STREAM_RECORD_BYTES && queue_length(&stream->outbox))
            size += write_piece(stream, record + size, STREAM_RECORD_BYTES - size);
        reason = send_record(stream, record, size);
    }
    return reason;
}

DisconnectReason stream_handshake(Stream *stream, ENetPacket *packet, const SharedKey *key, bool is_server) {
    if (stream->state == STREAM_AWAITS_PROOF) {
        if (packet->dataLength != CIPHER_OVERHEAD ||
            !cipher_open(&stream->cipher, packet->data, CIPHER_OVERHEAD))
            return DISCONNECT_FORGED;
        stream->state = STREAM_OPEN;
        return DISCONNECT_NONE;
    }
    if (packet->dataLength != CIPHER_PUBLIC_BYTES ||
        !cipher_agree(&stream->cipher, key, is_server, packet->data))
        return DISCONNECT_FORGED;
    stream->state = STREAM_AWAITS_PROOF;
    uint8_t proof[CIPHER_OVERHEAD];
    return send_record(stream, proof, 0);
}

DisconnectReason stream_read(Stream *stream, ENetPacket *packet, size_t max_message, MessageTaker *take,
                             void *context) {
    if (!cipher_open(&stream->cipher, packet->data, packet->dataLength))
        return DISCONNECT_FORGED;
    const uint8_t *at = packet->data, *end = at + packet->dataLength - CIPHER_OVERHEAD;
    while (at < end) {
        if (stream->size_read < sizeof stream->size) {
            ((uint8_t *)&stream->size)[stream->size_read++] = *at++;
            if (stream->size_read < sizeof stream->size)
                continue;
        }
        if (stream->size > max_message)
            return DISCONNECT_OVERSIZED;
        // The buffer grows with the bytes that come, not with the size that was claimed.
        const size_t length = MIN((size_t)(end - at), stream->size - stream->message.count);
        if (!bytes_append(&stream->message, at, length))
            return DISCONNECT_MEMORY;
        at += length;
        if (stream->message.count == stream->size) {
            Bytes message = stream->message;
            stream->message = (Bytes){0};
            stream->size_read = 0;
            const DisconnectReason reason = take(context, &message);
            if (reason)
                return reason;
        }
    }
    return DISCONNECT_NONE;
}

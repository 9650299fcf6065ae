#include "net/protocol.h"

#include <zstd.h>

#include "assets/material_table.h"
#include "base/map.h"
#include "world/table.h"

enum {
    MIN_PACKED_BYTES = 256,
    PACK_LEVEL = 1, // the server's tick waits for it
};

Version protocol_version(void) {
    uint64_t hash = hash_bytes(GNOMON_VERSION, sizeof GNOMON_VERSION, COMPONENT_COUNT);
    for (const FieldInfo *info = field_table; info < field_table + FIELD_COUNT; info++) {
        const uint32_t facts[] = {info->component, info->type, info->flags};
        hash = hash_bytes(info->name, strlen(info->name), hash);
        hash = hash_bytes(facts, sizeof facts, hash);
        hash = hash_bytes(&info->initial, type_size(info->type), hash);
    }
    each_material_field (field) {
        hash = hash_bytes(field->member, strlen(field->member), hash + field->size);
        hash = hash_bytes(field->initial, sizeof field->initial, hash);
    }
    return (Version){PROTOCOL_VERSION, (uint32_t)hash};
}

Writer message_start(MessageKind kind) {
    Writer writer = {0};
    write_byte(&writer, kind);
    return writer;
}

SharedMessage *message_finish(Writer *writer) {
    if (!writer->failed)
        return message_share(&writer->bytes);
    array_free(&writer->bytes);
    return NULL;
}

SharedMessage *message_pack(Writer *writer) {
    Bytes *plain = &writer->bytes, packed = {0};
    const size_t room = plain->count - plain->count / 16;
    if (writer->failed || plain->count < MIN_PACKED_BYTES || plain->count > LINK_MAX_SERVER_MESSAGE ||
        !array_reserve(&packed, room))
        return message_finish(writer);
    const size_t size =
        ZSTD_compress(packed.items + 1, room - 1, plain->items + 1, plain->count - 1, PACK_LEVEL);
    if (!packed.items || ZSTD_isError(size)) {
        array_free(&packed);
        return message_finish(writer);
    }
    packed.items[0] = plain->items[0] | MESSAGE_PACKED;
    packed.count = 1 + size;
    array_free(plain);
    return message_share(&packed);
}

bool message_unpack(Bytes *message, Error *error) {
    if (!(message_kind(message) & MESSAGE_PACKED))
        return true;
    const Reader frame = message_body(message);
    const unsigned long long size = ZSTD_getFrameContentSize(frame.at, frame.left);
    if (size >= LINK_MAX_SERVER_MESSAGE)
        return error_malformed(error);
    Bytes plain = {malloc(1 + size), 1 + size, 1 + size};
    if (!plain.items)
        return error_memory(error);
    plain.items[0] = message->items[0] & ~MESSAGE_PACKED;
    const bool whole = ZSTD_decompress(plain.items + 1, size, frame.at, frame.left) == size;
    array_free(message);
    *message = plain;
    return whole || error_malformed(error);
}

SharedMessage *message_create(MessageKind kind, const void *data, size_t size) {
    Writer writer = message_start(kind);
    write_bytes(&writer, data, size);
    return message_finish(&writer);
}

void message_post(Link *link, PeerId peer, SharedMessage *message) {
    link_send(link, peer, message);
    message_release(message);
}

bool message_check(const Reader *body, Error *error) {
    return (!body->failed && !body->left) || error_malformed(error);
}

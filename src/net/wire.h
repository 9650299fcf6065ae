// The bytes of a message. Whole numbers are LEB128, and all others little-endian.
// After a fault every call does nothing, so a caller checks `failed` once, at the end.
#pragma once

#include <string.h>

#include "base/array.h"

typedef struct Writer {
    Bytes bytes;
    bool failed; // memory ran out
} Writer;

static inline void write_bytes(Writer *writer, const void *data, size_t size) {
    Bytes *bytes = &writer->bytes;
    writer->failed = writer->failed || !array_reserve(bytes, bytes->count + size);
    if (writer->failed || !size)
        return;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}

static inline void write_byte(Writer *writer, uint8_t byte) {
    write_bytes(writer, &byte, 1);
}

static inline void write_number(Writer *writer, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        write_byte(writer, number | 0x80);
    write_byte(writer, number);
}

static inline void write_block(Writer *writer, const void *data, size_t size) {
    write_number(writer, size);
    write_bytes(writer, data, size);
}

// With its zero byte, so that it can be read in place.
static inline void write_text(Writer *writer, const char *text) {
    write_block(writer, text, strlen(text) + 1);
}

typedef struct Reader {
    const uint8_t *at;
    size_t left;
    bool failed; // the bytes ran out, or made no sense
} Reader;

// Fails the reader unless `condition` holds. False if it has failed, now or before.
static inline bool read_expect(Reader *reader, bool condition) {
    reader->failed |= !condition;
    return !reader->failed;
}

// Zeros if there are too few.
static inline void read_bytes(Reader *reader, void *data, size_t size) {
    if (!read_expect(reader, size <= reader->left)) {
        memset(data, 0, size);
        return;
    }
    memcpy(data, reader->at, size);
    reader->at += size;
    reader->left -= size;
}

static inline uint8_t read_byte(Reader *reader) {
    uint8_t byte;
    read_bytes(reader, &byte, 1);
    return byte;
}

// Zero, and a failure, for one above `limit`.
static inline uint64_t read_number(Reader *reader, uint64_t limit) {
    uint64_t number = 0;
    for (unsigned shift = 0, byte = 0x80; byte & 0x80 && read_expect(reader, shift < 64); shift += 7) {
        byte = read_byte(reader);
        number |= (uint64_t)(byte & 0x7F) << shift;
    }
    return read_expect(reader, number <= limit) ? number : 0;
}

static inline Reader read_block(Reader *reader) {
    const size_t size = read_number(reader, SIZE_MAX);
    if (!read_expect(reader, size <= reader->left))
        return (Reader){reader->at, 0, true};
    reader->at += size;
    reader->left -= size;
    return (Reader){reader->at - size, size};
}

static inline const char *read_text(Reader *reader) {
    const Reader block = read_block(reader);
    return read_expect(reader, block.left && !block.at[block.left - 1]) ? (const char *)block.at : "";
}

// Whether there is more to read.
static inline bool read_more(const Reader *reader) {
    return reader->left && !reader->failed;
}

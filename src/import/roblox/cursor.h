// Reads the binary format's primitive values. Running past the end sets a flag and reads as nothing.
#pragma once

#include <endian.h>
#include <string.h>

#include "base/common.h"

typedef struct Cursor {
    const uint8_t *at;
    size_t left;
    bool overran;
} Cursor;

// Null if there are too few bytes.
static inline const uint8_t *cursor_take(Cursor *cursor, size_t size) {
    cursor->overran |= size > cursor->left;
    if (cursor->overran)
        return NULL;
    cursor->at += size, cursor->left -= size;
    return cursor->at - size;
}

// Leaves `value` alone if there are too few bytes.
static inline void cursor_copy(Cursor *cursor, void *value, size_t size) {
    const uint8_t *bytes = cursor_take(cursor, size);
    if (bytes)
        memcpy(value, bytes, size);
}

static inline uint8_t cursor_u8(Cursor *cursor) {
    uint8_t value = 0;
    cursor_copy(cursor, &value, 1);
    return value;
}

static inline uint32_t cursor_u32(Cursor *cursor) {
    uint32_t value = 0;
    cursor_copy(cursor, &value, 4);
    return le32toh(value);
}

// Not zero-terminated.
static inline const char *cursor_string(Cursor *cursor, size_t *length) {
    *length = cursor_u32(cursor);
    const char *text = (const char *)cursor_take(cursor, *length);
    *length = text ? *length : 0;
    return text ? text : "";
}

// Item `index` of `count` big-endian words, stored as all their first bytes, then all their second, and so
// on.
static inline uint32_t interleaved_u32(const uint8_t *bytes, size_t count, size_t index) {
    const uint8_t *first = bytes + index;
    return (uint32_t)first[0] << 24 | first[count] << 16 | first[2 * count] << 8 | first[3 * count];
}

// The sign is in the lowest bit. The result is two's complement.
static inline uint32_t unzigzag(uint32_t word) {
    return word >> 1 ^ -(word & 1);
}

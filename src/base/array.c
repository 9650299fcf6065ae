#include "base/array.h"

#include <string.h>

bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size) {
    const size_t grown = MAX(MAX(total, *capacity * 2), 8);
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = reallocarray(memory, grown, item_size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}

bool array_set_count(void *items, size_t *count, size_t *capacity, size_t total, size_t item_size) {
    if (total > *capacity && !array_grow(items, capacity, total, item_size))
        return false;
    if (total > *count) {
        char *memory;
        memcpy(&memory, items, sizeof memory);
        memset(memory + *count * item_size, 0, (total - *count) * item_size);
    }
    *count = total;
    return true;
}

bool bytes_append(Bytes *bytes, const void *data, size_t size) {
    if (size == 0)
        return true;
    if (!array_reserve(bytes, bytes->count + size))
        return false;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return true;
}

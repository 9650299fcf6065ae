// Growable arrays whose growth can fail. The zero value is an empty array.
#pragma once

#include <stdlib.h>

#include "base/common.h"

#define Array(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
    }

// These three are false when memory runs out, and then leave the array as it was.
#define array_reserve(array, total) \
    ((total) <= (array)->capacity || \
     array_grow(&(array)->items, &(array)->capacity, total, sizeof *(array)->items))
#define array_push(array, ...) \
    (array_reserve(array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))
// New items are zero.
#define array_resize(array, total) \
    array_set_count(&(array)->items, &(array)->count, &(array)->capacity, total, sizeof *(array)->items)

#define array_pop(array) ((array)->items[--(array)->count])
#define array_free(array) \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

// Points `item` at each element in turn.
#define array_each(item, array) \
    for (__typeof__ (&*(array)->items)(item) = (array)->items; \
         (item) && (item) < (array)->items + (array)->count; (item)++)

bool array_grow(void *items, size_t *capacity, size_t total, size_t item_size);
bool array_set_count(void *items, size_t *count, size_t *capacity, size_t total, size_t item_size);

typedef Array(uint8_t) Bytes;

bool bytes_append(Bytes *bytes, const void *data, size_t size);

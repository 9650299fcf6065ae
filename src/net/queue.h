// First in, first out, on top of an array. The zero value is an empty queue; add with array_push.
#pragma once

#include <string.h>

#include "base/array.h"

#define Queue(Type) \
    struct { \
        Type *items; \
        size_t count, capacity; \
        size_t first; /* the items before it have left */ \
    }

#define queue_length(queue) ((queue)->count - (queue)->first)
#define queue_front(queue) (&(queue)->items[(queue)->first])
// Removes the front item. The others may move.
#define queue_drop(queue) \
    queue_advance((queue)->items, &(queue)->count, &(queue)->first, sizeof *(queue)->items)

// Moves the items down once half have left, so that each moves once on average.
static inline void queue_advance(void *items, size_t *count, size_t *first, size_t item_size) {
    if (++*first * 2 < *count)
        return;
    *count -= *first;
    memmove(items, (char *)items + *first * item_size, *count * item_size);
    *first = 0;
}

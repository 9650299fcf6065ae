// Lua's memory. Small blocks come from slabs, which makes a vector cheap, and all of it can be freed without
// Lua's help, which lets a script be stopped wherever it is.
#pragma once

#include "base/common.h"

enum { HEAP_GRAIN = 8, HEAP_CLASSES = 32 };

typedef struct HeapLink HeapLink;

// The zero value is an empty heap.
typedef struct Heap {
    size_t bytes;                     // taken from the system
    HeapLink *full;                   // large blocks, and slabs with no room
    HeapLink *open[HEAP_CLASSES + 1]; // the other slabs, by the size of their blocks in grains
} Heap;

// As realloc, for a caller that knows each block's size. It fails if `bytes` would grow by more than `room`.
void *heap_resize(Heap *heap, void *memory, size_t old_size, size_t size, size_t room);
void heap_free(Heap *heap);

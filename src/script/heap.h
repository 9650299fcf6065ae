// Lua's memory. Small blocks come from slabs, which makes a vector cheap, and all of it can be freed without
// Lua's help, which lets a script be stopped wherever it is.
#pragma once

#include "base/common.h"

enum { HEAP_GRAIN = 8, HEAP_CLASSES = 32 };

typedef struct HeapBlock HeapBlock;

// The zero value is an empty heap.
typedef struct Heap {
    size_t bytes;                  // taken from the system
    HeapBlock *blocks;             // slabs and large blocks
    void *spare[HEAP_CLASSES + 1]; // freed small blocks, by size in grains
    char *next, *end;              // what is left of the newest slab
} Heap;

// As realloc, for a caller that knows each block's size. It fails if `bytes` would grow by more than `room`.
void *heap_resize(Heap *heap, void *memory, size_t old_size, size_t size, size_t room);
void heap_free(Heap *heap);

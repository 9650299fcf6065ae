#include "script/heap.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SMALL = HEAP_GRAIN * HEAP_CLASSES, SLAB_BYTES = 64 << 10 };

struct HeapBlock {
    HeapBlock *next, **link; // `link` points at this block
};

static void *link_block(Heap *heap, HeapBlock *block) {
    *block = (HeapBlock){heap->blocks, &heap->blocks};
    if (block->next)
        block->next->link = &block->next;
    heap->blocks = block;
    return block + 1;
}

static HeapBlock *unlink_block(void *memory) {
    HeapBlock *block = (HeapBlock *)memory - 1;
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    return block;
}

static void *resize_large(Heap *heap, void *memory, size_t old_size, size_t size, size_t room) {
    if (size > old_size && size - old_size > room)
        return NULL;
    HeapBlock *old = memory ? unlink_block(memory) : NULL;
    HeapBlock *block = realloc(old, sizeof *block + size);
    if (!block) {
        if (old)
            link_block(heap, old);
        return NULL;
    }
    heap->bytes += size - old_size;
    return link_block(heap, block);
}

static void *take(Heap *heap, size_t size, size_t room) {
    if (size > LARGEST_SMALL)
        return resize_large(heap, NULL, 0, size, room);
    const size_t grains = divide_up(size, HEAP_GRAIN);
    void *memory = heap->spare[grains];
    if (memory) {
        heap->spare[grains] = *(void **)memory;
        return memory;
    }
    if (!heap->next || (size_t)(heap->end - heap->next) < size) {
        char *slab = resize_large(heap, NULL, 0, SLAB_BYTES, room);
        if (!slab)
            return NULL;
        heap->next = slab, heap->end = slab + SLAB_BYTES;
    }
    memory = heap->next;
    heap->next += grains * HEAP_GRAIN;
    return memory;
}

static void give_back(Heap *heap, void *memory, size_t size) {
    if (size > LARGEST_SMALL) {
        free(unlink_block(memory));
        heap->bytes -= size;
    } else {
        void **spare = &heap->spare[divide_up(size, HEAP_GRAIN)];
        *(void **)memory = *spare;
        *spare = memory;
    }
}

void *heap_resize(Heap *heap, void *memory, size_t old_size, size_t size, size_t room) {
    if (!memory)
        return size ? take(heap, size, room) : NULL;
    if (old_size > LARGEST_SMALL && size > LARGEST_SMALL)
        return resize_large(heap, memory, old_size, size, room);
    void *moved = size ? take(heap, size, size <= old_size ? SIZE_MAX : room) : NULL;
    if (moved)
        memcpy(moved, memory, MIN(old_size, size));
    if (moved || !size)
        give_back(heap, memory, old_size);
    return moved;
}

void heap_free(Heap *heap) {
    for (HeapBlock *block = heap->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *heap = (Heap){0};
}

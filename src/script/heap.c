#include "script/heap.h"

#include <stdlib.h>
#include <string.h>

// A block finds its slab by rounding its address down. The slab stops short of the next such address, to
// leave room for malloc's own header.
enum {
    LARGEST_SMALL = HEAP_GRAIN * HEAP_CLASSES,
    SLAB_ALIGNMENT = 16 << 10,
    SLAB_BYTES = SLAB_ALIGNMENT - 16
};

struct HeapLink {
    HeapLink *next, **link; // `link` points at this one
};

typedef struct Slab {
    HeapLink link;
    void *spare; // each spare block points to the next
    size_t used; // blocks
} Slab;

static void join(HeapLink **list, HeapLink *item) {
    *item = (HeapLink){*list, list};
    if (item->next)
        item->next->link = &item->next;
    *list = item;
}

static HeapLink *leave(HeapLink *item) {
    *item->link = item->next;
    if (item->next)
        item->next->link = item->link;
    return item;
}

static void *resize_large(Heap *heap, void *memory, size_t old_size, size_t size, size_t room) {
    if (size > old_size && size - old_size > room)
        return NULL;
    HeapLink *old = memory ? leave((HeapLink *)memory - 1) : NULL;
    HeapLink *block = realloc(old, sizeof *block + size);
    if (!block) {
        if (old)
            join(&heap->full, old);
        return NULL;
    }
    heap->bytes += size - old_size;
    join(&heap->full, block);
    return block + 1;
}

static bool add_slab(Heap *heap, size_t grains, size_t room) {
    void *memory;
    if (room < SLAB_BYTES || posix_memalign(&memory, SLAB_ALIGNMENT, SLAB_BYTES) != 0)
        return false;
    Slab *slab = memory;
    const size_t size = grains * HEAP_GRAIN;
    char *block = (char *)(slab + 1);
    *slab = (Slab){.spare = block};
    for (; block + 2 * size <= (char *)slab + SLAB_BYTES; block += size)
        *(void **)block = block + size;
    *(void **)block = NULL;
    join(&heap->open[grains], &slab->link);
    heap->bytes += SLAB_BYTES;
    return true;
}

static void *take(Heap *heap, size_t size, size_t room) {
    if (size > LARGEST_SMALL)
        return resize_large(heap, NULL, 0, size, room);
    const size_t grains = divide_up(size, HEAP_GRAIN);
    if (!heap->open[grains] && !add_slab(heap, grains, room))
        return NULL;
    Slab *slab = (Slab *)heap->open[grains];
    void **block = slab->spare;
    slab->used++;
    if (!(slab->spare = *block))
        join(&heap->full, leave(&slab->link));
    return block;
}

static void give_back(Heap *heap, void *memory, size_t size) {
    if (size > LARGEST_SMALL) {
        free(leave((HeapLink *)memory - 1));
        heap->bytes -= size;
        return;
    }
    Slab *slab = (Slab *)((char *)memory - (uintptr_t)memory % SLAB_ALIGNMENT);
    HeapLink **open = &heap->open[divide_up(size, HEAP_GRAIN)];
    if (!slab->spare)
        join(open, leave(&slab->link));
    *(void **)memory = slab->spare;
    slab->spare = memory;
    const bool last =
        *open == &slab->link && !slab->link.next; // it stays, or one block could cost a slab each time
    if (--slab->used == 0 && !last) {
        free(leave(&slab->link));
        heap->bytes -= SLAB_BYTES;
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

static void free_all(HeapLink *list) {
    for (HeapLink *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

void heap_free(Heap *heap) {
    free_all(heap->full);
    for (size_t grains = 0; grains <= HEAP_CLASSES; grains++)
        free_all(heap->open[grains]);
    *heap = (Heap){0};
}

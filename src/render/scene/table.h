// An array that the host edits and the device reads. Only what changed is uploaded.
#pragma once

#include "base/array.h"
#include "gpu/gpu.h"

// Starts as zero but for its stride.
typedef struct Table {
    size_t stride;
    Bytes rows;
    Array(uint64_t) changed; // a bit for each row
    bool any_changed;
    GpuBuffer *buffer;
} Table;

static inline uint32_t table_count(const Table *table) {
    return table->rows.count / table->stride;
}

// Makes room for at least `count` rows. New ones are zero. False when memory runs out.
bool table_reserve(Table *table, size_t count);

static inline const void *table_row(const Table *table, size_t index) {
    return table->rows.items + index * table->stride;
}

// The row, which the next upload will send.
static inline void *table_edit(Table *table, size_t index) {
    table->changed.items[index / 64] |= 1ull << index % 64;
    table->any_changed = true;
    return table->rows.items + index * table->stride;
}

// Returns the table's address. Readers need a gpu_barrier.
uint64_t table_upload(Table *table, Gpu *gpu);
void table_free(Table *table, Gpu *gpu);

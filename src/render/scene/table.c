#include "render/scene/table.h"

bool table_reserve(Table *table, size_t count) {
    const size_t before = table_count(table);
    if (count <= before)
        return true;
    if (!array_resize(&table->changed, divide_up(count, 64)) ||
        !array_resize(&table->rows, count * table->stride))
        return false;
    for (size_t row = before; row < count; row++)
        table_edit(table, row);
    return true;
}

uint64_t table_upload(Table *table, Gpu *gpu) {
    if (!table->any_changed)
        return gpu_address(table->buffer);
    gpu_buffer_grow(gpu, &table->buffer, table->rows.count);
    uint32_t indices[16384];
    size_t count = 0;
    for (size_t word = 0; word < table->changed.count; word++) {
        for (uint64_t *bits = &table->changed.items[word]; *bits; *bits &= *bits - 1)
            indices[count++] = 64 * word + __builtin_ctzll(*bits);
        if (count + 64 > COUNT_OF(indices) || word + 1 == table->changed.count) {
            gpu_upload_sparse(gpu, table->buffer, table->rows.items, table->stride, indices, count);
            count = 0;
        }
    }
    table->any_changed = false;
    return gpu_address(table->buffer);
}

void table_free(Table *table, Gpu *gpu) {
    gpu_buffer_release(gpu, table->buffer);
    array_free(&table->rows);
    array_free(&table->changed);
}

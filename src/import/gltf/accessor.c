#include "import/gltf/accessor.h"

#include <string.h>

size_t scalar_size(Scalar scalar) {
    switch (scalar) {
    case SCALAR_INT8:
    case SCALAR_UINT8:
        return 1;
    case SCALAR_INT16:
    case SCALAR_UINT16:
        return 2;
    case SCALAR_UINT32:
    case SCALAR_FLOAT:
        return 4;
    }
    return 0;
}

bool scalar_is_unsigned(Scalar scalar) {
    return scalar == SCALAR_UINT8 || scalar == SCALAR_UINT16 || scalar == SCALAR_UINT32;
}

// Files need not keep their data aligned.
#define LOAD(Type, data, index) \
    __extension__({ \
        Type loaded; \
        memcpy(&loaded, (data) + (index) * sizeof loaded, sizeof loaded); \
        loaded; \
    })

static uint32_t unsigned_at(const uint8_t *data, Scalar scalar, size_t index) {
    return scalar == SCALAR_UINT8    ? data[index]
           : scalar == SCALAR_UINT16 ? LOAD(uint16_t, data, index)
                                     : LOAD(uint32_t, data, index);
}

static float float_at(const Accessor *accessor, const uint8_t *row, size_t index) {
    const Scalar scalar = accessor->scalar;
    if (scalar == SCALAR_FLOAT)
        return LOAD(float, row, index);
    const bool is_signed = !scalar_is_unsigned(scalar);
    const float value = scalar == SCALAR_INT8    ? (float)LOAD(int8_t, row, index)
                        : scalar == SCALAR_INT16 ? (float)LOAD(int16_t, row, index)
                                                 : (float)unsigned_at(row, scalar, index);
    const uint64_t largest = (1ull << (8 * scalar_size(scalar) - is_signed)) - 1;
    return accessor->normalized ? MAX(value / (float)largest, -1) : value;
}

// Null for a row of zeros.
static const uint8_t *row_at(const Accessor *accessor, uint32_t row) {
    for (size_t low = 0, high = accessor->sparse.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const uint32_t found = unsigned_at(accessor->sparse.rows, accessor->sparse.row_scalar, middle);
        if (found == row)
            return accessor->sparse.values + middle * accessor->width * scalar_size(accessor->scalar);
        if (found < row)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->data ? accessor->data + row * accessor->stride : NULL;
}

void accessor_read(const Accessor *accessor, const uint32_t *rows, size_t count, uint32_t width, float *out) {
    for (size_t i = 0; i < count; i++, out += width) {
        const uint8_t *row = row_at(accessor, rows ? rows[i] : i);
        for (uint32_t column = 0; column < MIN(width, accessor->width); column++)
            out[column] = row ? float_at(accessor, row, column) : 0;
    }
}

uint32_t accessor_index(const Accessor *accessor, uint32_t row) {
    const uint8_t *data = row_at(accessor, row);
    return data ? unsigned_at(data, accessor->scalar, 0) : 0;
}

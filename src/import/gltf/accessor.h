// Typed arrays within a file's buffers.
#pragma once

#include "base/error.h"

typedef struct Slice {
    const uint8_t *data;
    size_t size;
} Slice;

typedef enum Scalar {
    SCALAR_INT8 = 5120,
    SCALAR_UINT8 = 5121,
    SCALAR_INT16 = 5122,
    SCALAR_UINT16 = 5123,
    SCALAR_UINT32 = 5125,
    SCALAR_FLOAT = 5126
} Scalar;

// Every row is known to lie within its buffer.
typedef struct Accessor {
    const uint8_t *data; // null where the rows are zero
    size_t stride;
    uint32_t count, width; // rows, and scalars in each
    Scalar scalar;
    bool normalized;
    struct {
        const uint8_t *rows, *values; // the rows ascend
        uint32_t count;
        Scalar row_scalar;
    } sparse;
} Accessor;

// Zero for an unknown type.
size_t scalar_size(Scalar scalar);
bool scalar_is_unsigned(Scalar scalar);

// Writes the first `width` scalars of each listed row, or of all if `rows` is null. Any that the accessor
// lacks are left as they were.
void accessor_read(const Accessor *accessor, const uint32_t *rows, size_t count, uint32_t width, float *out);
// The first scalar in a row of an unsigned accessor.
uint32_t accessor_index(const Accessor *accessor, uint32_t row);

// Buffers, views and accessors, each checked to lie within the one before.
#include <meshoptimizer.h>

#include "import/gltf/reader.h"

#define MESHOPT "EXT_meshopt_compression"
enum { MAX_STRIDE = 256 };

// A buffer that stands in for compressed data is never read, and stays empty.
static bool read_buffer(Gltf *gltf, const json_t *json, Slice *buffer, Error *error) {
    const char *uri = field_text(json, "uri", NULL, error);
    const size_t size = field_whole(json, "byteLength", REQUIRED, error);
    const bool fallback = field_flag(field_extension(json, MESHOPT, error), "fallback", error);
    if (!sound(error) || fallback)
        return sound(error);
    if (!uri && buffer == gltf->buffers.items)
        *buffer = gltf->binary;
    if (uri && !gltf_fetch(gltf, uri, buffer, error))
        return false;
    if (buffer->data && buffer->size < size)
        return error_input(error, "%.100s is truncated: it has %zu of its %zu bytes",
                           uri && !uri_is_data(uri) ? uri : "the data", buffer->size, size);
    buffer->size = size;
    return true;
}

static bool slice_buffer(const Gltf *gltf, const json_t *json, Slice *bytes, Error *error) {
    const uint32_t index = field_required_index(json, "buffer", gltf->list.buffers, error);
    const size_t offset = field_whole(json, "byteOffset", 0, error),
                 size = field_whole(json, "byteLength", REQUIRED, error);
    if (!sound(error))
        return false;
    const Slice buffer = gltf->buffers.items[index];
    if (!buffer.data)
        return error_input(error, "buffer %u has no data", index);
    if (offset + size > buffer.size)
        return error_input(error, "it runs %zu bytes past the end of buffer %u", offset + size - buffer.size,
                           index);
    *bytes = (Slice){buffer.data + offset, size};
    return true;
}

static bool unpack_meshopt(Gltf *gltf, const json_t *json, Slice *bytes, Error *error) {
    enum { ATTRIBUTES, TRIANGLES, INDICES };
    enum { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL };
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL}, *const filters[] = {
                                                                                         "NONE", "OCTAHEDRAL",
                                                                                         "QUATERNION",
                                                                                         "EXPONENTIAL", NULL};
    const uint32_t mode = field_choice(json, "mode", modes, ATTRIBUTES, error),
                   filter = field_choice(json, "filter", filters, NONE, error);
    const size_t count = field_whole(json, "count", REQUIRED, error),
                 stride = field_whole(json, "byteStride", REQUIRED, error);
    Slice packed;
    if (!slice_buffer(gltf, json, &packed, error))
        return false;
    const bool fits = mode != ATTRIBUTES     ? (stride == 2 || stride == 4) && filter == NONE
                      : filter == OCTAHEDRAL ? stride == 4 || stride == 8
                      : filter == QUATERNION ? stride == 8
                                             : stride > 0 && stride <= MAX_STRIDE && stride % 4 == 0;
    if (!fits || (mode == TRIANGLES && count % 3))
        return error_input(error, "its stride, count and filter do not suit the mode %s", modes[mode]);
    uint8_t *data =
        gltf_spend(gltf, count * stride, error) ? gltf_new_block(gltf, count * stride, error) : NULL;
    if (!data)
        return false;

    int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    void (*const unfilters[])(void *, size_t, size_t) = {NULL, meshopt_decodeFilterOct,
                                                         meshopt_decodeFilterQuat, meshopt_decodeFilterExp};
    if (decoders[mode](data, count, stride, packed.data, packed.size) != 0)
        return error_input(error, "its meshopt data is truncated or corrupt");
    if (filter != NONE)
        unfilters[filter](data, count, stride);
    *bytes = (Slice){data, count * stride};
    return true;
}

static bool read_view(Gltf *gltf, const json_t *json, View *view, Error *error) {
    const json_t *meshopt = field_extension(json, MESHOPT, error);
    view->stride = field_whole(json, "byteStride", 0, error);
    if (view->stride > MAX_STRIDE)
        return fault(error, "its byteStride is over %d", MAX_STRIDE);
    return meshopt ? unpack_meshopt(gltf, meshopt, &view->bytes, error)
                   : slice_buffer(gltf, json, &view->bytes, error);
}

// Finds `count` rows in the view that `json` names. They are packed unless `stride` is there to be told.
static const uint8_t *find_rows(const Gltf *gltf, const json_t *json, size_t count, size_t row_size,
                                size_t *stride, Error *error) {
    const uint32_t index = field_required_index(json, "bufferView", gltf->list.views, error);
    const size_t offset = field_whole(json, "byteOffset", 0, error);
    if (!sound(error))
        return NULL;
    const View *view = &gltf->views.items[index];
    const size_t step = stride && view->stride ? view->stride : row_size,
                 end = offset + (count ? (count - 1) * step + row_size : 0);
    if (stride)
        *stride = step;
    if (end <= view->bytes.size)
        return view->bytes.data + offset;
    error_format(error, GN_ERROR_INPUT, "it runs %zu bytes past the end of bufferView %u",
                 end - view->bytes.size, index);
    return NULL;
}

static Scalar field_scalar(const json_t *json, Error *error) {
    const uint64_t code = field_whole(json, "componentType", REQUIRED, error);
    return (code <= SCALAR_FLOAT && scalar_size(code)) || fault(error, "componentType %zu is unknown", code)
               ? code
               : SCALAR_FLOAT;
}

static bool read_sparse(Gltf *gltf, const json_t *json, Accessor *accessor, Error *error) {
    const json_t *indices = field_object(json, "indices", error),
                 *values = field_object(json, "values", error);
    const size_t count = field_whole(json, "count", REQUIRED, error);
    Accessor rows = {.scalar = field_scalar(indices, error)};
    rows.stride = scalar_size(rows.scalar);
    rows.data = find_rows(gltf, indices, count, rows.stride, NULL, error);
    accessor->sparse.values =
        find_rows(gltf, values, count, accessor->width * scalar_size(accessor->scalar), NULL, error);
    if (!sound(error) || !gltf_spend(gltf, count * rows.stride, error))
        return false;
    if (!scalar_is_unsigned(rows.scalar))
        return error_input(error, "its sparse indices must be unsigned integers");
    for (size_t i = 0, least = 0; i < count; i++) {
        const size_t row = accessor_index(&rows, i);
        if (row < least || row >= accessor->count)
            return error_input(error, "sparse index %zu is out of range or out of order", row);
        least = row + 1;
    }
    accessor->sparse.rows = rows.data;
    accessor->sparse.row_scalar = rows.scalar;
    accessor->sparse.count = count;
    return true;
}

static bool read_accessor(Gltf *gltf, const json_t *json, Accessor *accessor, Error *error) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 4, 9, 16};
    const uint64_t count = field_whole(json, "count", REQUIRED, error);
    const json_t *sparse = field_object(json, "sparse", error);
    *accessor = (Accessor){.count = count,
                           .width = widths[field_choice(json, "type", types, 0, error)],
                           .scalar = field_scalar(json, error),
                           .normalized = field_flag(json, "normalized", error)};
    if (count > UINT32_MAX)
        return fault(error, "a count of %zu is over the limit of %u", count, UINT32_MAX);
    if (field_index(json, "bufferView", gltf->list.views, error) != MODEL_NONE)
        accessor->data = find_rows(gltf, json, count, accessor->width * scalar_size(accessor->scalar),
                                   &accessor->stride, error);
    return sound(error) && (!sparse || read_sparse(gltf, sparse, accessor, error));
}

bool gltf_read_buffers(Gltf *gltf, Error *error) {
    if (!array_resize(&gltf->buffers, json_array_size(gltf->list.buffers)) ||
        !array_resize(&gltf->views, json_array_size(gltf->list.views)) ||
        !array_resize(&gltf->accessors, json_array_size(gltf->list.accessors)))
        return error_memory(error);
    for (size_t i = 0; i < gltf->buffers.count; i++)
        if (!read_buffer(gltf, json_array_get(gltf->list.buffers, i), &gltf->buffers.items[i], error))
            return error_within(error, "buffer %zu", i);
    for (size_t i = 0; i < gltf->views.count; i++)
        if (!read_view(gltf, json_array_get(gltf->list.views, i), &gltf->views.items[i], error))
            return error_within(error, "bufferView %zu", i);
    for (size_t i = 0; i < gltf->accessors.count; i++)
        if (!read_accessor(gltf, json_array_get(gltf->list.accessors, i), &gltf->accessors.items[i], error))
            return error_within(error, "accessor %zu", i);
    return true;
}

const Accessor *gltf_accessor(const Gltf *gltf, const json_t *object, const char *key, uint32_t least,
                              uint32_t most, Error *error) {
    const uint32_t index = field_index(object, key, gltf->list.accessors, error);
    if (index == MODEL_NONE)
        return NULL;
    const Accessor *accessor = &gltf->accessors.items[index];
    return (accessor->width >= least && accessor->width <= most) ||
                   fault(error, "%s needs %u components, and accessor %u has %u", key, most, index,
                         accessor->width)
               ? accessor
               : NULL;
}

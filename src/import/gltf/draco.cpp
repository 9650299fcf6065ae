#include "import/gltf/draco.h"

#include <draco/compression/decode.h>

#include <deque>

struct Draco {
    std::unique_ptr<draco::Mesh> mesh;
    std::deque<std::vector<uint8_t>> attributes;
};

// The library's only exceptions come from containers that it could not size.
Draco *draco_decode(Slice packed, Error *error) try {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(packed.data), packed.size);
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        error_format(error, GN_ERROR_INPUT, "bad Draco data: %s", decoded.status().error_msg());
    else if (decoded.value()->num_faces() == 0 || decoded.value()->num_faces() > UINT32_MAX / 3)
        error_format(error, GN_ERROR_INPUT, "bad Draco data: it has no triangles, or too many");
    else
        return new Draco{std::move(decoded).value(), {}};
    return nullptr;
} catch (const std::exception &) {
    error_format(error, GN_ERROR_MEMORY, "out of memory for the Draco data");
    return nullptr;
}

void draco_destroy(Draco *draco) {
    delete draco;
}

Accessor draco_indices(const Draco *draco) {
    static_assert(sizeof(draco::Mesh::Face) == 3 * sizeof(uint32_t));
    const auto *faces = reinterpret_cast<const uint8_t *>(&draco->mesh->face(draco::FaceIndex(0)));
    return {faces, sizeof(uint32_t), 3 * draco->mesh->num_faces(), 1, SCALAR_UINT32};
}

static Scalar scalar_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return SCALAR_INT8;
    case draco::DT_UINT8:
        return SCALAR_UINT8;
    case draco::DT_INT16:
        return SCALAR_INT16;
    case draco::DT_UINT16:
        return SCALAR_UINT16;
    case draco::DT_INT32:
    case draco::DT_UINT32:
        return SCALAR_UINT32;
    case draco::DT_FLOAT32:
        return SCALAR_FLOAT;
    default:
        return Scalar{};
    }
}

bool draco_attribute(Draco *draco, uint64_t id, Accessor *accessor, Error *error) try {
    const draco::PointAttribute *attribute = draco->mesh->GetAttributeByUniqueId(id);
    if (!attribute || attribute->num_components() != accessor->width || !scalar_of(attribute->data_type()))
        return error_input(error, "the Draco data has no attribute %zu of the accessor's type", id);
    const size_t count = draco->mesh->num_points(), stride = attribute->byte_stride();
    draco->attributes.emplace_back(count * stride);
    uint8_t *rows = draco->attributes.back().data();
    for (uint32_t point = 0; point < count; point++) {
        const auto value = attribute->mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute->size())
            return error_input(error, "bad Draco data: a point has no value");
        attribute->GetValue(value, rows + point * stride);
    }
    *accessor = {rows,
                 stride,
                 static_cast<uint32_t>(count),
                 accessor->width,
                 scalar_of(attribute->data_type()),
                 accessor->normalized};
    return true;
} catch (const std::exception &) {
    return error_memory(error);
}

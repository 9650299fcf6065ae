// From one primitive's accessors to a mesh. Primitives often share their vertex arrays, so only the rows
// that the triangles use are read.
#include <string.h>

#include "import/gltf/draco.h"
#include "import/gltf/reader.h"

enum { MODE_STRIP = 5, MODE_FAN = 6 };
enum { MAX_INFLUENCE_SETS = 4 };

typedef struct Geometry {
    Gltf *gltf;
    const json_t *attributes, *draco_ids;
    Draco *draco;
    uint32_t row_count; // in each attribute
    uint32_t *rows;     // the row that each vertex comes from
    gn_mesh_desc desc;
    Array(void *) memory;
} Geometry;

// Zeroed, and freed with the rest.
static void *allocate(Geometry *geometry, size_t count, size_t size, Error *error) {
    if (!sound(error) || !gltf_spend(geometry->gltf, count * size, error))
        return NULL;
    void *memory = calloc(MAX(count, 1), size);
    if (memory && array_push(&geometry->memory, memory))
        return memory;
    free(memory);
    return (void)error_memory(error), NULL;
}

// False if there is none, as after a fault. `owner` is the primitive's attributes or a morph target.
static bool find_attribute(Geometry *geometry, const json_t *owner, const char *name, uint32_t least,
                           uint32_t most, Accessor *accessor, Error *error) {
    const Accessor *found = gltf_accessor(geometry->gltf, owner, name, least, most, error);
    if (!found || !sound(error))
        return false;
    *accessor = *found;
    if (owner == geometry->attributes && json_object_get(geometry->draco_ids, name)) {
        const uint64_t id = field_whole(geometry->draco_ids, name, REQUIRED, error);
        if (!sound(error) || !draco_attribute(geometry->draco, id, accessor, error))
            return false;
    }
    return accessor->count >= geometry->row_count ||
           error_input(error, "%s has %u values, and POSITION has %u", name, accessor->count,
                       geometry->row_count);
}

// Null if there is none. A colour with no alpha gets 1.
static float *read_attribute(Geometry *geometry, const char *name, uint32_t least, uint32_t width,
                             Error *error) {
    const size_t count = geometry->desc.vertex_count;
    Accessor accessor;
    if (!find_attribute(geometry, geometry->attributes, name, least, width, &accessor, error))
        return NULL;
    float *values = allocate(geometry, count, width * sizeof *values, error);
    for (size_t i = 0; values && accessor.width < width && i < count; i++)
        values[i * width + width - 1] = 1;
    if (values)
        accessor_read(&accessor, geometry->rows, count, width, values);
    return values;
}

static float *read_set(Geometry *geometry, const char *semantic, uint32_t set, uint32_t width, Error *error) {
    char name[32];
    snprintf(name, sizeof name, "%s_%u", semantic, set);
    return read_attribute(geometry, name, width, width, error);
}

// Which of the primitive's indices is a triangle's corner.
static uint32_t corner_of(uint64_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == MODE_STRIP)
        return triangle + (corner && triangle % 2 ? 3 - corner : corner);
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return 3 * triangle + corner;
}

// Numbers the rows in use from zero, in their own order.
static bool compact(Geometry *geometry, uint32_t *corners, uint32_t count, Error *error) {
    uint32_t low = UINT32_MAX, high = 0;
    for (uint32_t i = 0; i < count; i++)
        low = MIN(low, corners[i]), high = MAX(high, corners[i]);
    if (high >= geometry->row_count)
        return error_input(error, "index %u is out of range: there are %u vertices", high,
                           geometry->row_count);
    uint32_t *vertex_of_row = allocate(geometry, high - low + 1, sizeof *vertex_of_row, error);
    geometry->rows = allocate(geometry, MIN(high - low + 1, count), sizeof *geometry->rows, error);
    if (!vertex_of_row || !geometry->rows)
        return false;
    for (uint32_t i = 0; i < count; i++)
        vertex_of_row[corners[i] - low] = 1;
    for (uint32_t row = low; row <= high; row++)
        if (vertex_of_row[row - low]) {
            vertex_of_row[row - low] = geometry->desc.vertex_count;
            geometry->rows[geometry->desc.vertex_count++] = row;
        }
    for (uint32_t i = 0; i < count; i++)
        corners[i] = vertex_of_row[corners[i] - low];
    geometry->desc.indices = corners;
    geometry->desc.index_count = count;
    return true;
}

static bool read_triangles(Geometry *geometry, const Accessor *indices, uint64_t mode, Error *error) {
    if (indices && !scalar_is_unsigned(indices->scalar))
        return error_input(error, "indices must be unsigned integers");
    const uint32_t given = indices ? indices->count : geometry->row_count;
    const uint32_t triangles = mode == MODE_STRIP || mode == MODE_FAN ? MAX(given, 2) - 2 : given / 3;
    if (!mesh_check_size(1, triangles, 0, error))
        return false;
    uint32_t *corners = allocate(geometry, triangles, 3 * sizeof *corners, error), count = 0;
    for (uint32_t triangle = 0; corners && triangle < triangles; triangle++) {
        uint32_t *next = corners + count;
        for (uint32_t corner = 0; corner < 3; corner++) {
            const uint32_t at = corner_of(mode, triangle, corner);
            next[corner] = indices ? accessor_index(indices, at) : at;
            if (next[corner] >= geometry->row_count)
                return error_input(error, "index %u is past the last of %u vertices", next[corner],
                                   geometry->row_count);
        }
        // Strips are joined by triangles with no area. One may stay, so that the mesh is never empty.
        if ((next[0] != next[1] && next[1] != next[2] && next[2] != next[0]) ||
            (count == 0 && triangle + 1 == triangles))
            count += 3;
    }
    return corners && compact(geometry, corners, count, error);
}

// Each vertex keeps its four heaviest joints.
static void read_influences(Geometry *geometry, Error *error) {
    const size_t slots = 4 * (size_t)geometry->desc.vertex_count;
    uint16_t *joints = NULL;
    float *weights = NULL;
    for (uint32_t set = 0; set < MAX_INFLUENCE_SETS; set++) {
        const float *set_joints = read_set(geometry, "JOINTS", set, 4, error);
        float *set_weights = read_set(geometry, "WEIGHTS", set, 4, error);
        if (set == 0 && set_joints && set_weights)
            joints = allocate(geometry, slots, sizeof *joints, error), weights = set_weights;
        if (!set_joints || !set_weights || !joints)
            break;
        for (size_t i = 0; i < slots; i++) {
            size_t lightest = i; // in the first set, the slot itself
            for (size_t slot = i / 4 * 4; set > 0 && slot < i / 4 * 4 + 4; slot++)
                lightest = weights[slot] < weights[lightest] ? slot : lightest;
            if (set == 0 || set_weights[i] > weights[lightest]) {
                joints[lightest] = set_joints[i] > 0 ? MIN(set_joints[i], UINT16_MAX) : 0;
                weights[lightest] = set_weights[i];
            }
        }
    }
    geometry->desc.joints = joints;
    geometry->desc.weights = weights;
}

// Null if no target has the attribute.
static float *read_morphs(Geometry *geometry, const json_t *targets, const char *name, Error *error) {
    const size_t count = geometry->desc.vertex_count;
    float *offsets = NULL;
    for (size_t target = 0; target < geometry->desc.morph_count; target++) {
        Accessor accessor;
        if (!find_attribute(geometry, json_array_get(targets, target), name, 3, 3, &accessor, error))
            continue;
        if (!offsets)
            offsets = allocate(geometry, geometry->desc.morph_count * count, 3 * sizeof *offsets, error);
        if (offsets)
            accessor_read(&accessor, geometry->rows, count, 3, offsets + 3 * count * target);
    }
    return offsets;
}

static bool read_vertices(Geometry *geometry, const Job *job, Error *error) {
    gn_mesh_desc *desc = &geometry->desc;
    const json_t *targets = field_array(job->primitive, "targets", error);
    const size_t morph_count = json_array_size(targets);
    if (!sound(error) || !mesh_check_size(desc->vertex_count, desc->index_count / 3, morph_count, error) ||
        !gltf_spend(geometry->gltf,
                    desc->vertex_count * (sizeof(MeshVertex) + morph_count * sizeof(MeshMorph)), error))
        return false;
    desc->positions = read_attribute(geometry, "POSITION", 3, 3, error);
    desc->normals = read_attribute(geometry, "NORMAL", 3, 3, error);
    desc->tangents = desc->normals ? read_attribute(geometry, "TANGENT", 3, 4, error) : NULL;
    desc->colors = read_attribute(geometry, "COLOR_0", 3, 4, error);
    for (int set = 0; set < 2; set++)
        desc->uv[set] = read_set(geometry, "TEXCOORD", job->uv_sets[set], 2, error);
    read_influences(geometry, error);
    desc->morph_count = morph_count;
    desc->morph_positions = read_morphs(geometry, targets, "POSITION", error);
    desc->morph_normals = read_morphs(geometry, targets, "NORMAL", error);
    return sound(error);
}

static bool read_primitive(Geometry *geometry, const Job *job, Error *error) {
    const Gltf *gltf = geometry->gltf;
    const json_t *draco = field_extension(job->primitive, "KHR_draco_mesh_compression", error);
    const Accessor *indices = gltf_accessor(gltf, job->primitive, "indices", 1, 1, error);
    uint64_t mode = field_whole(job->primitive, "mode", 0, error);
    Accessor draco_faces, positions;
    if (draco) {
        const uint32_t view = field_required_index(draco, "bufferView", gltf->list.views, error);
        geometry->draco_ids = field_object(draco, "attributes", error);
        geometry->draco = sound(error) ? draco_decode(gltf->views.items[view].bytes, error) : NULL;
        if (!geometry->draco)
            return false;
        draco_faces = draco_indices(geometry->draco);
        indices = &draco_faces, mode = 0;
    }
    if (!find_attribute(geometry, geometry->attributes, "POSITION", 3, 3, &positions, error))
        return false;
    geometry->row_count = positions.count;
    return read_triangles(geometry, indices, mode, error) && read_vertices(geometry, job, error);
}

bool gltf_build_mesh(Gltf *gltf, Job *job, Error *error) {
    Geometry geometry = {gltf, field_object(job->primitive, "attributes", error)};
    const bool ok =
        read_primitive(&geometry, job, error) && asset_from_mesh(&job->asset, &geometry.desc, error);
    array_each (memory, &geometry.memory)
        free(*memory);
    array_free(&geometry.memory);
    draco_destroy(geometry.draco);
    return ok;
}

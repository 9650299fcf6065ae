#include "assets/archive.h"

#include <string.h>

#include "assets/mesh_build.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "arrays are sent as they lie in memory");

static void require(Archive *archive, bool ok) {
    archive->failed = !ok;
}

static bool has_input(Archive *archive, size_t count, size_t item_size) {
    require(archive,
            count <= archive->input_left / item_size || error_input(archive->error, "it is truncated"));
    return !archive->failed;
}

static bool is_reading(const Archive *archive) {
    return archive->input && !archive->failed;
}

void archive_bytes(Archive *archive, void *data, size_t size) {
    if (archive->failed || size == 0)
        return;
    if (archive->hash) {
        crypto_generichash_update(archive->hash, data, size);
    } else if (archive->output) {
        require(archive, bytes_append(archive->output, data, size) || error_memory(archive->error));
    } else if (has_input(archive, size, 1)) {
        memcpy(data, archive->input, size);
        archive->input += size;
        archive->input_left -= size;
    }
}

static void archive_flag(Archive *archive, bool *flag) {
    uint8_t byte = *flag;
    archive_value(archive, byte);
    if (is_reading(archive)) {
        *flag = byte;
        require(archive, byte <= 1 || error_input(archive->error, "a flag is neither 0 nor 1"));
    }
}

// Reading allocates the items, once it has seen that their bytes are there. The caller frees them.
static void archive_block(Archive *archive, void *items, size_t count, size_t item_size) {
    void *memory;
    memcpy(&memory, items, sizeof memory);
    if (is_reading(archive) && count > 0 && has_input(archive, count, item_size)) {
        memory = malloc(count * item_size);
        memcpy(items, &memory, sizeof memory);
        require(archive, memory || error_memory(archive->error));
    }
    archive_bytes(archive, memory, count * item_size);
}

#define archive_items(archive, items, count) archive_block(archive, &(items), count, sizeof *(items))

// Only level 0 is kept. The reader derives the rest, and so need not trust it.
void archive_mesh(Archive *archive, Mesh *mesh) {
    bool skinned = mesh->influences;
    archive_value(archive, mesh->vertex_count);
    archive_value(archive, mesh->triangle_count);
    archive_value(archive, mesh->morph_count);
    archive_flag(archive, &skinned);
    if (is_reading(archive))
        require(archive,
                mesh_check_size(mesh->vertex_count, mesh->triangle_count, mesh->morph_count, archive->error));

    uvec3 *triangles = mesh->triangles;
    archive_items(archive, mesh->positions, mesh->vertex_count);
    archive_items(archive, mesh->vertices, mesh->vertex_count);
    archive_items(archive, mesh->influences, skinned ? mesh->vertex_count : 0);
    archive_items(archive, mesh->morphs, (size_t)mesh->morph_count * mesh->vertex_count);
    archive_items(archive, triangles, mesh->triangle_count);
    if (is_reading(archive))
        require(archive, mesh_finish(mesh, triangles, true, archive->error));
    if (archive->input)
        free(triangles);
}

// Only the members that are not at their defaults, so that a new row costs other materials nothing. Each
// follows its row's number, which counts from 1 and rises. A zero ends them.
static void write_material(Archive *archive, Material *material) {
    each_material_member (field) {
        if (material_member_is_default(material, field))
            continue;
        archive_bytes(archive, &(uint8_t){field - material_table + 1}, 1);
        archive_bytes(archive, material_member(material, field), field->size);
    }
    archive_bytes(archive, &(uint8_t){0}, 1);
}

static void read_material(Archive *archive, Material *material) {
    *material = gn_default_material();
    uint8_t next = 0;
    archive_value(archive, next);
    each_material_member (field) {
        if (next != field - material_table + 1)
            continue;
        archive_bytes(archive, material_member(material, field), field->size);
        archive_value(archive, next);
    }
    if (is_reading(archive))
        require(archive, next ? error_input(archive->error, "its field %d is unknown or out of order", next)
                              : material_check(material, archive->error));
}

void archive_material(Archive *archive, Material *material) {
    if (archive->hash || archive->output)
        write_material(archive, material);
    else
        read_material(archive, material);
}

static void archive_counted(Archive *archive, void *items, size_t *count, size_t item_size) {
    uint64_t wide = *count;
    archive_value(archive, wide);
    *count = wide;
    archive_block(archive, items, *count, item_size);
}

#define archive_array(archive, array) \
    archive_counted(archive, &(array).items, &(array).count, sizeof *(array).items)

void archive_model(Archive *archive, Model *model) {
    archive_array(archive, model->nodes);
    archive_array(archive, model->primitives);
    archive_array(archive, model->parts);
    archive_array(archive, model->lights);
    archive_array(archive, model->cameras);
    archive_array(archive, model->skins);
    archive_array(archive, model->joints);
    archive_array(archive, model->clips);
    archive_array(archive, model->channels);
    archive_array(archive, model->floats);
    archive_array(archive, model->names);
    archive_value(archive, model->settings);
    if (is_reading(archive))
        require(archive, model_check(model, archive->error));
}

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

// Field by field where there are flags, since the padding beside them could hold anything.
void archive_material(Archive *archive, Material *material) {
    archive_value(archive, material->pipeline);
    archive_value(archive, material->mapping);
    for (gn_map *map = material->maps; map < material->maps + GN_MAP_COUNT; map++) {
        archive_bytes(archive, map, offsetof(gn_map, nearest));
        archive_flag(archive, &map->nearest);
    }
    archive_bytes(archive, (char *)material + offsetof(Material, tint),
                  offsetof(Material, tinted) - offsetof(Material, tint));
    archive_flag(archive, &material->tinted);
    archive_flag(archive, &material->layered);
    archive_flag(archive, &material->neon);
    archive_flag(archive, &material->unlit);
    archive_flag(archive, &material->two_sided);
    if (is_reading(archive))
        require(archive, material_check(material, archive->error));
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

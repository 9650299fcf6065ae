// Puts a mesh's arrays into one GPU buffer.
#include <string.h>

#include "render/scene/pose.h"

bool scene_prepare_geometry(Scene *scene, Error *error) {
    const size_t rows = slots_needed(&scene->mesh_slots);
    return slots_prepare(&scene->mesh_slots, MESHLET_ITEM, "meshes", error) &&
           ((array_resize(&scene->meshes, rows) && table_reserve(&scene->geometries, rows)) ||
            error_memory(error));
}

// Uploads the arrays and fills in their addresses.
static GpuBuffer *upload_arrays(Gpu *gpu, const Mesh *mesh, Geometry *geometry, SceneMesh *kept) {
    const size_t vertices = mesh->vertex_count, meshlets = mesh->meshlet_count;
    const struct {
        uint64_t *address;
        const void *data;
        size_t size;
    } arrays[] = {
        {&geometry->positions, mesh->positions, vertices * sizeof(vec3)},
        {&geometry->vertices, mesh->vertices, vertices * sizeof(MeshVertex)},
        {&geometry->triangles, mesh->triangles, meshlets * MESHLET_TRIANGLES * sizeof(uvec3)},
        {&geometry->meshlet_bounds, mesh->meshlet_bounds, meshlets * sizeof(MeshBox)},
        {&geometry->nodes, mesh->nodes, mesh->node_count * sizeof(MeshNode)},
        {&kept->influences, mesh->influences, mesh->joint_count ? vertices * sizeof(MeshInfluence) : 0},
        {&kept->morphs, mesh->morphs, mesh->morph_count * vertices * sizeof(MeshMorph)},
    };
    size_t total = 0, offset = 0;
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        total += round_up(arrays[i].size, 16);
    GpuBuffer *buffer = gpu_buffer_create(gpu, total);
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        gpu_upload(gpu, buffer, offset, arrays[i].data, arrays[i].size);
        *arrays[i].address = gpu_address(buffer) + offset;
        offset += round_up(arrays[i].size, 16);
    }
    return buffer;
}

gn_mesh scene_add_mesh(Scene *scene, const Mesh *mesh, Error *error) {
    if (!scene_prepare_geometry(scene, error))
        return (gn_mesh){0};
    SceneMesh kept = {.section_count = mesh->section_count,
                      .joint_count = mesh->joint_count,
                      .morph_count = mesh->morph_count,
                      .alpha = alpha_range((const uint8_t *)&mesh->vertices->color + 3, mesh->vertex_count,
                                           sizeof(MeshVertex)),
                      .reach = calloc(mesh->joint_count + mesh->morph_count + 1, sizeof(MeshBox))};
    if (!kept.reach) {
        (void)error_memory(error);
        return (gn_mesh){0};
    }
    for (uint32_t i = 0; i < mesh->joint_count + mesh->morph_count; i++)
        kept.reach[i] =
            i < mesh->joint_count ? mesh->joint_bounds[i] : mesh->morph_bounds[i - mesh->joint_count];

    Geometry geometry = {.bounds = mesh->bounds,
                         .direction_stride = sizeof(MeshVertex) / sizeof(uvec2),
                         .has_tree = true,
                         .lod_count = mesh->lod_count,
                         .vertex_count = mesh->vertex_count};
    memcpy(geometry.lods, mesh->lods, sizeof geometry.lods);
    kept.buffer = upload_arrays(scene->gpu, mesh, &geometry, &kept);
    geometry.directions = geometry.vertices;
    if (!gpu_check(scene->gpu, error)) {
        free(kept.reach);
        return (gn_mesh){0};
    }
    const uint64_t handle = slots_take(&scene->mesh_slots);
    scene->meshes.items[slot_of(handle)] = kept;
    *(Geometry *)table_edit(&scene->geometries, slot_of(handle)) = geometry;
    return (gn_mesh){handle};
}

void scene_release_mesh(Scene *scene, uint32_t slot) {
    if (!slots_release(&scene->mesh_slots, slot))
        return;
    SceneMesh *mesh = &scene->meshes.items[slot];
    (void)array_push(&scene->retired_buffers, mesh->buffer); // or it goes with the device
    if (mesh->pose.values)
        scene_release_mesh(scene, mesh->pose.source);
    free(mesh->reach);
    free(mesh->pose.values);
    *mesh = (SceneMesh){0};
}

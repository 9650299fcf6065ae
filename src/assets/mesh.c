#include "assets/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "assets/mesh_build.h"

#define MAX_COORDINATE 1e15f // so that a squared distance stays finite in single precision

bool mesh_check_size(uint64_t vertex_count, uint64_t triangle_count, uint64_t morph_count, Error *error) {
    if (vertex_count == 0 || triangle_count == 0)
        return error_input(error, "the mesh has no triangles");
    if (vertex_count > MESH_MAX_VERTICES)
        return error_input(error, "%zu vertices is over the limit of %d", vertex_count, MESH_MAX_VERTICES);
    if (triangle_count > MESH_MAX_TRIANGLES)
        return error_input(error, "%zu triangles is over the limit of %d", triangle_count,
                           MESH_MAX_TRIANGLES);
    if (morph_count > MESH_MAX_MORPHS)
        return error_input(error, "%zu morph targets is over the limit of %d", morph_count, MESH_MAX_MORPHS);
    if (morph_count * vertex_count > MESH_MAX_MORPH_VERTICES)
        return error_input(error,
                           "%zu morph targets of %zu vertices is over the limit of %d morphed vertices",
                           morph_count, vertex_count, MESH_MAX_MORPH_VERTICES);
    return true;
}

static bool in_range(vec3 v) {
    return fabsf(v.x) <= MAX_COORDINATE && fabsf(v.y) <= MAX_COORDINATE && fabsf(v.z) <= MAX_COORDINATE;
}

static bool check_vertices(const Mesh *mesh, Error *error) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const vec2 *uv = mesh->vertices[i].uv;
        if (!in_range(mesh->positions[i]))
            return error_input(error, "the position of vertex %u is not finite, or is beyond %g", i,
                               MAX_COORDINATE);
        if (!isfinite(uv[0].x) || !isfinite(uv[0].y) || !isfinite(uv[1].x) || !isfinite(uv[1].y))
            return error_input(error, "the UV of vertex %u is not finite", i);
    }
    for (uint32_t i = 0; i < mesh->morph_count * mesh->vertex_count; i++)
        if (!in_range(mesh->morphs[i].position) || !in_range(mesh->morphs[i].normal))
            return error_input(error, "morph target %u is not finite, or is beyond %g",
                               i / mesh->vertex_count, MAX_COORDINATE);
    return true;
}

static bool check_indices(const Mesh *mesh, const uvec3 *triangles, Error *error) {
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t highest = MAX(MAX(triangles[i].x, triangles[i].y), triangles[i].z);
        if (highest >= mesh->vertex_count)
            return error_input(error, "index %u is out of range: there are %u vertices", highest,
                               mesh->vertex_count);
    }
    return true;
}

static MeshBox *empty_boxes(uint32_t count) {
    MeshBox *boxes = calloc(count, sizeof *boxes);
    for (uint32_t i = 0; boxes && i < count; i++)
        boxes[i] = EMPTY_BOX;
    return boxes;
}

static bool bound_joints(Mesh *mesh, Error *error) {
    mesh->joint_count = 1;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t total = 0;
        for (int slot = 0; slot < 4; slot++) {
            mesh->joint_count = MAX(mesh->joint_count, influence_slot(mesh->influences[i].joints, slot) + 1);
            total += influence_slot(mesh->influences[i].weights, slot);
        }
        if (total != 0xFFFF)
            return error_input(error, "the weights of vertex %u do not sum to one", i);
    }
    mesh->joint_bounds = empty_boxes(mesh->joint_count);
    if (!mesh->joint_bounds)
        return error_memory(error);
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        for (int slot = 0; slot < 4; slot++)
            if (influence_slot(mesh->influences[i].weights, slot))
                box_include(&mesh->joint_bounds[influence_slot(mesh->influences[i].joints, slot)],
                            mesh->positions[i]);
    return true;
}

static bool bound_morphs(Mesh *mesh, Error *error) {
    mesh->morph_bounds = empty_boxes(mesh->morph_count);
    if (!mesh->morph_bounds)
        return error_memory(error);
    for (uint32_t i = 0; i < mesh->morph_count * mesh->vertex_count; i++)
        box_include(&mesh->morph_bounds[i / mesh->vertex_count], mesh->morphs[i].position);
    return true;
}

bool mesh_finish(Mesh *mesh, uvec3 *triangles, bool sorted, Error *error) {
    if (!check_vertices(mesh, error) || !check_indices(mesh, triangles, error) ||
        (mesh->influences && !bound_joints(mesh, error)) || (mesh->morph_count && !bound_morphs(mesh, error)))
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->section_count = MAX(mesh->section_count, (mesh->vertices[i].flags & VERTEX_SECTION_MASK) + 1);

    if ((!sorted && !mesh_sort_triangles(mesh->positions, triangles, mesh->triangle_count)) ||
        !mesh_add_level(mesh, triangles, mesh->triangle_count))
        return error_memory(error);
    mesh->bounds = (MeshBox){mesh->nodes[0].low, mesh->nodes[0].high};

    // A pose would void the bound on a level's error.
    const bool rigid = !mesh->influences && !mesh->morph_count;
    return !rigid || mesh_add_lods(mesh) || error_memory(error);
}

static bool build(Mesh *mesh, const gn_mesh_desc *desc, Error *error) {
    const uint32_t corners = desc->indices ? desc->index_count : desc->vertex_count;
    if (!mesh_check_size(desc->vertex_count, corners / 3, desc->morph_count, error))
        return false;
    if (corners % 3)
        return error_input(error, "%u corners do not make whole triangles", corners);
    if (!desc->positions)
        return error_input(error, "the mesh has no positions");
    if (!desc->joints != !desc->weights)
        return error_input(error, "joints and weights must be given together");

    mesh->triangle_count = corners / 3;
    uvec3 *triangles = calloc(mesh->triangle_count, sizeof *triangles);
    if (!triangles)
        return error_memory(error);
    if (desc->indices)
        memcpy(triangles, desc->indices, mesh->triangle_count * sizeof *triangles);
    else
        for (uint32_t i = 0; i < mesh->triangle_count; i++)
            triangles[i] = (uvec3){3 * i, 3 * i + 1, 3 * i + 2};
    const bool ok = mesh_pack_vertices(mesh, desc, error) && mesh_finish(mesh, triangles, false, error);
    free(triangles);
    return ok;
}

Mesh *mesh_create(const gn_mesh_desc *desc, Error *error) {
    Mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh ? build(mesh, desc, error) : error_memory(error))
        return mesh;
    mesh_destroy(mesh);
    return NULL;
}

void mesh_destroy(Mesh *mesh) {
    if (!mesh)
        return;
    free(mesh->positions);
    free(mesh->vertices);
    free(mesh->influences);
    free(mesh->joint_bounds);
    free(mesh->morphs);
    free(mesh->morph_bounds);
    free(mesh->triangles);
    free(mesh->meshlet_bounds);
    free(mesh->nodes);
    free(mesh);
}

// Levels of detail, by edge collapse (Garland and Heckbert 1997) as meshoptimizer does it.
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

#include "assets/guard.h"
#include "assets/mesh_build.h"

enum { MIN_SOURCE_TRIANGLES = 4 * MESHLET_TRIANGLES }; // halving less than this saves next to nothing
#define MAX_KEPT_SHARE 0.8                             // a level that keeps more is not worth its memory
#define MAX_RELATIVE_ERROR 0.1f                        // of the mesh's size: past it, a mesh is a few pixels

// The simplifier's time goes with the square of the triangles round a position, so larger fans stay whole.
enum { MAX_VALENCE = 1024 };

typedef struct Level {
    const Mesh *mesh;
    uint32_t *indices;
    size_t count;          // of triangles
    uint32_t *position_of; // for each vertex, a number that it shares with all others in the same place
    uint32_t *valences;    // by that number
} Level;

// Joins vertices that are alike in all but their index, which would otherwise count as borders.
static void weld(void *context) {
    const Level *level = context;
    const Mesh *mesh = level->mesh;
    const struct meshopt_Stream streams[] = {{mesh->positions, sizeof(vec3), sizeof(vec3)},
                                             {mesh->vertices, sizeof(MeshVertex), sizeof(MeshVertex)}};
    meshopt_generateShadowIndexBufferMulti(level->indices, &mesh->triangles->x, 3 * level->count,
                                           mesh->vertex_count, streams, COUNT_OF(streams));
    meshopt_generateVertexRemap(level->position_of, NULL, mesh->vertex_count, mesh->positions,
                                mesh->vertex_count, sizeof(vec3));
}

// Moves the triangles that touch a position of high valence to the front, and returns how many.
static size_t set_aside_fans(const Level *level) {
    uint32_t *valences = level->valences;
    const uint32_t *position_of = level->position_of;
    memset(valences, 0, level->mesh->vertex_count * sizeof *valences);
    for (size_t i = 0; i < 3 * level->count; i++)
        valences[position_of[level->indices[i]]]++;

    uvec3 *triangles = (uvec3 *)level->indices;
    size_t aside = 0;
    for (size_t i = 0; i < level->count; i++) {
        const uvec3 triangle = triangles[i];
        if (valences[position_of[triangle.x]] > MAX_VALENCE ||
            valences[position_of[triangle.y]] > MAX_VALENCE ||
            valences[position_of[triangle.z]] > MAX_VALENCE) {
            triangles[i] = triangles[aside];
            triangles[aside++] = triangle;
        }
    }
    return aside;
}

// Borders stay, since another mesh may meet this one there, or a fan that was set aside.
static void halve(void *context) {
    Level *level = context;
    const size_t aside = set_aside_fans(level), rest = level->count - aside;
    uint32_t *indices = level->indices + 3 * aside;
    const size_t corners =
        meshopt_simplify(indices, indices, 3 * rest, &level->mesh->positions->x, level->mesh->vertex_count,
                         sizeof(vec3), rest / 2 * 3, MAX_RELATIVE_ERROR, meshopt_SimplifyLockBorder, NULL);
    level->count = aside + corners / 3;
}

// Lists each vertex where the indices first name it.
static size_t list_probes(const uint32_t *indices, size_t count, bool *seen, uint32_t *probes) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (!seen[indices[i]]) {
            seen[indices[i]] = true;
            probes[found++] = indices[i];
        }
    return found;
}

static void drop_last_level(Mesh *mesh) {
    const MeshLod dropped = mesh->lods[--mesh->lod_count];
    mesh->meshlet_count = dropped.first_meshlet;
    mesh->node_count = dropped.first_node;
    mesh->lods[mesh->lod_count] = (MeshLod){0};
}

static bool add_levels(Mesh *mesh, Level level, const uint32_t *probes, size_t probe_count) {
    while (level.count >= MIN_SOURCE_TRIANGLES && mesh->lod_count < MESH_MAX_LODS) {
        const size_t count = level.count;
        if (!guard_memory(halve, &level))
            return false;
        const size_t kept = level.count;
        if (kept == 0 || kept > MAX_KEPT_SHARE * count ||
            divide_up(kept, MESHLET_TRIANGLES) == divide_up(count, MESHLET_TRIANGLES))
            break;

        const float finer = mesh->lods[mesh->lod_count - 1].error;
        uvec3 *triangles = (uvec3 *)level.indices;
        if (!mesh_sort_triangles(mesh->positions, triangles, kept) || !mesh_add_level(mesh, triangles, kept))
            return false;
        const float error = mesh_measure_error(mesh, probes, probe_count, nextafterf(finer, INFINITY));
        mesh->lods[mesh->lod_count - 1].error = error;
        if (isinf(error)) {
            drop_last_level(mesh);
            break;
        }
    }
    return true;
}

bool mesh_add_lods(Mesh *mesh) {
    if (mesh->triangle_count < MIN_SOURCE_TRIANGLES)
        return true;
    const size_t corners = 3 * (size_t)mesh->triangle_count;
    Level level = {mesh, calloc(corners, sizeof(uint32_t)), mesh->triangle_count,
                   calloc(mesh->vertex_count, sizeof(uint32_t)),
                   calloc(mesh->vertex_count, sizeof(uint32_t))};
    uint32_t *probes = calloc(mesh->vertex_count, sizeof *probes);
    bool *seen = calloc(mesh->vertex_count, sizeof *seen);
    const bool ok = level.indices && level.position_of && level.valences && probes && seen &&
                    guard_memory(weld, &level) &&
                    add_levels(mesh, level, probes, list_probes(level.indices, corners, seen, probes));
    free(level.indices);
    free(level.position_of);
    free(level.valences);
    free(probes);
    free(seen);
    return ok;
}

// Levels of detail, by edge collapse (Garland and Heckbert 1997) as meshoptimizer does it.
#include <meshoptimizer.h>
#include <stdlib.h>

#include "assets/guard.h"
#include "assets/mesh_build.h"

enum { MIN_SOURCE_TRIANGLES = 4 * MESHLET_TRIANGLES }; // halving less than this saves next to nothing
#define MAX_KEPT_SHARE 0.8                             // a level that keeps more is not worth its memory
#define MAX_RELATIVE_ERROR 0.1f                        // of the mesh's size: past it, a mesh is a few pixels

typedef struct Level {
    const Mesh *mesh;
    uint32_t *indices;
    size_t count; // of triangles
} Level;

// Joins vertices that are alike in all but their index, which would otherwise count as borders.
static void weld(void *context) {
    const Level *level = context;
    const Mesh *mesh = level->mesh;
    const struct meshopt_Stream streams[] = {{mesh->positions, sizeof(vec3), sizeof(vec3)},
                                             {mesh->vertices, sizeof(MeshVertex), sizeof(MeshVertex)}};
    meshopt_generateShadowIndexBufferMulti(level->indices, &mesh->triangles->x, 3 * level->count,
                                           mesh->vertex_count, streams, COUNT_OF(streams));
}

// Borders stay, since another mesh may meet this one there.
static void halve(void *context) {
    Level *level = context;
    level->count =
        meshopt_simplify(level->indices, level->indices, 3 * level->count, &level->mesh->positions->x,
                         level->mesh->vertex_count, sizeof(vec3), level->count / 2 * 3, MAX_RELATIVE_ERROR,
                         meshopt_SimplifyLockBorder, NULL) /
        3;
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

static bool add_levels(Mesh *mesh, uint32_t *indices, const uint32_t *probes, size_t probe_count) {
    for (size_t count = mesh->triangle_count;
         count >= MIN_SOURCE_TRIANGLES && mesh->lod_count < MESH_MAX_LODS;) {
        Level level = {mesh, indices, count};
        if (!guard_memory(halve, &level))
            return false;
        const size_t kept = level.count;
        if (kept == 0 || kept > MAX_KEPT_SHARE * count ||
            divide_up(kept, MESHLET_TRIANGLES) == divide_up(count, MESHLET_TRIANGLES))
            break;
        count = kept;

        const float finer = mesh->lods[mesh->lod_count - 1].error;
        uvec3 *triangles = (uvec3 *)indices;
        if (!mesh_sort_triangles(mesh->positions, triangles, count) ||
            !mesh_add_level(mesh, triangles, count))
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
    uint32_t *indices = calloc(corners, sizeof *indices),
             *probes = calloc(mesh->vertex_count, sizeof *probes);
    bool *seen = calloc(mesh->vertex_count, sizeof *seen);
    const bool ok = indices && probes && seen &&
                    guard_memory(weld, &(Level){mesh, indices, mesh->triangle_count}) &&
                    add_levels(mesh, indices, probes, list_probes(indices, corners, seen, probes));
    free(indices);
    free(probes);
    free(seen);
    return ok;
}

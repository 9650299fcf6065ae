// Meshlets and the tree of boxes over them, from median splits of the triangles' centroids.
// The tree's skip pointers follow Smits 1998, "Efficiency Issues for Ray Tracing".
#include <stdlib.h>
#include <string.h>

#include "assets/mesh_build.h"

typedef struct Centroid {
    float at[3]; // three times the true position
    uint32_t triangle;
} Centroid;

// How many of a subtree's meshlets go to its first child.
static uint32_t first_half(uint32_t meshlets) {
    return (meshlets + 1) / 2;
}

// Moves the `rank` lowest centroids along `axis` to the front (Hoare's FIND, with scattered pivots).
static void partition(Centroid *items, int32_t count, int32_t rank, int axis) {
    uint32_t scatter = count;
    for (int32_t low = 0, high = count - 1; low < high;) {
        scatter = scatter * 1664525u + 1013904223u;
        const float pivot = items[low + ((uint64_t)scatter * (high - low + 1) >> 32)].at[axis];
        int32_t i = low, j = high;
        while (i <= j) {
            while (items[i].at[axis] < pivot)
                i++;
            while (items[j].at[axis] > pivot)
                j--;
            if (i <= j) {
                const Centroid moved = items[i];
                items[i++] = items[j];
                items[j--] = moved;
            }
        }
        low = j < rank ? i : low;
        high = rank < i ? j : high;
    }
}

static int longest_axis(const Centroid *items, uint32_t count) {
    MeshBox box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        box_include(&box, (vec3){items[i].at[0], items[i].at[1], items[i].at[2]});
    const vec3 size = {box.high.x - box.low.x, box.high.y - box.low.y, box.high.z - box.low.z};
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

static void split(Centroid *items, uint32_t count) {
    if (count <= MESHLET_TRIANGLES)
        return;
    const uint32_t front = first_half(divide_up(count, MESHLET_TRIANGLES)) * MESHLET_TRIANGLES;
    partition(items, count, front, longest_axis(items, count));
    split(items, front);
    split(items + front, count - front);
}

bool mesh_sort_triangles(const vec3 *positions, uvec3 *triangles, uint32_t count) {
    Centroid *items = calloc(count, sizeof *items);
    uvec3 *given = calloc(count, sizeof *given);
    const bool ok = items && given;
    if (ok) {
        memcpy(given, triangles, count * sizeof *given);
        for (uint32_t i = 0; i < count; i++) {
            const vec3 a = positions[given[i].x], b = positions[given[i].y], c = positions[given[i].z];
            items[i] = (Centroid){{a.x + b.x + c.x, a.y + b.y + c.y, a.z + b.z + c.z}, i};
        }
        split(items, count);
        for (uint32_t i = 0; i < count; i++)
            triangles[i] = given[items[i].triangle];
    }
    free(items);
    free(given);
    return ok;
}

static MeshBox add_subtree(Mesh *mesh, uint32_t first, uint32_t count) {
    const uint32_t node = mesh->node_count++, front = first_half(count);
    MeshBox box = mesh->meshlet_bounds[first];
    if (count > 1) {
        box = add_subtree(mesh, first, front);
        box = box_union(box, add_subtree(mesh, first + front, count - front));
    }
    mesh->nodes[node] = (MeshNode){box.low, mesh->node_count, box.high, count > 1 ? MESH_NO_MESHLET : first};
    return box;
}

static bool make_room(Mesh *mesh, size_t meshlet_count, size_t node_count) {
    uvec3 *triangles = reallocarray(mesh->triangles, meshlet_count * MESHLET_TRIANGLES, sizeof *triangles);
    MeshBox *bounds = reallocarray(mesh->meshlet_bounds, meshlet_count, sizeof *bounds);
    MeshNode *nodes = reallocarray(mesh->nodes, node_count, sizeof *nodes);
    mesh->triangles = triangles ? triangles : mesh->triangles;
    mesh->meshlet_bounds = bounds ? bounds : mesh->meshlet_bounds;
    mesh->nodes = nodes ? nodes : mesh->nodes;
    return triangles && bounds && nodes;
}

bool mesh_add_level(Mesh *mesh, const uvec3 *triangles, uint32_t count) {
    const uint32_t first = mesh->meshlet_count, meshlets = divide_up(count, MESHLET_TRIANGLES);
    const MeshLod level = {first, meshlets, mesh->node_count, 2 * meshlets - 1};
    if (!make_room(mesh, first + meshlets, level.first_node + level.node_count))
        return false;

    uvec3 *stored = mesh->triangles + (size_t)first * MESHLET_TRIANGLES;
    memcpy(stored, triangles, count * sizeof *stored);
    memset(stored + count, 0, (meshlets * MESHLET_TRIANGLES - count) * sizeof *stored);
    for (uint32_t meshlet = 0; meshlet < meshlets; meshlet++) {
        MeshBox box = EMPTY_BOX;
        for (uint32_t i = meshlet * MESHLET_TRIANGLES; i < MIN((meshlet + 1) * MESHLET_TRIANGLES, count);
             i++) {
            box_include(&box, mesh->positions[triangles[i].x]);
            box_include(&box, mesh->positions[triangles[i].y]);
            box_include(&box, mesh->positions[triangles[i].z]);
        }
        mesh->meshlet_bounds[first + meshlet] = box;
    }
    add_subtree(mesh, first, meshlets);
    mesh->meshlet_count += meshlets;
    mesh->lods[mesh->lod_count++] = level;
    return true;
}

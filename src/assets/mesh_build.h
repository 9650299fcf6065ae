// The steps that make a Mesh, for the files that share them.
#pragma once

#include <math.h>

#include "assets/mesh.h"

#define EMPTY_BOX ((MeshBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline MeshBox box_union(MeshBox a, MeshBox b) {
    return (MeshBox){{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y), MIN(a.low.z, b.low.z)},
                     {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y), MAX(a.high.z, b.high.z)}};
}

static inline void box_include(MeshBox *box, vec3 point) {
    *box = box_union(*box, (MeshBox){point, point});
}

// Fills `positions`, `vertices`, `influences` and `morphs`.
bool mesh_pack_vertices(Mesh *mesh, const gn_mesh_desc *desc, Error *error);

// Checks a mesh that has those arrays, and derives all the rest from them and from `triangles`, which it
// may reorder. `sorted` says that they are level 0 of another mesh, and keeps their order.
bool mesh_finish(Mesh *mesh, uvec3 *triangles, bool sorted, Error *error);

// Reorders triangles so that each meshlet, and each subtree of meshlets, is compact. False without memory.
bool mesh_sort_triangles(const vec3 *positions, uvec3 *triangles, uint32_t count);
// Appends sorted triangles as a level, with its meshlets and tree. False without memory.
bool mesh_add_level(Mesh *mesh, const uvec3 *triangles, uint32_t count);

// Appends ever coarser levels to a mesh that has level 0. False without memory.
bool mesh_add_lods(Mesh *mesh);
// How far the newest level strays from level 0, or `at_least`. Infinite if it takes too long to tell.
// `probes` are the distinct vertices of level 0, with neighbours close together.
float mesh_measure_error(const Mesh *mesh, const uint32_t *probes, size_t probe_count, float at_least);

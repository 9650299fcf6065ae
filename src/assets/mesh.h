// Triangle meshes in host memory, ready for the GPU.
#pragma once

#include "assets/mesh_layout.h"
#include "base/error.h"

typedef struct Mesh {
    uint32_t vertex_count;
    vec3 *positions;
    MeshVertex *vertices;
    MeshBox bounds;
    uint32_t section_count; // the highest section, plus one

    uint32_t joint_count;      // the highest joint with any weight, plus one; 0 with no skin
    MeshInfluence *influences; // one a vertex; an unused slot names joint 0
    MeshBox *joint_bounds;     // round each joint's vertices in bind space; low > high if it has none

    uint32_t morph_count;
    MeshMorph *morphs;     // morph_count runs of vertex_count
    MeshBox *morph_bounds; // round each target's position offsets

    // Meshlet m is triangles[m * MESHLET_TRIANGLES] onwards; a level's last is padded with (0, 0, 0).
    uint32_t meshlet_count;
    uvec3 *triangles;
    MeshBox *meshlet_bounds;
    uint32_t node_count;
    MeshNode *nodes;
    uint32_t lod_count; // level 0 is the mesh as given; each later one has fewer meshlets and more error
    MeshLod lods[MESH_MAX_LODS];
} Mesh;

// Checks `desc` and builds the mesh. Safe on any thread. The caller destroys the result.
Mesh *mesh_create(const gn_mesh_desc *desc, Error *error);
void mesh_destroy(Mesh *mesh);

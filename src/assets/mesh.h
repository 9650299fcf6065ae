// Triangle meshes in host memory, ready for the GPU.
#pragma once

#include "assets/mesh_layout.h"
#include "base/error.h"
#include "base/geometry.h"

// Well above what scans and CAD exports hold in one piece, and small enough that offsets fit 32 bits.
enum {
    MESH_MAX_VERTICES = 1 << 25,
    MESH_MAX_TRIANGLES = 1 << 25,
    MESH_MAX_MORPHS = 1024,
    MESH_MAX_MORPH_VERTICES = 1 << 26, // vertices times morph targets
};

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
    uint32_t triangle_count; // in level 0, without the padding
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

// Fails if a mesh of this size would be empty or past a limit.
bool mesh_check_size(uint64_t vertex_count, uint64_t triangle_count, uint64_t morph_count, Error *error);

// The unit vector in MeshVertex.normal or .tangent.
vec3 mesh_unpack_direction(uint32_t packed);

// One of the four 16-bit numbers in a MeshInfluence's pair of words.
static inline uint32_t influence_slot(uvec2 words, int slot) {
    return ((slot < 2 ? words.x : words.y) >> (slot % 2 * 16)) & 0xFFFF;
}

// What a part fills before it is sized.
#define UNIT_BOX ((MeshBox){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}})

static inline Vec3 box_centre(MeshBox box) {
    return vec3_lerp(from_vec3(box.low), from_vec3(box.high), 0.5);
}

static inline Vec3 box_half(MeshBox box) {
    return vec3_sub(from_vec3(box.high), box_centre(box));
}

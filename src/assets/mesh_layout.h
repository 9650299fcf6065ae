// A mesh's arrays as they lie in memory, on the host and on the GPU alike.
#ifndef ASSETS_MESH_LAYOUT_H
#define ASSETS_MESH_LAYOUT_H

#include "base/glsl.h"

#define MESHLET_TRIANGLES 32 // a triangle's place in its meshlet fits five bits
#define MESH_MAX_LODS 8
#define MESH_NO_MESHLET 0xFFFFFFFFu

// MeshVertex.flags, above the section in the low byte.
#define VERTEX_SECTION_MASK 0xFFu
#define VERTEX_HAS_NORMAL 0x100u // clear where the normal is missing or zero: the face's own is used
#define VERTEX_HAS_TANGENT 0x200u
#define VERTEX_LEFT_HANDED 0x400u

// Directions are octahedral (Cigolle et al. 2014, folded over z < 0), as two snorm16 with x in the low half.
STRUCT(MeshVertex) {
    uint normal;
    uint tangent;
    uint color; // unorm8 rgba with red in the low byte; rgb is sRGB-encoded
    uint flags;
    vec2 uv[2];
};

STRUCT(MeshInfluence) {
    uvec2 joints;  // four uint16
    uvec2 weights; // four unorm16 that sum to one
};

STRUCT(MeshMorph) {
    vec3 position;
    vec3 normal;
};

STRUCT(MeshBox) {
    vec3 low;
    vec3 high;
};

// A node of a tree of boxes, stored depth first: on a hit go to the next node, on a miss to `skip`.
STRUCT(MeshNode) {
    vec3 low;
    uint skip; // an index into the mesh's nodes
    vec3 high;
    uint meshlet; // an index into the mesh's meshlets, or MESH_NO_MESHLET on an inner node
};

STRUCT(MeshLod) {
    uint first_meshlet, meshlet_count;
    uint first_node, node_count;
    float error; // how far the surface may lie from level 0, in the mesh's units
};

#endif

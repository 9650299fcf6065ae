// The scene as it lies in GPU memory.
//
// The unit of culling and drawing is an item: one part, or one meshlet of one instance. A part's item is
// its instance's index. A surface is an item and one of its triangles, or one face of a part.
#ifndef RENDER_SCENE_LAYOUT_H
#define RENDER_SCENE_LAYOUT_H

#include "assets/mesh_layout.h"

#define NONE 0xFFFFFFFFu

#define MAX_LEVEL_ERROR 0.5f // pixels, for the level of detail that is drawn

#define MESHLET_ITEM 0x1000000u // set in a meshlet's item; so also the limit on instances and on meshlets
#define ITEM_BITS 25
#define TRIANGLE_BITS 5

// What a frame may have. Shaders are built without the code for what it lacks. The upper half of
// the word is for the LOBE_ bits.
#define TRAIT_TRIANGLES 0x1u
#define TRAIT_TEXTURES 0x2u
#define TRAIT_ALPHA_TESTS 0x4u
#define TRAIT_PARTLY_SOLID 0x8u // a blended material that is opaque in places
#define TRAIT_DECALS 0x10u
#define TRAIT_UNLIT 0x20u
#define TRAIT_ORTHOGRAPHIC 0x40u
#define TRAIT_CPU 0x80u

// Instance.flags. The first five shapes are gn_shape's.
#define SHAPE_BLOCK 0u
#define SHAPE_SPHERE 1u
#define SHAPE_CYLINDER 2u
#define SHAPE_WEDGE 3u
#define SHAPE_CORNER_WEDGE 4u
#define SHAPE_MESH 5u
#define SHAPE_MASK 7u
#define INSTANCE_CASTS 0x200u
#define INSTANCE_DECAL 0x400u
#define INSTANCE_UNLIT 0x800u
#define INSTANCE_TEXTURED 0x1000u
#define INSTANCE_PARTLY_SOLID 0x2000u
// The GPU sets two levels of detail each frame, in four bits each. The third is always the full mesh.
#define LEVEL_DRAWN 16
#define LEVEL_CASTING 20 // in the sun
#define LEVEL_FULL 24

// In the low bits of Appearance.material, and for all of an instance's appearances together in
// Instance.flags. An appearance is in each layer that any of its points may be in, and an alpha test then
// decides for each.
#define LAYER_OPAQUE 0x8u
#define LAYER_GLASS 0x10u
#define LAYER_WATER 0x20u
#define LAYER_CASTER 0x40u
#define LAYER_MASK 0x78u
#define APPEARANCE_ALPHA_TESTED 0x80u
#define APPEARANCE_TWO_SIDED 0x100u
#define APPEARANCE_FLAGS 0x1F8u
#define APPEARANCE_MATERIAL_SHIFT 9

#define SOLID_OPACITY 0.998f // from here up a point is drawn as opaque; between a byte's last two values
#define CASTER_OPACITY 0.5f  // above this it casts a shadow

STRUCT(Appearance) {
    uint red_green, blue_opacity; // half floats
    uint material;
    uint id;
};
DECLARE_BUFFER(Appearance, Appearance, 16);

STRUCT(Instance) {
    mat3 axes;
    vec3 high, low; // the world position is their sum
    uint flags;     // zero in a free slot
    Appearance appearance;
    mat3 inverse;
    uint geometry;
    uint first_slot;    // of a mesh, without MESHLET_ITEM; it owns one for each meshlet of level 0
    uint first_section; // an index into the appearances, or NONE
};
DECLARE_BUFFER(Instance, Instance, 16);

DECLARE_BUFFER(MeshVertex, MeshVertex, 16);
DECLARE_BUFFER(MeshBox, MeshBox, 8);
DECLARE_BUFFER(MeshNode, MeshNode, 16);
DECLARE_BUFFER(MeshMorph, MeshMorph, 8);
DECLARE_BUFFER(MeshInfluence, MeshInfluence, 16);

// A mesh, or one instance's posed copy of it.
STRUCT(Geometry) {
    // A Vec3Buffer and a Uvec3Buffer. Declared as such, glslang would load them with too little alignment.
    uint64_t positions, triangles;
    Uvec2Buffer directions; // normals and tangents, `direction_stride` apart
    MeshVertexBuffer vertices;
    MeshBoxBuffer meshlet_bounds;
    MeshNodeBuffer nodes;
    MeshBox bounds;
    uint direction_stride;
    uint has_tree; // a posed copy has none
    uint lod_count, vertex_count;
    MeshLod lods[MESH_MAX_LODS];
};
DECLARE_BUFFER(Geometry, Geometry, 8);

// MaterialHeader.flags: these, a bit for each flag of the material table, and its LOBE_ bits.
#define MATERIAL_TRIPLANAR 0x1u
#define MATERIAL_STUDS 0x2u
#define MATERIAL_BLENDS 0x4u  // its alpha is opacity
#define MATERIAL_ONE_ORM 0x8u // the roughness map also holds the metallic and occlusion maps

// What a material has. Only the maps that it has take rows of SceneInputs.maps, in the order of their slots.
STRUCT(MaterialHeader) {
    uint flags;
    uint maps; // bit n stands for gn_map_slot n
    uint first_map;
};

STRUCT(GpuMap) {
    vec3 u_row;
    uint image;
    vec3 v_row;
    uint filtering; // the sampler's index, and the UV set in bit 8
};
DECLARE_BUFFER(GpuMap, GpuMap, 16);

// Made from the material table. GpuMaterial has a `header`, and gn_material_desc's numbers and choices under
// the same names. GN_MAP_FOAM becomes MAP_FOAM, the flag `neon` MATERIAL_NEON, and the lobe "studs"
// LOBE_STUDS.
#include "material_layout.h"
DECLARE_BUFFER(GpuMaterial, GpuMaterial, 16);

STRUCT(SceneInputs) {
    InstanceBuffer instances;
    GeometryBuffer geometries;
    GpuMaterialBuffer materials;
    GpuMapBuffer maps;
    AppearanceBuffer sections;
    UintBuffer meshlet_owners; // the instance of each mesh item, or NONE
    uint instance_count, meshlet_slot_count;
};

// One instance's mesh to be skinned and morphed.
STRUCT(Deformation) {
    MeshInfluenceBuffer influences;
    MeshMorphBuffer morphs;
    uint source, target;            // geometries
    uint first_joint, first_weight; // indices of floats in the poses; NONE for what is not posed
    uint morph_count, unused;
};
DECLARE_BUFFER(Deformation, Deformation, 8);

#define DEFORM_GROUP 64

STRUCT(DeformPass) {
    DeformationBuffer deformations;
    FloatBuffer poses;
    Uvec2Buffer chunks; // for each workgroup, its deformation and its first vertex or meshlet
    uint chunk_count;
};

#endif

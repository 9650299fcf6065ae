// The state that the steps of the glTF reader share. gltf.c runs them in order.
// Here `error` is never null, and starts clear: see fields.h.
#pragma once

#include <stdatomic.h>

#include "base/map.h"
#include "import/gltf/accessor.h"
#include "import/gltf/fields.h"
#include "import/gltf/gltf.h"

typedef struct View {
    Slice bytes;
    size_t stride; // zero if packed
} View;

// An image or a mesh: the slow work, which is planned first and then done on every core.
typedef struct Job {
    Slice image;             // the file to decode, unless this is a mesh
    const json_t *primitive; // the mesh to build
    uint32_t uv_sets[2];     // which TEXCOORD attributes it takes
    uint32_t index;          // of the file's image or mesh, for messages
    uint64_t cost;
    Asset asset;
    AssetId id; // once it is in the store
} Job;

// A material whose maps still wait for their images.
typedef struct Draft {
    Material material;
    uint32_t jobs[GN_MAP_COUNT]; // MODEL_NONE for a slot with no texture
    uint32_t uv_sets[2];
    bool glossy; // the roughness slot holds specular and glossiness, which these two multiply
    float specular[3], glossiness;
    Asset baked[2]; // what becomes of a glossy material's textures: albedo, and roughness with metallic
    AssetId id;
} Draft;

// What a ModelPrimitive will hold.
typedef struct Piece {
    uint32_t job, draft;
} Piece;

typedef enum Omission {
    OMIT_POINTS_AND_LINES,
    OMIT_UV_SETS,
    OMIT_BLIND_CAMERA,
    OMIT_SECOND_SUN,
    OMIT_COUNT
} Omission;

typedef struct Gltf {
    const Import *import;
    GltfScope scope;
    Model *model;
    json_t *root;
    Slice binary; // a GLB file's own buffer
    struct {
        const json_t *accessors, *animations, *buffers, *cameras, *images, *lights, *materials, *meshes,
            *nodes, *samplers, *scenes, *skins, *textures, *views;
    } list;

    Array(Bytes) blocks; // the memory of files, data URIs and unpacked views
    Map block_of_path;
    Array(Slice) buffers;
    Array(View) views;
    Array(Accessor) accessors;
    uint64_t input_size; // of this file and those that it names
    atomic_uint_least64_t unpacked_size;
    uint64_t pixel_count;

    Array(struct NodeState {
        uint32_t parent; // among the file's nodes
        uint32_t placed; // among the model's nodes, or MODEL_NONE
        int32_t depth;   // 1 for a root
        bool in_scene;
    }) nodes;
    Array(Job) jobs;
    Array(Draft) drafts;
    Array(Piece) pieces; // one for each of the model's primitives
    Map planned;         // see gltf_planned
    bool omitted[OMIT_COUNT];
} Gltf;

// What many may refer to, and is read once.
typedef enum Plan { PLAN_IMAGE, PLAN_GEOMETRY, PLAN_MATERIAL, PLAN_MESH, PLAN_SKIN, PLAN_KEYS } Plan;

// ---- gltf.c ----

// Whether this thing was read before, and if so the value that it was given.
bool gltf_planned(const Gltf *gltf, Plan plan, uint64_t key, uint64_t *value);
bool gltf_plan(Gltf *gltf, Plan plan, uint64_t key, uint64_t value, Error *error);
// Accounts for memory before it is taken, so that a small file cannot ask for a lot. Safe on any thread.
bool gltf_spend(Gltf *gltf, uint64_t bytes, Error *error);

// ---- container.c: parses the JSON, checks its version and extensions, and fills `list`. ----

bool gltf_open(Gltf *gltf, Slice file, Error *error);

// ---- uri.c ----

bool uri_is_data(const char *uri);
// The bytes last as long as the reader.
bool gltf_fetch(Gltf *gltf, const char *uri, Slice *bytes, Error *error);
// Tells `opened` of every file that the model names, including those that will not be needed or reached.
void gltf_report_files(const Gltf *gltf);
uint8_t *gltf_new_block(Gltf *gltf, size_t size, Error *error);

// ---- buffers.c: fills `buffers`, `views` and `accessors`. ----

bool gltf_read_buffers(Gltf *gltf, Error *error);
// The accessor that a field names, or null. It must have `least` to `most` scalars a row.
const Accessor *gltf_accessor(const Gltf *gltf, const json_t *object, const char *key, uint32_t least,
                              uint32_t most, Error *error);

// ---- scene.c ----

// Fills `nodes`, and fails unless they form trees.
bool gltf_link_nodes(Gltf *gltf, Error *error);
// Adds the default scene to the model, and plans its meshes and materials.
bool gltf_read_scene(Gltf *gltf, Error *error);
// Makes sure that the model has the node and those above it.
bool gltf_place_node(Gltf *gltf, uint32_t index, Error *error);

// ---- transform.c: adds a node to the model, and a second above it if its matrix shears. ----

bool gltf_add_node(Model *model, const json_t *node, const char *name, uint32_t parent, Error *error);

// ---- lights_and_cameras.c: gives the model's node those that the file's has. ----

bool gltf_add_light(Gltf *gltf, const json_t *node, uint32_t placed, Error *error);
bool gltf_add_camera(Gltf *gltf, const json_t *node, uint32_t placed, Error *error);

// ---- animation.c ----

bool gltf_add_skin(Gltf *gltf, const json_t *node, uint32_t placed, Error *error);
bool gltf_read_clips(Gltf *gltf, Error *error);

// ---- material.c: MODEL_NONE is the default material. ----

bool gltf_plan_material(Gltf *gltf, uint32_t index, uint32_t *draft, Error *error);
// Puts the image's file name, or else its number, before the message. False.
bool gltf_blame_image(const Gltf *gltf, uint32_t index, Error *error);

// ---- gloss.c: turns specular and glossiness into metallic and roughness. Safe on any thread. ----

bool gltf_convert_glossy(const Gltf *gltf, Draft *draft, Error *error);

// ---- mesh.c ----

// Gives the model's node the mesh, morph weights and instances that the file's has.
bool gltf_add_mesh(Gltf *gltf, const json_t *node, uint32_t placed, Error *error);

// ---- geometry.c: builds a job's mesh. Safe on any thread. ----

bool gltf_build_mesh(Gltf *gltf, Job *job, Error *error);

// ---- build.c: does the jobs, and puts all that they make in the store and the model. ----

bool gltf_build(Gltf *gltf, Error *error);

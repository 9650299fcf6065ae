// The scene that stays on the GPU. Edits change host memory, and scene_upload sends them, so the device
// always holds the scene as the last frame saw it. The public header describes each call.
#pragma once

#include "assets/mesh.h"
#include "base/ranges.h"
#include "render/frame.h"
#include "render/scene/opacity.h"
#include "render/scene/slots.h"
#include "render/scene/table.h"

enum { MAX_DECALS = 4096, MAX_DISTURBANCES = 1 << 16 };

typedef struct Ball {
    Vec3 centre;
    double radius;
} Ball;

typedef struct SceneTexture {
    GpuImage *image;
    AlphaRange alpha;
} SceneTexture;

typedef struct SceneMaterial {
    uint32_t flags; // what it adds to Instance.flags, whatever its opacity
    uint32_t lobes; // its LOBE_ bits, shifted down
    gn_pipeline pipeline;
    AlphaRange alpha;
    float alpha_cutoff;
} SceneMaterial;

// The host's side of a Geometry.
typedef struct SceneMesh {
    GpuBuffer *buffer;
    uint32_t section_count, joint_count, morph_count;
    MeshBox *reach; // round each joint's vertices, then round each morph's offsets
    uint64_t influences, morphs;
    AlphaRange alpha; // of its vertices' colours

    struct Pose { // for one instance's posed copy
        uint32_t source;
        float *values; // joint matrices, then morph weights
        bool has_joints, is_due;
    } pose;
} SceneMesh;

// What an instance may have that the frame must plan for.
typedef enum Census {
    CENSUS_GLASS,
    CENSUS_WATER,
    CENSUS_ALPHA_TESTED,
    CENSUS_PARTLY_SOLID,
    CENSUS_UNLIT,
    CENSUS_TEXTURED,
    CENSUS_COUNT
} Census;

typedef struct Scene {
    Gpu *gpu;
    Slots texture_slots, material_slots, mesh_slots, instance_slots;
    Array(SceneTexture) textures;
    Array(SceneMaterial) materials; // the first is the default
    Array(uint32_t) map_textures;   // the texture of each row of gpu_maps
    Array(SceneMesh) meshes;
    Table gpu_materials, gpu_maps, geometries, instances, sections, meshlet_owners;
    Ranges map_ranges, section_ranges, meshlet_ranges;

    uint32_t census[CENSUS_COUNT];
    uint32_t lobe_census[LOBE_COUNT]; // how many drawn instances have each
    Array(uint32_t) decals;           // instances, oldest first
    Array(uint32_t) due_poses;        // geometries
    Array(Ball) disturbances;         // where casters came, went or changed since the last frame
    bool disturbed_everywhere;        // there were too many to list, or nothing needs the list
    Array(GpuBuffer *) retired_buffers;
    Array(GpuImage *) retired_images;
} Scene;

bool scene_init(Scene *scene, Gpu *gpu, Error *error);
void scene_free(Scene *scene);
// Sends the edits, poses meshes, chooses levels of detail, and tells `frame` and its shaders of the scene.
bool scene_upload(Scene *scene, Frame *frame, Error *error);
// Call it once the frame has no more use for the disturbances. `watched` says that the next will need them.
void scene_settle(Scene *scene, bool watched);

gn_texture scene_add_texture(Scene *scene, const gn_texture_desc *desc, Error *error);
gn_material scene_add_material(Scene *scene, const gn_material_desc *desc, Error *error);
gn_mesh scene_add_mesh(Scene *scene, const Mesh *mesh, Error *error);
void scene_release_texture(Scene *scene, uint32_t slot);
void scene_release_material(Scene *scene, uint32_t slot);
void scene_release_mesh(Scene *scene, uint32_t slot);

gn_instance scene_add_instance(Scene *scene, const gn_instance_desc *desc, Error *error);
bool scene_update_instance(Scene *scene, gn_instance handle, const gn_instance_desc *desc, Error *error);
bool scene_pose_instance(Scene *scene, gn_instance handle, const gn_pose *pose, Error *error);
void scene_remove_instance(Scene *scene, gn_instance handle);

// In world space.
Ball scene_instance_ball(const Scene *scene, const Instance *instance);

static inline uint32_t frame_item_count(const Frame *frame) {
    return frame->constants.scene.instance_count + frame->constants.scene.meshlet_slot_count;
}

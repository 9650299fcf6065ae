#include "render/scene/pose.h"

#include <string.h>

#include "assets/bounds.h"
#include "assets/finite.h"
#include "shaders.h"

enum { JOINT_FLOATS = 12 };

static size_t joint_floats(const SceneMesh *mesh) {
    return (size_t)mesh->joint_count * JOINT_FLOATS;
}

bool pose_check(const SceneMesh *mesh, const gn_pose *pose, Error *error) {
    if ((pose->joints && pose->joint_count < mesh->joint_count) ||
        (pose->morph_weights && pose->morph_count < mesh->morph_count) ||
        (pose->sections && pose->section_count < mesh->section_count))
        return error_input(error, "the mesh needs %u joints, %u morph weights and %u sections",
                           mesh->joint_count, mesh->morph_count, mesh->section_count);
    if ((pose->joints && !all_finite((const float *)pose->joints, joint_floats(mesh))) ||
        (pose->morph_weights && !all_finite(pose->morph_weights, mesh->morph_count)))
        return error_input(error, "the pose is not finite");
    return true;
}

// The copy takes over the caller's hold on the shared mesh.
static bool make_copy(Scene *scene, uint32_t *slot, Error *error) {
    if (!scene_prepare_geometry(scene, error))
        return false;
    const SceneMesh *source = &scene->meshes.items[*slot];
    float *values = calloc(joint_floats(source) + source->morph_count, sizeof *values);
    if (!values)
        return error_memory(error);
    Geometry geometry = *(const Geometry *)table_row(&scene->geometries, *slot);
    const size_t bounds = geometry.lods[0].meshlet_count * sizeof(MeshBox),
                 directions = geometry.vertex_count * sizeof(uvec2);
    GpuBuffer *buffer =
        gpu_buffer_create(scene->gpu, bounds + directions + geometry.vertex_count * sizeof(vec3));
    geometry.meshlet_bounds = gpu_address(buffer);
    geometry.directions = geometry.meshlet_bounds + bounds;
    geometry.positions = geometry.directions + directions;
    geometry.direction_stride = geometry.lod_count = 1;
    geometry.has_tree = false;

    const uint64_t handle = slots_take(&scene->mesh_slots);
    slots_revoke(&scene->mesh_slots, handle);
    scene->meshes.items[slot_of(handle)] = (SceneMesh){.buffer = buffer, .pose = {*slot, values}};
    *slot = slot_of(handle);
    *(Geometry *)table_edit(&scene->geometries, *slot) = geometry;
    return true;
}

static MeshBox posed_bounds(const SceneMesh *source, MeshBox rest, const struct Pose *pose) {
    const PosedBoxes posed = {rest,
                              pose->has_joints ? source->joint_count : 0,
                              source->morph_count,
                              source->reach,
                              source->reach + source->joint_count,
                              (const float(*)[3][4])pose->values,
                              pose->values + joint_floats(source)};
    const Bounds exact = bounds_of_pose(&AFFINE_IDENTITY, &posed);
    const Vec3 slack =
        vec3_scale(vec3_max(vec3_abs(exact.low), vec3_abs(exact.high)), 1e-4); // weights are rounded
    return (MeshBox){to_vec3(vec3_sub(exact.low, slack)), to_vec3(vec3_add(exact.high, slack))};
}

bool pose_set(Scene *scene, uint32_t *geometry, const gn_pose *pose, Error *error) {
    const SceneMesh *source = &scene->meshes.items[pose_source(scene, *geometry)];
    const bool skins = pose->joints && source->joint_count,
               morphs = pose->morph_weights && source->morph_count;
    if (!skins && !morphs)
        return true;
    if (!array_reserve(&scene->due_poses, scene->due_poses.count + 1))
        return error_memory(error);
    if (pose_source(scene, *geometry) == *geometry && !make_copy(scene, geometry, error))
        return false;

    struct Pose *kept = &scene->meshes.items[*geometry].pose;
    source = &scene->meshes.items[kept->source];
    if (skins)
        memcpy(kept->values, pose->joints, joint_floats(source) * sizeof(float));
    if (morphs)
        memcpy(kept->values + joint_floats(source), pose->morph_weights, source->morph_count * sizeof(float));
    kept->has_joints |= skins;
    if (!kept->is_due)
        scene->due_poses.items[scene->due_poses.count++] = *geometry;
    kept->is_due = true;
    const Geometry *rest = table_row(&scene->geometries, kept->source);
    ((Geometry *)table_edit(&scene->geometries, *geometry))->bounds =
        posed_bounds(source, rest->bounds, kept);
    return true;
}

// What one frame's poses upload.
typedef struct Workload {
    Array(Deformation) deformations;
    Bytes values;
    Array(uvec2) chunks[2]; // of vertices, and of meshlets
} Workload;

static bool add_work(const Scene *scene, uint32_t slot, Workload *work) {
    const struct Pose *pose = &scene->meshes.items[slot].pose;
    const SceneMesh *source = &scene->meshes.items[pose->source];
    const Geometry *geometry = table_row(&scene->geometries, slot);
    const uint32_t counts[] = {geometry->vertex_count, geometry->lods[0].meshlet_count};
    for (int step = 0; step < 2; step++)
        for (uint32_t first = 0; first < counts[step]; first += DEFORM_GROUP)
            if (!array_push(&work->chunks[step], (uvec2){work->deformations.count, first}))
                return false;
    const uint32_t start = work->values.count / sizeof(float);
    const Deformation deformation = {
        source->influences,           source->morphs,     pose->source, slot, pose->has_joints ? start : NONE,
        start + joint_floats(source), source->morph_count};
    return array_push(&work->deformations, deformation) &&
           bytes_append(&work->values, pose->values,
                        (joint_floats(source) + source->morph_count) * sizeof(float));
}

static void dispatch_work(Gpu *gpu, const Workload *work) {
    GpuBuffer *deformations = gpu_buffer_from(gpu, "pose.deformations", work->deformations.items,
                                              work->deformations.count * sizeof(Deformation));
    GpuBuffer *values = gpu_buffer_from(gpu, "pose.values", work->values.items, work->values.count);
    for (int step = 0; step < 2; step++) {
        const size_t count = work->chunks[step].count;
        GpuBuffer *chunks = gpu_buffer_from(gpu, step ? "pose.meshlets" : "pose.vertices",
                                            work->chunks[step].items, count * sizeof(uvec2));
        const DeformPass pass = {gpu_read(gpu, deformations), gpu_read(gpu, values), gpu_read(gpu, chunks),
                                 count};
        gpu_dispatch(gpu, step ? GPU_KERNEL(scene_refit_comp) : GPU_KERNEL(scene_deform_comp),
                     GPU_PARAMS(pass), gpu_groups(count, 1));
        gpu_barrier(gpu);
    }
}

bool poses_apply(Scene *scene, Error *error) {
    Workload work = {0};
    bool ok = true;
    array_each (slot, &scene->due_poses)
        ok = ok && (!scene->meshes.items[*slot].pose.is_due || add_work(scene, *slot, &work));
    if (ok && work.deformations.count)
        dispatch_work(scene->gpu, &work);
    while (ok && scene->due_poses.count)
        scene->meshes.items[array_pop(&scene->due_poses)].pose.is_due = false;
    array_free(&work.deformations), array_free(&work.values);
    array_free(&work.chunks[0]), array_free(&work.chunks[1]);
    return ok || error_memory(error);
}

// Skinning and morphing. A posed instance has a geometry of its own, which the GPU rewrites.
#pragma once

#include "render/scene/scene.h"

// Fails unless `pose` has enough finite joints and weights for the mesh.
bool pose_check(const SceneMesh *mesh, const gn_pose *pose, Error *error);
// Poses `*geometry`, first swapping it for a copy if it is a shared mesh.
bool pose_set(Scene *scene, uint32_t *geometry, const gn_pose *pose, Error *error);
// Records the GPU's work for all that were set since the last call.
bool poses_apply(Scene *scene, Error *error);

// The shared mesh behind a geometry.
static inline uint32_t pose_source(const Scene *scene, uint32_t geometry) {
    const struct Pose *pose = &scene->meshes.items[geometry].pose;
    return pose->values ? pose->source : geometry;
}

// Makes room for one more geometry, shared or posed.
bool scene_prepare_geometry(Scene *scene, Error *error);

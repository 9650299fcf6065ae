// What every importer makes: a tree of nodes, ready to be spawned as entities.
// It is all flat arrays that index one another. No record has padding, as their bytes are hashed and sent.
#pragma once

#include "assets/id.h"
#include "base/array.h"
#include "base/error.h"
#include "base/geometry.h"

#define MODEL_NONE UINT32_MAX

enum { MODEL_MAX_NODES = 1 << 22 }; // four times the largest world that draws at 60 frames a second

// Items `first` to `first + count - 1` of one of the model's arrays.
typedef struct Span {
    uint32_t first, count;
} Span;

typedef struct ModelNode {
    Vec3 position; // these three are relative to the parent; a mirror is a negative scale
    Quat rotation;
    Vec3 scale;
    uint32_t name;   // see model_name
    uint32_t parent; // an earlier node, or MODEL_NONE
    Span primitives;
    Span weights;                       // in `floats`: one for each morph target of its meshes
    uint32_t part, light, camera, skin; // each an index, or MODEL_NONE
} ModelNode;

typedef struct ModelPrimitive {
    AssetId mesh, material;
} ModelPrimitive;

typedef struct ModelPart {
    AssetId material; // zero for the default
    float size[3];
    float color[3]; // sRGB
    float transparency;
    uint16_t shape;        // a gn_shape
    uint16_t casts_shadow; // 0 or 1
} ModelPart;

// A point light, or a spot that shines along its node's -Z. The units are gn_light's.
typedef struct ModelLight {
    float color[3]; // linear
    float intensity, range;
    float inner_angle, outer_angle; // half-angles in radians
    uint16_t spot, casts_shadow;    // 0 or 1
} ModelLight;

// Looks along its node's -Z.
typedef struct ModelCamera {
    float fov_y; // radians
    float near_z, far_z;
    float ortho_height, aspect_ratio; // zero for a perspective, and for the shape of any picture
} ModelCamera;

// A skinned vertex goes to sum(weight * world_from_joint_node * joint_from_bind * vertex) in the world,
// wherever the node that holds the mesh may be.
typedef struct ModelJoint {
    Affine joint_from_bind;
    uint64_t node;
} ModelJoint;

typedef struct ModelSkin {
    Span joints; // at least as many as its nodes' meshes use
} ModelSkin;

typedef enum ModelPath { PATH_POSITION, PATH_ROTATION, PATH_SCALE, PATH_WEIGHTS } ModelPath;
typedef enum Interpolation { INTERPOLATE_STEP, INTERPOLATE_LINEAR, INTERPOLATE_CUBIC } Interpolation;

// Keyframes for one property of one node. Read it with model_sample.
typedef struct ModelChannel {
    uint32_t node;
    ModelPath path;
    Interpolation interpolation;
    Span times, values; // in `floats`; a cubic key holds an in-tangent, a value and an out-tangent
} ModelChannel;

typedef struct ModelClip {
    uint32_t name;
    float duration; // seconds
    Span channels;
} ModelClip;

// What the file says of the scene as a whole, for when it is the whole scene.
typedef struct ModelSettings {
    Vec3 camera_position; // in the model's space
    Quat camera_rotation;
    ModelCamera camera;               // its clipping planes are not used
    float sun_azimuth, sun_elevation; // degrees
    float sun_tint[3];                // linear
    float sun_intensity;              // zero in a file that has lights, none of them a sun
    uint16_t has_camera, has_sun;     // 0 or 1; when 0, the fields above mean nothing
} ModelSettings;

// The zero value is an empty model. Several nodes may be roots.
typedef struct Model {
    Array(ModelNode) nodes;
    Array(ModelPrimitive) primitives;
    Array(ModelPart) parts;
    Array(ModelLight) lights;
    Array(ModelCamera) cameras;
    Array(ModelSkin) skins;
    Array(ModelJoint) joints;
    Array(ModelClip) clips;
    Array(ModelChannel) channels;
    Array(float) floats;
    Array(char) names; // zero-terminated strings
    ModelSettings settings;
} Model;

// Frees the arrays and leaves an empty model.
void model_free(Model *model);

// Appends an empty node at its parent's origin. The pointer lasts until the next node is added.
ModelNode *model_add_node(Model *model, const char *name, uint32_t parent, Error *error);
// Copies `name` into the model, and gives what model_name takes.
bool model_add_name(Model *model, const char *name, uint32_t *offset, Error *error);

static inline const char *model_name(const Model *model, uint32_t offset) {
    return model->names.items + offset;
}

// The map from a node's space to the model's, at rest.
Affine model_from_node(const Model *model, uint32_t node);

// Floats in one of the channel's values: 3, 4 (xyzw), or one for each of the node's weights.
uint32_t model_channel_width(const Model *model, const ModelChannel *channel);
// Writes the channel's value at `seconds`. It holds still before its first key and after its last.
void model_sample(const Model *model, const ModelChannel *channel, double seconds, float *value);

// Fails for an index out of range or a number that is not finite. The store checks each model that it takes.
bool model_check(const Model *model, Error *error);

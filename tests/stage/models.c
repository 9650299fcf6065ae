#include "stage/models.h"

#include <libgen.h>

#include "import/import.h"
#include "stage/meshes.h"

// Undoes the octahedral packing that assets/mesh_layout.h describes.
static Vec3 unpack_normal(uint32_t packed) {
    const double x = (int16_t)packed / 32767.0, y = (int16_t)(packed >> 16) / 32767.0;
    const double z = 1 - fabs(x) - fabs(y), fold = MAX(-z, 0);
    return vec3_normalize(V(x - copysign(fold, x), y - copysign(fold, y), z));
}

// A copy of the mesh's full level of detail. A skinned one loses its normals.
static gn_mesh_desc describe_mesh(const Mesh *mesh) {
    const uint32_t count = mesh->vertex_count,
                   index_count = 3 * MESHLET_TRIANGLES * mesh->lods[0].meshlet_count;
    float *positions = keep_array(float, 3 * count), *normals = keep_array(float, 3 * count);
    float *weights = keep_array(float, 4 * count);
    uint16_t *joints = keep_array(uint16_t, 4 * count);
    uint32_t *indices = keep_array(uint32_t, index_count);
    memcpy(positions, mesh->positions, count * sizeof *mesh->positions);
    memcpy(indices, mesh->triangles, index_count * sizeof *indices);
    gn_mesh_desc desc = {count, positions, .index_count = index_count, .indices = indices};

    for (uint32_t i = 0; i < count; i++)
        vec3_to_floats(unpack_normal(mesh->vertices[i].normal), &normals[3 * i]);
    if (!mesh->joint_count) {
        desc.normals = normals;
        return desc;
    }
    for (uint32_t i = 0; i < 4 * count; i++) {
        uint16_t influence[2][4];
        memcpy(influence, &mesh->influences[i / 4], sizeof influence);
        joints[i] = influence[0][i % 4];
        weights[i] = influence[1][i % 4] / 65535.0f;
    }
    desc.joints = joints, desc.weights = weights;
    return desc;
}

// The same model with nodes of its own, which the clip has moved.
static Model play_clip(const Model *model, const char *name, double seconds) {
    Model posed = *model;
    posed.nodes.items = keep_array(ModelNode, model->nodes.count);
    memcpy(posed.nodes.items, model->nodes.items, model->nodes.count * sizeof(ModelNode));
    array_each (clip, &model->clips) {
        if (strcmp(model_name(model, clip->name), name) != 0)
            continue;
        for (uint32_t i = 0; i < clip->channels.count; i++) {
            const ModelChannel *channel = &model->channels.items[clip->channels.first + i];
            assert_true(channel->path == PATH_ROTATION || channel->path == PATH_POSITION);
            float value[4];
            model_sample(model, channel, seconds, value);
            if (channel->path == PATH_ROTATION)
                posed.nodes.items[channel->node].rotation = (Quat){value[0], value[1], value[2], value[3]};
            else
                posed.nodes.items[channel->node].position = vec3_from_floats(value);
        }
        return posed;
    }
    fail_test("the model has no clip \"%s\"", name);
}

static void add_primitive(const Model *model, uint32_t node, const Mesh *mesh) {
    const gn_mesh_desc desc = describe_mesh(mesh);
    Prop *prop = add_mesh(&desc, V(0, 0, 0), V(1, 1, 1), QUAT_IDENTITY);
    if (!desc.joints) {
        prop_set_map(prop, model_from_node(model, node));
        return;
    }
    const Span joints = model->skins.items[model->nodes.items[node].skin].joints;
    float(*rows)[3][4] = keep_zeroed(joints.count, sizeof *rows);
    for (uint32_t i = 0; i < joints.count; i++) {
        const ModelJoint *joint = &model->joints.items[joints.first + i];
        const Affine model_from_joint = model_from_node(model, joint->node);
        const Affine model_from_bind = affine_mul(&model_from_joint, &joint->joint_from_bind);
        joint_rows(&model_from_bind, rows[i]);
    }
    pose_mesh(prop, &desc, &(gn_pose){.joints = rows, .joint_count = joints.count});
}

void add_model(const char *path, const char *clip, double seconds) {
    Error error;
    const char *folder = dirname(keep(strdup(path)));
    const Import import = {store_create(&error), folder, folder};
    assert_ok(import.store, error);
    const AssetId id = import_model(&import, basename(keep(strdup(path))), &error);
    assert_ok(id, error);
    const Model *rest = store_model(import.store, id, &error);
    const Model model = clip ? play_clip(rest, clip, seconds) : *rest;

    for (uint32_t node = 0; node < model.nodes.count; node++) {
        const Span span = model.nodes.items[node].primitives;
        for (uint32_t i = span.first; i < span.first + span.count; i++)
            add_primitive(&model, node, store_mesh(import.store, model.primitives.items[i].mesh, &error));
    }
    store_destroy(import.store);
}

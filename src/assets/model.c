#include "assets/model.h"

#include <string.h>

void model_free(Model *model) {
    free(model->nodes.items);
    free(model->primitives.items);
    free(model->parts.items);
    free(model->lights.items);
    free(model->cameras.items);
    free(model->skins.items);
    free(model->joints.items);
    free(model->clips.items);
    free(model->channels.items);
    free(model->floats.items);
    free(model->names.items);
    *model = (Model){0};
}

bool model_add_name(Model *model, const char *name, uint32_t *offset, Error *error) {
    const size_t start = model->names.count, size = strlen(name) + 1;
    if (start + size > UINT32_MAX)
        return error_input(error, "the names take more than 4 GiB");
    if (!array_resize(&model->names, start + size))
        return error_memory(error);
    memcpy(model->names.items + start, name, size);
    *offset = start;
    return true;
}

static bool append_node(Model *model, const char *name, uint32_t parent, Error *error) {
    ModelNode node = {.rotation = QUAT_IDENTITY, .scale = {1, 1, 1}, .parent = parent};
    node.part = node.light = node.camera = node.skin = MODEL_NONE;
    if (model->nodes.count == MODEL_MAX_NODES)
        return error_input(error, "over the limit of %d nodes", MODEL_MAX_NODES);
    return model_add_name(model, name, &node.name, error) &&
           (array_push(&model->nodes, node) || error_memory(error));
}

ModelNode *model_add_node(Model *model, const char *name, uint32_t parent, Error *error) {
    return append_node(model, name, parent, error) ? &model->nodes.items[model->nodes.count - 1] : NULL;
}

Affine model_from_node(const Model *model, uint32_t node) {
    Affine map = AFFINE_IDENTITY;
    for (; node != MODEL_NONE; node = model->nodes.items[node].parent) {
        const ModelNode *at = &model->nodes.items[node];
        const Affine local = affine_from_parts(at->position, at->rotation, at->scale);
        map = affine_mul(&local, &map);
    }
    return map;
}

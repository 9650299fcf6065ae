// The tree of nodes.
#include <string.h>

#include "import/gltf/reader.h"

enum { MAX_DEPTH = 1000 }; // a chain of bones has a few dozen

static bool link_children(Gltf *gltf, uint32_t index, Error *error) {
    const json_t *children = field_array(json_array_get(gltf->list.nodes, index), "children", error);
    for (size_t i = 0; i < json_array_size(children); i++) {
        const uint32_t child = value_index(json_array_get(children, i), "child", gltf->list.nodes, error);
        if (!sound(error))
            return false;
        const uint32_t other = gltf->nodes.items[child].parent;
        if (other != MODEL_NONE && other != index)
            return error_input(error,
                               "node %u is also the child of node %u, so the nodes form a cycle or a "
                               "graph and not a tree",
                               child, other);
        gltf->nodes.items[child].parent = index;
    }
    return sound(error);
}

// Climbs to a root or to a node that was measured before, then notes the depth of each node on the way.
static bool measure_depth(Gltf *gltf, uint32_t start, Error *error) {
    enum { CLIMBING = -1 };
    struct NodeState *nodes = gltf->nodes.items;
    int32_t depth = 0;
    uint32_t top = start;
    for (; top != MODEL_NONE && nodes[top].depth == 0; top = nodes[top].parent, depth++)
        nodes[top].depth = CLIMBING;
    if (top != MODEL_NONE && nodes[top].depth == CLIMBING)
        return error_input(error, "the nodes form a cycle: node %u is its own ancestor", top);
    depth += top == MODEL_NONE ? 0 : nodes[top].depth;
    if (depth > MAX_DEPTH)
        return error_input(error, "nodes are nested over the limit of %d deep", MAX_DEPTH);
    for (uint32_t at = start; at != top; at = nodes[at].parent)
        nodes[at].depth = depth--;
    return true;
}

bool gltf_link_nodes(Gltf *gltf, Error *error) {
    const size_t count = json_array_size(gltf->list.nodes);
    if (count > MODEL_MAX_NODES)
        return error_input(error, "%zu nodes is over the limit of %d", count, MODEL_MAX_NODES);
    if (!array_resize(&gltf->nodes, count))
        return error_memory(error);
    array_each (node, &gltf->nodes)
        node->parent = node->placed = MODEL_NONE;
    for (uint32_t i = 0; i < count; i++)
        if (!link_children(gltf, i, error))
            return error_within(error, "node %u", i);
    for (uint32_t i = 0; i < count; i++)
        if (!measure_depth(gltf, i, error))
            return false;
    return true;
}

// A node with no name takes its mesh's.
static const char *name_of(const Gltf *gltf, const json_t *node, Error *error) {
    const json_t *mesh =
        json_array_get(gltf->list.meshes, field_index(node, "mesh", gltf->list.meshes, error));
    return field_text(node, "name", field_text(mesh, "name", "Node", error), error);
}

bool gltf_place_node(Gltf *gltf, uint32_t index, Error *error) {
    struct NodeState *node = &gltf->nodes.items[index];
    if (node->placed != MODEL_NONE)
        return true;
    const bool root = node->parent == MODEL_NONE;
    if (!root && !gltf_place_node(gltf, node->parent, error))
        return false;
    const json_t *json = json_array_get(gltf->list.nodes, index);
    const char *name = name_of(gltf, json, error);
    if (!gltf_spend(gltf, strlen(name), error) ||
        !gltf_add_node(gltf->model, json, name, root ? MODEL_NONE : gltf->nodes.items[node->parent].placed,
                       error))
        return error_within(error, "node %u", index);
    node->placed = gltf->model->nodes.count - 1;
    return true;
}

// Only the scene's nodes get meshes, lights and cameras. One that a skin brings in from outside it stays
// empty.
static bool add_subtree(Gltf *gltf, uint32_t index, Error *error) {
    struct NodeState *node = &gltf->nodes.items[index];
    const json_t *json = json_array_get(gltf->list.nodes, index),
                 *children = json_object_get(json, "children");
    if (node->in_scene)
        return true;
    node->in_scene = true;
    if (!gltf_place_node(gltf, index, error))
        return false;
    if (!gltf_add_mesh(gltf, json, node->placed, error) || !gltf_add_light(gltf, json, node->placed, error) ||
        !gltf_add_camera(gltf, json, node->placed, error))
        return error_within(error, "node %u", index);
    for (size_t i = 0; i < json_array_size(children); i++)
        if (!add_subtree(gltf, json_real_value(json_array_get(children, i)), error))
            return false;
    return true;
}

// A file with no scenes is a library, and all its trees are shown.
bool gltf_read_scene(Gltf *gltf, Error *error) {
    const json_t *scenes = gltf->list.scenes;
    const uint32_t chosen = field_index(gltf->root, "scene", scenes, error);
    const json_t *roots =
        field_array(json_array_get(scenes, chosen == MODEL_NONE ? 0 : chosen), "nodes", error);
    for (size_t i = 0; i < json_array_size(roots) && sound(error); i++) {
        const uint32_t root =
            value_index(json_array_get(roots, i), "the scene's node", gltf->list.nodes, error);
        if (sound(error))
            add_subtree(gltf, root, error);
    }
    for (uint32_t i = 0; json_array_size(scenes) == 0 && i < gltf->nodes.count && sound(error); i++)
        if (gltf->nodes.items[i].parent == MODEL_NONE)
            add_subtree(gltf, i, error);
    return sound(error);
}

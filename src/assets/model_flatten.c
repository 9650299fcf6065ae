#include "assets/model_flatten.h"

#include "base/color.h"

typedef struct Flat {
    const Model *model;
    Affine *model_from_nodes;
    float *positions, *normals, *tangents, *colors, *uv[2];
    uvec3 *triangles;
    size_t vertex_count, triangle_count;
} Flat;

static Affine model_from_vertex(const Flat *flat, const ModelNode *node, const Mesh *mesh, uint32_t vertex) {
    const Model *model = flat->model;
    if (node->skin == MODEL_NONE || !mesh->influences)
        return flat->model_from_nodes[node - model->nodes.items];
    const ModelJoint *joints = model->joints.items + model->skins.items[node->skin].joints.first;
    Affine sum = {0};
    for (int slot = 0; slot < 4; slot++) {
        const ModelJoint *joint = &joints[influence_slot(mesh->influences[vertex].joints, slot)];
        const double weight = influence_slot(mesh->influences[vertex].weights, slot) / 65535.0;
        const Affine map = affine_mul(&flat->model_from_nodes[joint->node], &joint->joint_from_bind);
        for (int axis = 0; axis < 3; axis++)
            sum.axes[axis] = vec3_add(sum.axes[axis], vec3_scale(map.axes[axis], weight));
        sum.origin = vec3_add(sum.origin, vec3_scale(map.origin, weight));
    }
    return sum;
}

// The cofactors take a normal where the inverse transpose does, but reverse it under a mirror.
static Vec3 map_normal(const Affine *map, Vec3 normal) {
    const Vec3 *axes = map->axes;
    const Affine cofactors = {
        .axes = {vec3_cross(axes[1], axes[2]), vec3_cross(axes[2], axes[0]), vec3_cross(axes[0], axes[1])}};
    return vec3_normalize(affine_vector(&cofactors, normal));
}

static void add_vertex(Flat *flat, const ModelNode *node, const Mesh *mesh, uint32_t index) {
    const MeshVertex *vertex = &mesh->vertices[index];
    Vec3 position = from_vec3(mesh->positions[index]),
         normal = from_vec3(mesh_unpack_direction(vertex->normal));
    for (size_t target = 0; target < MIN(mesh->morph_count, node->weights.count); target++) {
        const MeshMorph *morph = &mesh->morphs[target * mesh->vertex_count + index];
        const float weight = flat->model->floats.items[node->weights.first + target];
        position = vec3_add(position, vec3_scale(from_vec3(morph->position), weight));
        normal = vec3_add(normal, vec3_scale(from_vec3(morph->normal), weight));
    }

    const Affine map = model_from_vertex(flat, node, mesh, index);
    const float side = affine_determinant(&map) < 0 ? -1 : 1;
    const size_t at = flat->vertex_count++;
    vec3_to_floats(affine_point(&map, position), flat->positions + 3 * at);
    if (vertex->flags & VERTEX_HAS_NORMAL)
        vec3_to_floats(vec3_scale(map_normal(&map, normal), side), flat->normals + 3 * at);
    if (vertex->flags & VERTEX_HAS_TANGENT)
        vec3_to_floats(affine_vector(&map, from_vec3(mesh_unpack_direction(vertex->tangent))),
                       flat->tangents + 4 * at);
    flat->tangents[4 * at + 3] = vertex->flags & VERTEX_LEFT_HANDED ? -side : side;
    for (int channel = 0; channel < 4; channel++) {
        const float value = (vertex->color >> 8 * channel & 0xFF) / 255.0f;
        flat->colors[4 * at + channel] = channel < 3 ? linear_from_srgb(value) : value;
    }
    for (int set = 0; set < 2; set++)
        flat->uv[set][2 * at] = vertex->uv[set].x, flat->uv[set][2 * at + 1] = vertex->uv[set].y;
}

static void add_mesh(Flat *flat, const ModelNode *node, const Mesh *mesh) {
    const uint32_t first = flat->vertex_count;
    const Affine map = model_from_vertex(flat, node, mesh, 0);
    const bool mirrored = affine_determinant(&map) < 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        add_vertex(flat, node, mesh, i);
    for (const uvec3 *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++)
        flat->triangles[flat->triangle_count++] =
            (uvec3){first + t->x, first + (mirrored ? t->z : t->y), first + (mirrored ? t->y : t->z)};
}

static void count_mesh(Flat *flat, const ModelNode *node __attribute__((unused)), const Mesh *mesh) {
    flat->vertex_count += mesh->vertex_count;
    flat->triangle_count += mesh->triangle_count;
}

static bool each_mesh(Store *store, Flat *flat, void (*visit)(Flat *, const ModelNode *, const Mesh *),
                      Error *error) {
    flat->vertex_count = flat->triangle_count = 0;
    array_each (node, &flat->model->nodes)
        for (uint32_t i = 0; i < node->primitives.count && flat->vertex_count <= MESH_MAX_VERTICES; i++) {
            const ModelPrimitive *primitive = &flat->model->primitives.items[node->primitives.first + i];
            const Mesh *mesh = store_mesh(store, primitive->mesh, error);
            if (!mesh)
                return false;
            visit(flat, node, mesh);
        }
    return mesh_check_size(flat->vertex_count, flat->triangle_count, 0, error);
}

static bool fill(Store *store, Flat *flat, Asset *mesh, Error *error) {
    const size_t count = flat->vertex_count;
    flat->normals = flat->positions + 3 * count;
    flat->tangents = flat->normals + 3 * count;
    flat->colors = flat->tangents + 4 * count;
    flat->uv[0] = flat->colors + 4 * count;
    flat->uv[1] = flat->uv[0] + 2 * count;
    for (size_t i = 0; i < flat->model->nodes.count; i++) {
        const ModelNode *node = &flat->model->nodes.items[i];
        const Affine local = affine_from_parts(node->position, node->rotation, node->scale);
        flat->model_from_nodes[i] =
            node->parent == MODEL_NONE ? local : affine_mul(&flat->model_from_nodes[node->parent], &local);
    }
    const gn_mesh_desc desc = {.vertex_count = count,
                               .positions = flat->positions,
                               .normals = flat->normals,
                               .tangents = flat->tangents,
                               .colors = flat->colors,
                               .uv = {flat->uv[0], flat->uv[1]},
                               .index_count = 3 * flat->triangle_count,
                               .indices = &flat->triangles->x};
    return each_mesh(store, flat, add_mesh, error) && asset_from_mesh(mesh, &desc, error);
}

bool model_flatten(Store *store, const Model *model, Asset *mesh, Error *error) {
    enum { FLOATS_PER_VERTEX = 3 + 3 + 4 + 4 + 2 + 2 };
    Flat flat = {model};
    if (!each_mesh(store, &flat, count_mesh, error))
        return false;
    flat.model_from_nodes = calloc(model->nodes.count, sizeof *flat.model_from_nodes);
    flat.positions = calloc(MAX(flat.vertex_count, 1), FLOATS_PER_VERTEX * sizeof *flat.positions);
    flat.triangles = calloc(MAX(flat.triangle_count, 1), sizeof *flat.triangles);
    const bool ok = flat.model_from_nodes && flat.positions && flat.triangles
                        ? fill(store, &flat, mesh, error)
                        : error_memory(error);
    free(flat.model_from_nodes);
    free(flat.positions);
    free(flat.triangles);
    return ok;
}

// Plans the meshes that the scene uses. Primitives with the same geometry share one job.
#include "import/gltf/reader.h"

enum { MODE_TRIANGLES = 4, MODE_LAST = 6 };
enum { COST_PER_CORNER = 32 }; // in pixels decoded

static int hash_text(const char *text, size_t size, void *hash) {
    *(uint64_t *)hash = hash_bytes(text, size, *(uint64_t *)hash);
    return 0;
}

static bool plan_geometry(Gltf *gltf, Job job, uint32_t *index, Error *error) {
    static const char *const members[] = {"attributes", "indices", "mode", "targets", "extensions"};
    uint64_t key = hash_bytes(job.uv_sets, sizeof job.uv_sets, 0), known = gltf->jobs.count;
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const json_t *member = json_object_get(job.primitive, members[i]);
        hash_text(members[i], 1, &key);
        if (member && json_dump_callback(member, hash_text, &key, JSON_ENCODE_ANY) != 0)
            return error_memory(error);
    }
    if (!gltf_planned(gltf, PLAN_GEOMETRY, key, &known) &&
        !(gltf_plan(gltf, PLAN_GEOMETRY, key, known, error) &&
          (array_push(&gltf->jobs, job) || error_memory(error))))
        return false;
    *index = known;
    return true;
}

// A primitive with no triangles adds nothing.
static bool plan_primitive(Gltf *gltf, uint32_t mesh, const json_t *json, Error *error) {
    const Accessor *positions =
                       gltf_accessor(gltf, field_object(json, "attributes", error), "POSITION", 3, 3, error),
                   *indices = gltf_accessor(gltf, json, "indices", 1, 1, error);
    const uint32_t material = field_index(json, "material", gltf->list.materials, error);
    const uint64_t mode = field_whole(json, "mode", MODE_TRIANGLES, error);
    if (!sound(error) || mode > MODE_LAST)
        return fault(error, "mode %zu is unknown", mode);
    gltf->omitted[OMIT_POINTS_AND_LINES] |= mode < MODE_TRIANGLES;
    const uint64_t corners = !positions ? 0 : indices ? indices->count : positions->count;
    if (mode < MODE_TRIANGLES || corners < 3)
        return true;

    Piece piece;
    if (!gltf_plan_material(gltf, gltf->scope == GLTF_EVERYTHING ? material : MODEL_NONE, &piece.draft,
                            error))
        return false;
    const uint32_t *sets = gltf->drafts.items[piece.draft].uv_sets;
    const Job job = {
        .primitive = json, .uv_sets = {sets[0], sets[1]}, .index = mesh, .cost = COST_PER_CORNER * corners};
    return plan_geometry(gltf, job, &piece.job, error) &&
           ((array_push(&gltf->pieces, piece) && array_push(&gltf->model->primitives, (ModelPrimitive){0})) ||
            error_memory(error));
}

static bool plan_mesh(Gltf *gltf, uint32_t index, Span *span, Error *error) {
    uint64_t known;
    if (gltf_planned(gltf, PLAN_MESH, index, &known)) {
        *span = (Span){known >> 32, known};
        return true;
    }
    const json_t *primitives = field_array(json_array_get(gltf->list.meshes, index), "primitives", error);
    span->first = gltf->pieces.count;
    for (size_t i = 0; i < json_array_size(primitives); i++)
        if (!plan_primitive(gltf, index, json_array_get(primitives, i), error))
            return error_within(error, "mesh %u, primitive %zu", index, i);
    span->count = gltf->pieces.count - span->first;
    return sound(error) &&
           gltf_plan(gltf, PLAN_MESH, index, (uint64_t)span->first << 32 | span->count, error);
}

// The node's own weights come before the mesh's. Any that are missing are zero.
static bool add_weights(Gltf *gltf, const json_t *node, const json_t *mesh, ModelNode *placed, Error *error) {
    const json_t *own = field_array(node, "weights", error),
                 *weights = own ? own : field_array(mesh, "weights", error);
    size_t count = 0;
    for (uint32_t i = 0; i < placed->primitives.count; i++) {
        const Job *job = &gltf->jobs.items[gltf->pieces.items[placed->primitives.first + i].job];
        count = MAX(count, json_array_size(json_object_get(job->primitive, "targets")));
    }
    if (!sound(error) || !gltf_spend(gltf, count * sizeof(float), error))
        return false;
    placed->weights = (Span){count ? gltf->model->floats.count : 0, count};
    for (size_t i = 0; i < count; i++)
        if (!array_push(&gltf->model->floats, (float)json_real_value(json_array_get(weights, i))))
            return error_memory(error);
    return true;
}

// Each instance becomes a child of the node, and draws the mesh in its place.
static bool add_instances(Gltf *gltf, const json_t *attributes, uint32_t parent, Error *error) {
    const Accessor *columns[] = {gltf_accessor(gltf, attributes, "TRANSLATION", 3, 3, error),
                                 gltf_accessor(gltf, attributes, "ROTATION", 4, 4, error),
                                 gltf_accessor(gltf, attributes, "SCALE", 3, 3, error)};
    const Accessor *any = columns[0] ? columns[0] : columns[1] ? columns[1] : columns[2];
    if (!any || !sound(error))
        return sound(error);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (columns[i] && columns[i]->count != any->count)
            return error_input(error, "its instances' attributes differ in count");
    Model *model = gltf->model;
    const ModelNode source = model->nodes.items[parent];
    if (model->nodes.count + any->count > MODEL_MAX_NODES)
        return error_input(error, "%u instances is over the limit of %d nodes", any->count, MODEL_MAX_NODES);
    if (!gltf_spend(gltf, any->count * (sizeof source + source.primitives.count * sizeof(ModelPrimitive)),
                    error))
        return false;

    model->nodes.items[parent].primitives = (Span){0};
    for (uint32_t row = 0; row < any->count; row++) {
        float values[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            if (columns[i])
                accessor_read(columns[i], &row, 1, 4, values[i]);
        ModelNode instance = source;
        instance.parent = parent;
        instance.position = vec3_from_floats(values[0]);
        instance.rotation = quat_normalize((Quat){values[1][0], values[1][1], values[1][2], values[1][3]});
        instance.scale = vec3_from_floats(values[2]);
        if (!array_push(&model->nodes, instance))
            return error_memory(error);
    }
    return true;
}

bool gltf_add_mesh(Gltf *gltf, const json_t *node, uint32_t placed, Error *error) {
    const uint32_t index = field_index(node, "mesh", gltf->list.meshes, error);
    const json_t *instances =
        field_object(field_extension(node, "EXT_mesh_gpu_instancing", error), "attributes", error);
    if (index == MODEL_NONE)
        return sound(error);
    ModelNode *target = &gltf->model->nodes.items[placed];
    return plan_mesh(gltf, index, &target->primitives, error) &&
           gltf_spend(gltf, target->primitives.count * sizeof(ModelPrimitive), error) &&
           add_weights(gltf, node, json_array_get(gltf->list.meshes, index), target, error) &&
           gltf_add_skin(gltf, node, placed, error) && add_instances(gltf, instances, placed, error);
}

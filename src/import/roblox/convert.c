// Walks a document's Workspace and makes a Model of it. Roblox places every part in world space, so the
// nodes that group them all lie at the origin.
#include <string.h>

#include "base/color.h"
#include "import/roblox/appearance.h"
#include "import/roblox/lighting.h"
#include "import/roblox/omissions.h"
#include "import/roblox/solid.h"

enum { MAX_GROUP_DEPTH = 32 }; // groups below this are merged into the one above

typedef struct Placement {
    uint32_t node;  // the instance's own, or MODEL_NONE while it has none
    uint32_t group; // the instance, itself or above it, whose node holds its children
    uint32_t depth; // of that group
} Placement;

typedef struct Converter {
    const Document *document;
    Store *store;
    Model *model;
    Placement *placements; // one for each instance
    Map materials, trusses;
    Omissions omissions;
} Converter;

// Gives the instance a node in its parent's group, which gets its own node when first needed.
static ModelNode *add_node(Converter *converter, uint32_t index, Error *error) {
    const Instance *instance = &converter->document->instances.items[index];
    const uint32_t group = converter->placements[instance->parent].group;
    const Placement *above = &converter->placements[group];
    if (above->depth > 0 && above->node == MODEL_NONE && !add_node(converter, group, error))
        return NULL;
    converter->placements[index].node = converter->model->nodes.count;
    return model_add_node(converter->model, converter->document->names.items + instance->name, above->node,
                          error);
}

// A mesh takes its colour from its material.
static bool attach_truss(Converter *converter, ModelNode *node, const ModelPart *part, Error *error) {
    MapEntry *mesh = map_insert(&converter->trusses, hash_bytes(part->size, sizeof part->size, 0));
    if (!mesh)
        return error_memory(error);
    if (!mesh->value)
        mesh->value = truss_mesh(converter->store, vec3_from_floats(part->size), error);
    const Material *plain = mesh->value ? store_material(converter->store, part->material, error) : NULL;
    if (!plain)
        return false;
    Material material = *plain;
    material.layered = false;
    for (int i = 0; i < 3; i++)
        material.tint[i] = linear_from_srgb(part->color[i]);
    material.tint[3] *= 1 - part->transparency;
    if (part->transparency > 0)
        material.pipeline = GN_PIPELINE_TRANSPARENT;
    const ModelPrimitive primitive = {mesh->value, store_add_material(converter->store, &material, error)};
    node->primitives = (Span){converter->model->primitives.count, 1};
    return primitive.material &&
           (array_push(&converter->model->primitives, primitive) || error_memory(error));
}

static bool add_part(Converter *converter, uint32_t index, Error *error) {
    const Instance *instance = &converter->document->instances.items[index];
    Solid solid;
    if (!solid_of_part(converter->document, instance, &solid)) {
        converter->omissions.counts[OMITTED_STRAY_PART]++;
        return true;
    }
    if (solid.source == SOLID_MISSING_MESH)
        converter->omissions.counts[instance->kind == KIND_UNION ? OMITTED_UNION : OMITTED_MESH]++;

    const bool own_shape = solid.source == SOLID_PART, truss = own_shape && instance->kind == KIND_TRUSS;
    const bool studded =
        own_shape && !truss && solid.shape != GN_SHAPE_SPHERE && solid.shape != GN_SHAPE_CYLINDER;
    ModelPart part = {
        .material = appearance_material(converter->store, &converter->materials, instance, studded, error),
        .transparency = clamp_number(instance->part.transparency, 0, 1),
        .shape = solid.shape,
        .casts_shadow = instance->part.casts_shadow != 0};
    vec3_to_floats(solid.size, part.size);
    appearance_color(instance, part.color);
    ModelNode *node = part.material ? add_node(converter, index, error) : NULL;
    if (!node)
        return false;
    node->position = solid.position;
    node->rotation = solid.rotation;
    if (truss && part.transparency < 1)
        return attach_truss(converter, node, &part, error);
    node->part = converter->model->parts.count;
    return array_push(&converter->model->parts, part) || error_memory(error);
}

static bool add_light(Converter *converter, uint32_t index, Error *error) {
    const Instance *instances = converter->document->instances.items, *instance = &instances[index];
    Model *model = converter->model;
    PlacedLight placed;
    if (!light_of_instance(converter->document, instance, &placed))
        return true;
    // A part's first point light shares its node, and so shines through it. A further one has no shadows.
    const bool inside = !placed.light.spot && kind_is_part(instances[instance->parent].kind);
    const uint32_t holder = inside ? converter->placements[instance->parent].node : MODEL_NONE;
    ModelNode *node = holder != MODEL_NONE ? &model->nodes.items[holder] : NULL;
    if (!node || node->light != MODEL_NONE) {
        placed.light.casts_shadow &= placed.light.spot;
        node = add_node(converter, index, error);
        if (!node)
            return false;
        node->position = placed.position;
        node->rotation = placed.rotation;
    }
    node->light = model->lights.count;
    return array_push(&model->lights, placed.light) || error_memory(error);
}

static bool visit(Converter *converter, uint32_t index, Error *error) {
    const Instance *instance = &converter->document->instances.items[index];
    const Placement above = converter->placements[instance->parent];
    const bool groups = instance->kind == KIND_OTHER && above.depth < MAX_GROUP_DEPTH;
    converter->placements[index] =
        (Placement){MODEL_NONE, groups ? index : above.group, above.depth + groups};
    omissions_note(&converter->omissions, instance);
    if (kind_is_part(instance->kind))
        return add_part(converter, index, error);
    return !kind_is_light(instance->kind) || add_light(converter, index, error);
}

static bool walk(Converter *converter, uint32_t top, Error *error) {
    const Document *document = converter->document;
    converter->placements[top] = (Placement){MODEL_NONE, top, 0};
    for (uint32_t at = document_next(document, top, top, true); at;) {
        if (!visit(converter, at, error))
            return false;
        const Kind kind = document->instances.items[at].kind;
        at = document_next(document, top, at, kind != KIND_VIEWPORT && kind != KIND_LIGHTING);
    }
    return true;
}

// Zero if there is none.
static uint32_t find_child(const Document *document, uint32_t parent, Kind kind) {
    const Instance *instances = document->instances.items;
    uint32_t child = instances[parent].first_child;
    while (child && instances[child].kind != kind)
        child = instances[child].next_sibling;
    return child;
}

bool document_to_model(const Document *document, const Import *import, Model *model, Error *error) {
    Converter converter = {document, import->store, model,
                           calloc(document->instances.count, sizeof(Placement))};
    if (!converter.placements)
        return error_memory(error);
    // A model file has no Workspace, and then this is the root.
    const uint32_t workspace = find_child(document, 0, KIND_WORKSPACE);
    const uint32_t camera = workspace ? find_child(document, workspace, KIND_CAMERA) : 0;
    const uint32_t lighting = find_child(document, 0, KIND_LIGHTING);
    if (camera)
        view_from_camera(&model->settings, &document->instances.items[camera]);
    if (lighting) {
        sun_from_lighting(&model->settings, &document->instances.items[lighting]);
        omissions_note_lighting(&converter.omissions, document, &document->instances.items[lighting]);
    }

    const bool converted = walk(&converter, workspace, error);
    if (converted)
        omissions_warn(&converter.omissions, import->log);
    free(converter.placements);
    map_free(&converter.materials);
    map_free(&converter.trusses);
    return converted;
}

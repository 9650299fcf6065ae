#include "world/prefab.h"

#include "base/color.h"
#include "world/character.h"

const char *const prefab_names[PREFAB_COUNT + 1] = {"Part", "Empty", "Camera", "Character"};

static bool add_part(World *world, Entity *entity, Error *error) {
    return entity_add(world, entity, COMPONENT_PART, error) &&
           entity_add(world, entity, COMPONENT_BRICK_COLOR, error) &&
           entity_add(world, entity, COMPONENT_COLLIDER, error);
}

static Entity *keep_if(World *world, Entity *entity, bool ok) {
    if (!ok && entity)
        entity_destroy(world, entity);
    return ok ? entity : NULL;
}

Entity *prefab_spawn(World *world, Prefab prefab, Error *error) {
    Entity *entity = entity_create(world, 0, error);
    return keep_if(world, entity,
                   entity && entity_set(world, entity, FIELD_NAME, value_text(prefab_names[prefab]), error) &&
                       (prefab != PREFAB_PART || add_part(world, entity, error)) &&
                       (prefab != PREFAB_CAMERA || entity_add(world, entity, COMPONENT_CAMERA_LENS, error)) &&
                       (prefab != PREFAB_CHARACTER || character_build(world, entity, error)));
}

// A long name in a file is no reason to refuse it.
static Entity *add_child(World *world, const Entity *parent, const char *name, Error *error) {
    const Value text = {.bytes = {name, strnlen(name, WORLD_MAX_TEXT)}};
    Entity *child = entity_create(world, 0, error);
    return keep_if(world, child,
                   child && entity_set(world, child, FIELD_PARENT, (Value){.entity = parent->id}, error) &&
                       entity_set(world, child, FIELD_NAME, text, error));
}

static bool add_primitive(World *world, Entity *entity, ModelPrimitive primitive, Error *error) {
    if (!entity_set(world, entity, FIELD_MESH, (Value){.asset = primitive.mesh}, error) ||
        !entity_add(world, entity, COMPONENT_COLLIDER, error))
        return false;
    if (!primitive.material)
        return true;
    const Material *material = store_material(world_store(world), primitive.material, error);
    if (!material || !entity_set(world, entity, FIELD_MATERIAL, (Value){.asset = primitive.material}, error))
        return false;
    // A built-in material's textures are its own, and go when a script picks another.
    const bool own_maps = !store_is_builtin(world_store(world), primitive.material);
    for (int slot = 0; own_maps && slot < APPEARANCE_SLOTS; slot++) {
        const Value map = {.asset = material->maps[slot].texture.id};
        if (map.asset && !entity_set(world, entity, FIELD_ALBEDO + slot, map, error))
            return false;
    }
    return true;
}

bool model_add_meshes(World *world, Entity *entity, const Model *model, uint32_t node, const Entity *root,
                      Error *error) {
    const ModelNode *source = &model->nodes.items[node];
    for (uint32_t i = 0; i < source->primitives.count; i++) {
        Entity *holder = source->primitives.count == 1
                             ? entity
                             : add_child(world, entity, blob_text(entity->base.name), error);
        if (!holder ||
            !add_primitive(world, holder, model->primitives.items[source->primitives.first + i], error))
            return false;
        if (root && source->skin != MODEL_NONE &&
            !(entity_set(world, holder, FIELD_SKIN_ROOT, (Value){.entity = root->id}, error) &&
              entity_set(world, holder, FIELD_SKIN_INDEX, (Value){.integer = source->skin}, error)))
            return false;
    }
    if (!source->weights.count)
        return true;
    const Value weights = {
        .bytes = {model->floats.items + source->weights.first, source->weights.count * sizeof(float)}};
    return entity_set(world, entity, FIELD_WEIGHTS, weights, error);
}

static bool add_model_part(World *world, Entity *entity, const ModelPart *part, Error *error) {
    return add_part(world, entity, error) &&
           entity_set(world, entity, FIELD_SIZE, (Value){.vector = vec3_from_floats(part->size)}, error) &&
           entity_set(world, entity, FIELD_SHAPE, (Value){.integer = part->shape}, error) &&
           entity_set(world, entity, FIELD_COLOR, (Value){.vector = vec3_from_floats(part->color)}, error) &&
           entity_set(world, entity, FIELD_COLOR_CHOSEN, (Value){.boolean = true}, error) &&
           (!part->material ||
            entity_set(world, entity, FIELD_MATERIAL, (Value){.asset = part->material}, error)) &&
           (part->transparency == 0 ||
            entity_set_number(world, entity, FIELD_TRANSPARENCY, part->transparency, error)) &&
           (part->casts_shadow || entity_add(world, entity, COMPONENT_SHADOW_OFF, error));
}

static bool add_light(World *world, Entity *entity, const ModelLight *light, Error *error) {
    const Vec3 color = {srgb_from_linear(light->color[0]), srgb_from_linear(light->color[1]),
                        srgb_from_linear(light->color[2])};
    return entity_set(world, entity, FIELD_LIGHT_COLOR, (Value){.vector = color}, error) &&
           entity_set_number(world, entity, FIELD_INTENSITY, light->intensity, error) &&
           entity_set_number(world, entity, FIELD_RANGE, light->range, error) &&
           (!light->spot ||
            (entity_set_number(world, entity, FIELD_INNER_ANGLE, light->inner_angle, error) &&
             entity_set_number(world, entity, FIELD_OUTER_ANGLE, light->outer_angle, error))) &&
           (light->casts_shadow || entity_add(world, entity, COMPONENT_LIGHT_SHADOW_OFF, error));
}

bool model_set_projection(World *world, Entity *entity, const ModelCamera *camera, Error *error) {
    return entity_set_number(world, entity, FIELD_FOV_Y, camera->fov_y, error) &&
           entity_set_number(world, entity, FIELD_ORTHO_HEIGHT, camera->ortho_height, error) &&
           entity_set_number(world, entity, FIELD_ASPECT_RATIO, camera->aspect_ratio, error);
}

static bool add_lens(World *world, Entity *entity, const ModelCamera *camera, Error *error) {
    return model_set_projection(world, entity, camera, error) &&
           entity_set_number(world, entity, FIELD_NEAR_Z, camera->near_z, error) &&
           entity_set_number(world, entity, FIELD_FAR_Z, camera->far_z, error);
}

static bool spawn_node(World *world, Entity *root, const Model *model, uint32_t index, EntityId *ids,
                       Error *error) {
    const ModelNode *node = &model->nodes.items[index];
    const Entity *parent = node->parent == MODEL_NONE ? root : world_find(world, ids[node->parent]);
    Entity *entity = add_child(world, parent, model_name(model, node->name), error);
    if (!entity)
        return false;
    ids[index] = entity->id;
    return entity_set(world, entity, FIELD_POSITION, (Value){.vector = node->position}, error) &&
           entity_set(world, entity, FIELD_ROTATION, (Value){.rotation = node->rotation}, error) &&
           entity_set(world, entity, FIELD_SCALE, (Value){.vector = node->scale}, error) &&
           model_add_meshes(world, entity, model, index, root, error) &&
           (node->part == MODEL_NONE ||
            add_model_part(world, entity, &model->parts.items[node->part], error)) &&
           (node->light == MODEL_NONE ||
            add_light(world, entity, &model->lights.items[node->light], error)) &&
           (node->camera == MODEL_NONE ||
            add_lens(world, entity, &model->cameras.items[node->camera], error));
}

static bool spawn_nodes(World *world, Entity *root, const Model *model, EntityId *ids, Error *error) {
    for (uint32_t node = 0; node < model->nodes.count; node++)
        if (!spawn_node(world, root, model, node, ids, error))
            return false;
    array_each (joint, &model->joints)
        if (!entity_set(world, world_find(world, ids[joint->node]), FIELD_BONE_ROOT,
                        (Value){.entity = root->id}, error))
            return false;
    const Value nodes = {.bytes = {ids, model->nodes.count * sizeof *ids}};
    return !(model->joints.count || model->clips.count) ||
           entity_set(world, root, FIELD_RIG_NODES, nodes, error);
}

Entity *model_spawn(World *world, AssetId id, Error *error) {
    const Model *model = store_model(world_store(world), id, error);
    if (!model)
        return NULL;
    EntityId *ids = calloc(model->nodes.count + 1, sizeof *ids);
    if (!ids)
        return (void)error_memory(error), NULL;
    Entity *root = entity_create(world, 0, error);
    const bool ok = root && entity_set(world, root, FIELD_NAME, value_text("Model"), error) &&
                    entity_set(world, root, FIELD_RIG, (Value){.asset = id}, error) &&
                    spawn_nodes(world, root, model, ids, error);
    free(ids);
    return keep_if(world, root, ok);
}

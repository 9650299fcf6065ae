#include "world/character.h"

#include "assets/builtin/builtin.h"
#include "world/prefab.h"
#include "world/rotation.h"
#include "world/storage.h"

static const Vec3 SKIN = {0.93, 0.76, 0.62};

static const struct {
    Field garment;
    BodyPart part;
    Field slot;
} WARDROBE[] = {
    {FIELD_FACE, BODY_HEAD, FIELD_ALBEDO},      {FIELD_SHIRT, BODY_TORSO, FIELD_ALBEDO},
    {FIELD_SHIRT, BODY_LEFT_ARM, FIELD_ALBEDO}, {FIELD_SHIRT, BODY_RIGHT_ARM, FIELD_ALBEDO},
    {FIELD_PANTS, BODY_LEFT_LEG, FIELD_ALBEDO}, {FIELD_PANTS, BODY_RIGHT_LEG, FIELD_ALBEDO},
    {FIELD_PANTS, BODY_TORSO, FIELD_UNDERLAY},
};

static const char *part_name(BodyPart part) {
    return field_table[FIELD_BODY_PART].choices[part];
}

static Entity *part_of(const Entity *root, BodyPart part) {
    const Character *character = root ? entity_component(root, COMPONENT_CHARACTER) : NULL;
    return character ? character->parts[part] : NULL;
}

bool character_dress(World *world, Entity *root, Field garment, Error *error) {
    for (size_t i = 0; i < COUNT_OF(WARDROBE); i++) {
        Entity *limb = part_of(root, WARDROBE[i].part);
        if (limb && WARDROBE[i].garment == garment &&
            !entity_set(world, limb, WARDROBE[i].slot, entity_get(root, garment), error))
            return false;
    }
    return true;
}

bool character_dress_newcomer(World *world, Entity *limb, Error *error) {
    for (size_t i = 0; entity_has(limb, COMPONENT_BODY_PART) && i < COUNT_OF(WARDROBE); i++) {
        if (part_of(limb->parent, WARDROBE[i].part) != limb)
            continue;
        const Value cloth = entity_get(limb->parent, WARDROBE[i].garment);
        if (cloth.asset && !entity_set(world, limb, WARDROBE[i].slot, cloth, error))
            return false;
    }
    return true;
}

static bool build_part(World *world, Entity *root, BodyPart part, Error *error) {
    Entity *limb = prefab_spawn(world, PREFAB_PART, error);
    if (!limb)
        return false;
    entity_link(world, limb, root);
    return entity_set(world, limb, FIELD_NAME, value_text(part_name(part)), error) &&
           entity_set(world, limb, FIELD_SIZE, (Value){.vector = builtin_limbs[part].size}, error) &&
           entity_set(world, limb, FIELD_POSITION, (Value){.vector = builtin_limbs[part].center}, error) &&
           entity_set(world, limb, FIELD_COLOR, (Value){.vector = SKIN}, error) &&
           entity_set(world, limb, FIELD_MESH, (Value){.asset = world->stock_limbs[part]}, error) &&
           entity_set(world, limb, FIELD_BODY_PART, (Value){.integer = part}, error) &&
           (part == BODY_TORSO || character_place_joint(world, limb, error));
}

bool character_build(World *world, Entity *root, Error *error) {
    for (BodyPart part = 0; part < BODY_PART_COUNT; part++)
        if (!build_part(world, root, part, error))
            return false;
    if (!entity_add(world, root, COMPONENT_CHARACTER, error))
        return false;
    static const char *const outfit[] = {"StockFace", "StockShirt", "StockPants"};
    for (Field garment = FIELD_FACE; garment <= FIELD_PANTS; garment++) {
        const Value cloth = {.asset = store_find(world->store, outfit[garment - FIELD_FACE])};
        if (!entity_set(world, root, garment, cloth, error) || !character_dress(world, root, garment, error))
            return false;
    }
    return true;
}

static const Model *rig_of(const World *world, const Entity *root) {
    const AssetId id = root ? entity_get(root, FIELD_RIG).asset : 0;
    return id ? store_model(world->store, id, NULL) : NULL;
}

static uint32_t find_node(const Model *rig, BodyPart part) {
    for (uint32_t node = 0; rig && node < rig->nodes.count; node++)
        if (strcmp(model_name(rig, rig->nodes.items[node].name), part_name(part)) == 0)
            return node;
    return MODEL_NONE;
}

// Where a node rests in its model, leaving out any shear.
static Base rest_of(const Model *rig, uint32_t node) {
    Base rest = {.rotation = QUAT_IDENTITY, .scale = {1, 1, 1}};
    if (node != MODEL_NONE)
        rest.position = model_from_node(rig, node).origin;
    for (; node != MODEL_NONE; node = rig->nodes.items[node].parent) {
        rest.rotation = quat_mul(rig->nodes.items[node].rotation, rest.rotation);
        rest.scale = vec3_mul(rig->nodes.items[node].scale, rest.scale);
    }
    return rest;
}

// The Joint that rests a limb with this pivot on its node.
static Transform joint_from_rig(const Model *rig, uint32_t node, const Entity *torso, Vec3 pivot) {
    const Base rest = rest_of(rig, node);
    Transform joint = {vec3_add(rest.position, quat_rotate(rest.rotation, pivot)), rest.rotation};
    if (!torso)
        return joint;
    const uint32_t torso_node = find_node(rig, BODY_TORSO);
    const Base frame = torso_node == MODEL_NONE ? torso->base : rest_of(rig, torso_node);
    joint = transform_mul(transform_invert((Transform){frame.position, frame.rotation}), joint);
    const Vec3 scale = torso->base.scale;
    if (scale.x != 0 && scale.y != 0 && scale.z != 0)
        joint.position = vec3_mul(joint.position, (Vec3){1 / scale.x, 1 / scale.y, 1 / scale.z});
    return joint;
}

bool character_place_joint(World *world, Entity *limb, Error *error) {
    if (!entity_has(limb, COMPONENT_BODY_PART))
        return true;
    const BodyPart part = entity_get(limb, FIELD_BODY_PART).integer;
    const bool stock = entity_get(limb, FIELD_MESH).asset == world->stock_limbs[part];
    Transform pivot = {stock ? builtin_limbs[part].pivot : (Vec3){0}, QUAT_IDENTITY};
    Transform joint = {stock ? builtin_limbs[part].joint : (Vec3){0}, QUAT_IDENTITY};
    const Model *rig = rig_of(world, limb->parent);
    const uint32_t node = find_node(rig, part);
    if (node != MODEL_NONE)
        joint = joint_from_rig(rig, node, part == BODY_TORSO ? NULL : part_of(limb->parent, BODY_TORSO),
                               vec3_mul(pivot.position, limb->base.scale));
    return entity_set(world, limb, FIELD_JOINT, (Value){.transform = joint}, error) &&
           entity_set(world, limb, FIELD_PIVOT, (Value){.transform = pivot}, error);
}

static bool move_to_node(World *world, Entity *limb, BodyPart part, const Model *rig, uint32_t node,
                         Error *error) {
    const Base rest = rest_of(rig, node);
    const bool jointed = part != BODY_TORSO || entity_has(limb, COMPONENT_LIMB_ATTACHMENT);
    return entity_set(world, limb, FIELD_POSITION, (Value){.vector = rest.position}, error) &&
           entity_set(world, limb, FIELD_ROTATION, (Value){.rotation = rest.rotation}, error) &&
           entity_set(world, limb, FIELD_SCALE, (Value){.vector = rest.scale}, error) &&
           (!jointed || character_place_joint(world, limb, error));
}

// The stock clothes are cut for the stock body, so the node's own material takes their place.
static bool wear_node(World *world, Entity *limb, const Model *rig, uint32_t node, Error *error) {
    static const Component replaced[] = {COMPONENT_PART, COMPONENT_BRICK_COLOR, COMPONENT_MESH,
                                         COMPONENT_MATERIAL, COMPONENT_SURFACE_APPEARANCE};
    for (size_t i = 0; i < COUNT_OF(replaced); i++)
        entity_remove(world, limb, replaced[i]);
    for (Entity *child = limb->first_child, *next; child; child = next) {
        next = child->next_sibling;
        if (entity_has(child, COMPONENT_MESH) &&
            strcmp(blob_text(child->base.name), blob_text(limb->base.name)) == 0)
            entity_destroy(world, child); // a piece of the previous rig's mesh
    }
    return model_add_meshes(world, limb, rig, node, NULL, error);
}

bool character_take_rig(World *world, Entity *root, Error *error) {
    const Model *rig = entity_has(root, COMPONENT_CHARACTER) ? rig_of(world, root) : NULL;
    bool named_any = !rig;
    for (BodyPart part = 0; part < BODY_PART_COUNT; part++) {
        const uint32_t node = find_node(rig, part);
        Entity *limb = part_of(root, part);
        named_any |= node != MODEL_NONE;
        if (node == MODEL_NONE || !limb)
            continue;
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a rig that names a node has nodes
        if ((rig->nodes.items[node].primitives.count && !wear_node(world, limb, rig, node, error)) ||
            !move_to_node(world, limb, part, rig, node, error))
            return false;
    }
    return named_any ||
           error_input(error,
                       "the rig has no node named Torso, Head, LeftArm, RightArm, LeftLeg or RightLeg");
}

bool character_adopt_nodes(World *world, Entity *root, Error *error) {
    const Model *rig = rig_of(world, root);
    for (BodyPart part = 0; part < BODY_PART_COUNT; part++) {
        const uint32_t node = find_node(rig, part);
        Entity *limb = node == MODEL_NONE ? NULL : entity_find_named(world, root, part_name(part));
        if (limb && !(entity_set(world, limb, FIELD_PARENT, (Value){.entity = root->id}, error) &&
                      entity_set(world, limb, FIELD_BODY_PART, (Value){.integer = part}, error) &&
                      move_to_node(world, limb, part, rig, node, error)))
            return false;
    }
    return true;
}

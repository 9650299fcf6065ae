// Keeps limbs in their sockets. It runs at each write, so a script reads the result at once, and a character
// that stands still costs nothing.
#include "world/rotation.h"
#include "world/storage.h"

static Character *character_of(const Entity *root) {
    return root && entity_has(root, COMPONENT_CHARACTER) ? entity_row(root, COMPONENT_CHARACTER) : NULL;
}

// limb = torso * Joint * Motor * inverse(Pivot). The limb keeps its own scale.
static void solve(World *world, Entity *limb) {
    const LimbAttachment *attachment = entity_component(limb, COMPONENT_LIMB_ATTACHMENT);
    if (!attachment)
        return;
    const Character *character = character_of(limb->parent);
    const Entity *torso = character ? character->parts[BODY_TORSO] : NULL;
    Transform socket = attachment->joint;
    if (torso && torso != limb) {
        socket.position = vec3_mul(socket.position, torso->base.scale);
        socket = transform_mul((Transform){torso->base.position, torso->base.rotation}, socket);
    }
    const Quat rotation =
        quat_mul(quat_mul(socket.rotation, attachment->motor), quat_conjugate(attachment->pivot.rotation));
    const Vec3 to_pivot = quat_rotate(rotation, vec3_mul(attachment->pivot.position, limb->base.scale));
    entity_derive(world, limb, FIELD_POSITION, (Value){.vector = vec3_sub(socket.position, to_pivot)});
    entity_derive(world, limb, FIELD_ROTATION, (Value){.rotation = rotation});
}

static void solve_all(World *world, Entity *root) {
    Entity *torso = character_of(root) ? character_of(root)->parts[BODY_TORSO] : NULL;
    if (torso)
        solve(world, torso);
    for (Entity *child = root->first_child; child; child = child->next_sibling)
        if (child != torso)
            solve(world, child);
}

static bool is_opaque(const World *world, const Entity *limb) {
    const AssetId id = entity_get(limb, FIELD_MATERIAL).asset;
    const Material *material = id ? store_material(world->store, id, NULL) : NULL;
    return !id || (material && material->pipeline == GN_PIPELINE_OPAQUE);
}

// A section of the one mesh can have its own material and colour, but not its own opacity or shadow.
static bool is_stock(const World *world, const Entity *limb, BodyPart part) {
    const AssetId *mesh = limb ? entity_component(limb, COMPONENT_MESH) : NULL;
    return mesh && *mesh == world->stock_limbs[part] && !entity_has(limb, COMPONENT_SHADOW_OFF) &&
           entity_get(limb, FIELD_TRANSPARENCY).number == 0 && is_opaque(world, limb);
}

void character_refresh(World *world, Entity *root) {
    Character *character = character_of(root);
    if (!character)
        return;
    Character fresh = {.whole = true};
    for (Entity *child = root->first_child; child; child = child->next_sibling) {
        const int32_t *part = entity_component(child, COMPONENT_BODY_PART);
        if (part && (!fresh.parts[*part] || child->id < fresh.parts[*part]->id))
            fresh.parts[*part] = child;
    }
    for (BodyPart part = 0; part < BODY_PART_COUNT; part++)
        fresh.whole = fresh.whole && is_stock(world, fresh.parts[part], part);
    const bool regrouped = memcmp(fresh.parts, character->parts, sizeof fresh.parts) != 0;
    if (regrouped || fresh.whole != character->whole)
        watchers_derived(world, root, FIELD_BIT(FIELD_TRANSPARENCY)); // restyles it and its parts
    *character = fresh;
    if (regrouped)
        solve_all(world, root);
}

void character_written(World *world, Entity *entity, FieldSet fields) {
    const FieldSet grouping = FIELD_BIT(FIELD_PARENT) | FIELD_BIT(FIELD_BODY_PART) | FIELD_BIT(FIELD_MESH) |
                              FIELD_BIT(FIELD_TRANSPARENCY) | FIELD_BIT(FIELD_MATERIAL);
    if (fields & grouping)
        character_refresh(world, entity->parent);
    const Character *character = character_of(entity->parent);
    if (character && character->parts[BODY_TORSO] == entity)
        solve_all(world, entity->parent);
    else
        solve(world, entity);
}

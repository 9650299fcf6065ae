#include "world/mirror.h"

void mirror_leave_parent(World *client, EntityId id, EntityId new_parent) {
    Entity *copy = world_find(client, id);
    if (copy && copy->base.parent != new_parent)
        entity_set(client, copy, FIELD_PARENT, (Value){.entity = 0}, NULL);
}

void mirror_destroy(World *client, EntityId id) {
    Entity *copy = world_find(client, id);
    if (copy)
        entity_destroy(client, copy);
}

bool mirror_create(World *client, EntityId id, Error *error) {
    return id_is_permanent(id) || entity_create(client, id, error);
}

bool mirror_components(World *client, Entity *copy, ComponentSet added, ComponentSet removed, Error *error) {
    for (; copy && removed; removed &= removed - 1)
        entity_remove(client, copy, __builtin_ctzll(removed));
    for (; copy && added; added &= added - 1)
        if (!entity_add(client, copy, __builtin_ctzll(added), error))
            return false;
    return true;
}

// The client may have destroyed the new parent, or have put it below this entity.
bool mirror_field(World *client, Entity *copy, Field field, Value value, Error *error) {
    return !copy || entity_set(client, copy, field, value, error) || field == FIELD_PARENT;
}

FieldSet replicated_fields(void) {
    return (FIELD_BIT(FIELD_COUNT) - 1) & ~fields_flagged(FIELD_LOCAL);
}

static bool copy_change(World *client, const Change *change, FieldSet replicated, Error *error) {
    const Entity *original = change->entity;
    Entity *copy = world_find(client, original->id);
    if (!mirror_components(client, copy, change->components & original->components,
                           change->components & ~original->components, error))
        return false;
    for (FieldSet rest = change->fields & replicated; rest;) {
        const Field field = field_set_pop(&rest);
        if (entity_has(original, field_table[field].component) &&
            !mirror_field(client, copy, field, entity_get(original, field), error))
            return false;
    }
    return true;
}

bool world_mirror(Watcher *watcher, World *client, Error *error) {
    const Changes changes = watcher_take(watcher);
    const Change *changed = changes.changed;
    for (size_t i = 0; i < changes.changed_count; i++)
        if (changed[i].fields & FIELD_BIT(FIELD_PARENT))
            mirror_leave_parent(client, changed[i].entity->id, changed[i].entity->base.parent);
    for (size_t i = 0; i < changes.removed_count; i++)
        mirror_destroy(client, changes.removed[i].id);
    for (size_t i = 0; i < changes.changed_count; i++)
        if (changed[i].created && !mirror_create(client, changed[i].entity->id, error))
            return false;
    const FieldSet replicated = replicated_fields();
    for (size_t i = 0; i < changes.changed_count; i++)
        if (!copy_change(client, &changed[i], replicated, error))
            return false;
    return true;
}

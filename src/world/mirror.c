#include "world/mirror.h"

static bool apply(World *client, Entity *copy, const Change *change, Error *error) {
    const Entity *original = change->entity;
    for (ComponentSet rest = change->components; rest; rest &= rest - 1) {
        const Component component = __builtin_ctzll(rest);
        if (!entity_has(original, component))
            entity_remove(client, copy, component);
        else if (!entity_add(client, copy, component, error))
            return false;
    }
    for (FieldSet rest = change->fields; rest;) {
        const Field field = field_set_pop(&rest);
        if (field_table[field].flags & FIELD_LOCAL || !entity_has(original, field_table[field].component))
            continue;
        // The client may have destroyed the new parent, or have put it below this entity.
        if (!entity_set(client, copy, field, entity_get(original, field), error) && field != FIELD_PARENT)
            return false;
    }
    return true;
}

bool world_mirror(Watcher *watcher, World *client, Error *error) {
    const Changes changes = watcher_take(watcher);
    // What has a new parent leaves the old one first, so that it is not destroyed with it, and no cycle
    // forms.
    for (size_t i = 0; i < changes.changed_count; i++) {
        const Change *change = &changes.changed[i];
        Entity *copy =
            change->fields & FIELD_BIT(FIELD_PARENT) ? world_find(client, change->entity->id) : NULL;
        if (copy && copy->base.parent != change->entity->base.parent)
            entity_set(client, copy, FIELD_PARENT, (Value){.entity = 0}, NULL);
    }
    for (size_t i = 0; i < changes.removed_count; i++) {
        Entity *copy = world_find(client, changes.removed[i].id);
        if (copy)
            entity_destroy(client, copy);
    }
    for (size_t i = 0; i < changes.changed_count; i++) {
        const EntityId id = changes.changed[i].entity->id;
        if (changes.changed[i].created && !world_find(client, id) && !entity_create(client, id, error))
            return false;
    }
    for (size_t i = 0; i < changes.changed_count; i++) {
        Entity *copy = world_find(client, changes.changed[i].entity->id);
        if (copy && !apply(client, copy, &changes.changed[i], error))
            return false;
    }
    return true;
}

#include "world/storage.h"

typedef struct Cloning {
    World *world;
    Map copies; // by the original's Id
    Array(EntityId) list;
} Cloning;

static Entity *copy_of(const Cloning *cloning, EntityId original) {
    const MapEntry *entry = original ? map_find(&cloning->copies, original) : NULL;
    return entry ? entry->pointer : NULL;
}

static EntityId translate(const Cloning *cloning, EntityId id) {
    const Entity *copy = copy_of(cloning, id);
    return copy ? copy->id : id;
}

// Gives the copies their hierarchy at once, so that destroying the first undoes everything.
static bool make_bare_copies(Cloning *cloning, const Entity *root, Error *error) {
    for (const Entity *original = root; original; original = entity_next_within(root, original)) {
        MapEntry *entry = map_insert(&cloning->copies, original->id);
        if (!entry)
            return error_memory(error);
        Entity *copy = entry->pointer = entity_create(cloning->world, 0, error);
        if (!copy)
            return false;
        entity_link(cloning->world, copy,
                    original == root ? root->parent : copy_of(cloning, original->parent->id));
    }
    return true;
}

static bool copy_field(Cloning *cloning, const Entity *original, Entity *copy, Field field, Error *error) {
    Value value = entity_get(original, field);
    if (field_table[field].type == TYPE_ENTITY) {
        value.entity = translate(cloning, value.entity);
    } else if (field_table[field].type == TYPE_ENTITIES) {
        if (!array_resize(&cloning->list, value.bytes.size / sizeof(EntityId)))
            return error_memory(error);
        for (size_t i = 0; i < cloning->list.count; i++)
            cloning->list.items[i] = translate(cloning, ((const EntityId *)value.bytes.data)[i]);
        value.bytes.data = cloning->list.items;
    }
    return entity_set(cloning->world, copy, field, value, error);
}

static bool copy_components(Cloning *cloning, const Entity *original, Error *error) {
    Entity *copy = copy_of(cloning, original->id);
    for (ComponentSet rest = original->components; rest; rest &= rest - 1) {
        const Component component = __builtin_ctzll(rest);
        if (!entity_add(cloning->world, copy, component, error))
            return false;
        for (FieldSet fields = component_fields(component); fields;) {
            const Field field = field_set_pop(&fields);
            if (!(field_table[field].flags & FIELD_LOCAL) &&
                !copy_field(cloning, original, copy, field, error))
                return false;
        }
    }
    return true;
}

Entity *entity_clone(World *world, const Entity *entity, Error *error) {
    Cloning cloning = {.world = world};
    bool ok = make_bare_copies(&cloning, entity, error);
    for (const Entity *original = entity; ok && original; original = entity_next_within(entity, original))
        ok = copy_components(&cloning, original, error);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the entity is never null
    Entity *copy = copy_of(&cloning, entity->id);
    if (!ok && copy)
        entity_destroy(world, copy);
    map_free(&cloning.copies);
    array_free(&cloning.list);
    return ok ? copy : NULL;
}

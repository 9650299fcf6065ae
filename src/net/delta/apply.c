// The rules are those of world_mirror: what the client has destroyed stays so, and a field that it has
// written keeps that value until the server writes it.
#include "net/delta/delta.h"
#include "net/delta/value.h"
#include "net/protocol.h"

// Moves `id` on to the next of a list. False at its end, or after a fault.
static bool list_next(Reader *reader, EntityId *id) {
    const uint64_t code = read_number(reader, UINT32_MAX);
    *id += code & 1 ? -(EntityId)(code / 2) : (EntityId)(code / 2);
    return code && read_expect(reader, *id && *id < FIRST_CLIENT_ID);
}

#define list_each(id, reader) for (EntityId id = 0; list_next(reader, &(id));)

static bool change_components(World *world, Entity *entity, ComponentSet added, ComponentSet removed,
                              Error *error) {
    for (removed &= entity->components; removed; removed &= removed - 1)
        entity_remove(world, entity, __builtin_ctzll(removed));
    for (; added; added &= added - 1)
        if (!entity_add(world, entity, __builtin_ctzll(added), error))
            return false;
    return true;
}

static bool apply_record(World *world, Entity *entity, Reader *reader, FieldSet replicated, Error *error) {
    const ComponentSet added = read_number(reader, COMPONENT_BIT(COMPONENT_COUNT) - 1);
    const ComponentSet removed = read_number(reader, COMPONENT_BIT(COMPONENT_COUNT) - 1);
    FieldSet fields = read_number(reader, UINT64_MAX);
    fields |= (FieldSet)read_number(reader, UINT64_MAX) << 64;
    if (!read_expect(reader, !(fields & ~replicated)))
        return true;
    if (entity && !change_components(world, entity, added, removed, error))
        return false;
    while (fields) {
        const Field field = field_set_pop(&fields);
        const Value value = read_value(reader, field);
        // The client may have destroyed the new parent, or have put it below this entity.
        if (entity && !reader->failed && !entity_set(world, entity, field, value, error) &&
            field != FIELD_PARENT)
            return false;
    }
    return true;
}

static bool apply_lists(World *world, Reader *reader, Error *error) {
    list_each (id, reader) {
        const EntityId parent = read_number(reader, UINT32_MAX);
        Entity *entity = world_find(world, id);
        if (entity && entity->base.parent != parent)
            entity_set(world, entity, FIELD_PARENT, (Value){.entity = 0}, NULL);
    }
    list_each (id, reader) {
        Entity *entity = world_find(world, id);
        if (entity)
            entity_destroy(world, entity);
    }
    list_each (id, reader)
        if (!entity_create(world, id, error))
            return false;
    const FieldSet replicated = (FIELD_BIT(FIELD_COUNT) - 1) & ~fields_flagged(FIELD_LOCAL);
    list_each (id, reader)
        if (!apply_record(world, world_find(world, id), reader, replicated, error))
            return false;
    return true;
}

bool delta_apply(World *world, ShownTracks *tracks, Reader reader, bool joining, Error *error) {
    if (!apply_lists(world, &reader, error) || !motion_read(tracks, world, &reader, joining, error))
        return error_within(error, "the server sent a bad world");
    return message_check(&reader, error);
}

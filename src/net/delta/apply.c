// Reads the lists of delta.h, and hands each item to the rules in world/mirror.h.
#include "net/delta/delta.h"
#include "net/delta/value.h"
#include "net/protocol.h"
#include "world/mirror.h"

// Moves `id` on to the next of a list. False at its end, or after a fault.
static bool list_next(Reader *reader, EntityId *id) {
    const uint64_t code = read_number(reader, UINT32_MAX);
    *id += code & 1 ? -(EntityId)(code / 2) : (EntityId)(code / 2);
    return code && read_expect(reader, *id && *id < FIRST_CLIENT_ID);
}

#define list_each(id, reader) for (EntityId id = 0; list_next(reader, &(id));)

static bool apply_record(World *world, Entity *entity, Reader *reader, FieldSet replicated, Error *error) {
    const ComponentSet added = read_number(reader, COMPONENT_BIT(COMPONENT_COUNT) - 1);
    const ComponentSet removed = read_number(reader, COMPONENT_BIT(COMPONENT_COUNT) - 1);
    FieldSet fields = read_number(reader, UINT64_MAX);
    fields |= (FieldSet)read_number(reader, UINT64_MAX) << 64;
    if (!read_expect(reader, !(fields & ~replicated)))
        return true;
    if (!mirror_components(world, entity, added, removed, error))
        return false;
    while (fields) {
        const Field field = field_set_pop(&fields);
        const Value value = read_value(reader, field);
        if (!reader->failed && !mirror_field(world, entity, field, value, error))
            return false;
    }
    return true;
}

static bool apply_lists(World *world, Reader *reader, Error *error) {
    list_each (id, reader)
        mirror_leave_parent(world, id, read_number(reader, UINT32_MAX));
    list_each (id, reader)
        mirror_destroy(world, id);
    list_each (id, reader)
        if (!mirror_create(world, id, error))
            return false;
    const FieldSet replicated = replicated_fields();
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

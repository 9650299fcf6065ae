#include "net/delta/delta.h"
#include "net/delta/value.h"
#include "world/mirror.h"

#define ALL_COMPONENTS (COMPONENT_BIT(COMPONENT_COUNT) - 1)

typedef struct List {
    Writer *writer;
    EntityId last;
} List;

// The sign goes in the lowest bit. No Id comes twice running, so zero is free to end the list.
static void list_add(List *list, EntityId id) {
    write_number(list->writer,
                 id > list->last ? 2 * (uint64_t)(id - list->last) : 2 * (uint64_t)(list->last - id) + 1);
    list->last = id;
}

static void list_end(List *list) {
    write_number(list->writer, 0);
    list->last = 0;
}

// Writes those of `fields` that the entity has, and for a `fresh` one only where they are not the default.
static void write_record(List *list, const Entity *entity, ComponentSet components, FieldSet fields,
                         bool fresh) {
    Value values[FIELD_COUNT];
    FieldSet sent = 0;
    for (ComponentSet rest = fields ? entity->components : 0; rest; rest &= rest - 1) {
        for (FieldSet some = fields & component_fields(__builtin_ctzll(rest)); some;) {
            const Field field = field_set_pop(&some);
            values[field] = entity_get(entity, field);
            if (!fresh || !same_value(field, &values[field], &field_table[field].initial))
                sent |= FIELD_BIT(field);
        }
    }
    if (!components && !sent)
        return;
    Writer *writer = list->writer;
    list_add(list, entity->id);
    write_number(writer, components & entity->components);
    write_number(writer, components & ~entity->components);
    write_number(writer, (uint64_t)sent);
    write_number(writer, (uint64_t)(sent >> 64));
    while (sent) {
        const Field field = field_set_pop(&sent);
        write_value(writer, field, &values[field]);
    }
}

// Every world has the permanent entities from the start, and not with the table's defaults.
static void write_whole(List *list, const Entity *entity, FieldSet replicated) {
    const bool fresh = !id_is_permanent(entity->id);
    write_record(list, entity, fresh ? entity->components : ALL_COMPONENTS, replicated, fresh);
}

bool delta_write_changes(const World *world, const Changes *changes, MotionSender *motion, Writer *writer) {
    const Change *end = changes->changed + changes->changed_count;
    List list = {writer};
    for (const Change *change = changes->changed; change < end; change++) {
        if (!change->created && change->fields & FIELD_BIT(FIELD_PARENT)) {
            list_add(&list, change->entity->id);
            write_number(writer, change->entity->base.parent);
        }
    }
    list_end(&list);
    for (size_t i = 0; i < changes->removed_count; i++)
        list_add(&list, changes->removed[i].id);
    list_end(&list);
    for (const Change *change = changes->changed; change < end; change++)
        if (change->created && !id_is_permanent(change->entity->id))
            list_add(&list, change->entity->id);
    list_end(&list);

    const FieldSet replicated = replicated_fields(), exact = replicated & ~fields_flagged(FIELD_MOTION);
    for (const Change *change = changes->changed; change < end; change++) {
        if (change->created)
            write_whole(&list, change->entity, replicated);
        else
            write_record(&list, change->entity, change->components, change->fields & exact, false);
    }
    list_end(&list);
    return motion_write(motion, world, changes, writer);
}

void delta_write_world(const World *world, const MotionSender *motion, Writer *writer) {
    List list = {writer};
    list_end(&list);
    list_end(&list);
    world_each (entity, world, COMPONENT_BASE)
        if (!id_is_permanent(entity->id))
            list_add(&list, entity->id);
    list_end(&list);

    // Tree by tree, so that children keep their order.
    const FieldSet replicated = replicated_fields();
    world_each (root, world, COMPONENT_BASE)
        for (const Entity *entity = root->parent ? NULL : root; entity;
             entity = entity_next_within(root, entity))
            write_whole(&list, entity, replicated);
    list_end(&list);
    motion_write_tracks(motion, writer);
}

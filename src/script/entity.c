// Entities and their components as Lua objects, whose names all come from the component table.
#include "script/values.h"
#include "world/rules.h"

// What a name on an entity stands for. It is the value of a MapEntry.
typedef union Meaning {
    struct {
        enum { MEANS_NOTHING, MEANS_FIELD, MEANS_SHARED_FIELD, MEANS_COMPONENT, MEANS_METHOD } kind;
        uint32_t index;
    };
    uint64_t bits;
} Meaning;

static bool is_entity_field(Field field) {
    return !(field_table[field].flags & FIELD_HIDDEN) &&
           component_is_for_entities(field_table[field].component);
}

// Whether scripts reach the field by its name alone, as well as through its component.
static bool field_is_direct(Field field) {
    for (Field other = 0; other < FIELD_COUNT; other++)
        if (other != field && is_entity_field(other) &&
            strcmp(field_table[other].name, field_table[field].name) == 0)
            return false;
    return is_entity_field(field);
}

int push_entity(lua_State *L, const Entity *entity) {
    if (!entity || entity->id == SETTINGS_ID) {
        lua_pushnil(L);
        return 1;
    }
    push_slot(L, SLOT_HANDLES);
    lua_rawgeti(L, -1, entity->index);
    const Handle *known = to_object(L, -1, KIND_ENTITY);
    if (!known || known->id != entity->id) {
        lua_pop(L, 1);
        *(Handle *)push_object(L, KIND_ENTITY, sizeof(Handle)) = (Handle){entity->id, entity->index};
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, entity->index);
    }
    lua_replace(L, -2);
    return 1;
}

int push_component(lua_State *L, const Entity *entity, Component component) {
    *(Handle *)push_object(L, KIND_COMPONENT, sizeof(Handle)) =
        (Handle){entity->id, entity->index, component};
    return 1;
}

static Entity *living(lua_State *L, const Handle *handle) {
    Entity *entity = world_find_at(world_of(L), handle->id, handle->index);
    if (!entity)
        fail(L, "entity %u has been destroyed", handle->id);
    return entity;
}

Entity *check_entity(lua_State *L, int index, const char *what) {
    return living(L, check_object(L, index, what, KIND_ENTITY));
}

static void offer_components(Spelling *spelling) {
    for (Component component = COMPONENT_BASE + 1; component < COMPONENT_COUNT; component++)
        if (component_is_for_entities(component))
            spelling_offer(spelling, component_table[component].name);
}

Component check_component(lua_State *L, int index) {
    Spelling spelling = {check_name(L, index, "a component's name")};
    for (Component component = COMPONENT_BASE + 1; component < COMPONENT_COUNT; component++)
        if (component_is_for_entities(component) &&
            strcmp(component_table[component].name, spelling.typed) == 0)
            return component;
    offer_components(&spelling);
    fail_unknown(L, "the world", "component", &spelling);
}

static Meaning meaning_of(lua_State *L, int key) {
    const MapEntry *entry = map_find(&scripts_of(L)->members, (uintptr_t)lua_topointer(L, key));
    if (entry)
        return (Meaning){.bits = entry->value};
    Spelling spelling = {check_name(L, key, "a field's name")};
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (is_entity_field(field))
            spelling_offer(&spelling, field_table[field].name);
    offer_components(&spelling);
    offer_members(&spelling, &entity_methods);
    fail_unknown(L, "an entity", "field", &spelling);
}

static void require_component(lua_State *L, const Entity *entity, Field field) {
    const Component component = field_table[field].component;
    if (!entity_has(entity, component) && !component_table[component].implicit)
        fail(L, "%s belongs to %s, which this entity lacks; call :AddComponent(\"%s\") first",
             field_table[field].name, component_table[component].name, component_table[component].name);
}

// A name that several components use serves while the entity has only one of them.
static Field field_of(lua_State *L, const Entity *entity, Meaning meaning) {
    Field field = meaning.index;
    const char *name = field_table[field].name;
    for (Field other = field + 1; meaning.kind == MEANS_SHARED_FIELD && other < FIELD_COUNT; other++) {
        const FieldInfo *info = &field_table[other];
        if (!entity_has(entity, info->component) || strcmp(info->name, name) != 0)
            continue;
        if (entity_has(entity, field_table[field].component))
            fail(L, "%s is ambiguous here; write %s.%s or %s.%s", name,
                 component_table[field_table[field].component].name, name,
                 component_table[info->component].name, name);
        field = other;
    }
    require_component(L, entity, field);
    return field;
}

static int index_entity(lua_State *L) {
    const Meaning meaning = meaning_of(L, 2);
    if (meaning.kind == MEANS_METHOD) {
        push_slot(L, SLOT_NAMES);
        lua_pushvalue(L, 2);
        lua_rawget(L, -2);
        return 1;
    }
    const Entity *entity = check_entity(L, 1, "self");
    if (meaning.kind != MEANS_COMPONENT)
        return push_field(L, entity, field_of(L, entity, meaning));
    const ComponentInfo *info = &component_table[meaning.index];
    if (!info->field_count)
        return push_boolean(L, entity_has(entity, meaning.index));
    return entity_has(entity, meaning.index) || info->implicit ? push_component(L, entity, meaning.index) : 0;
}

void write_entity(lua_State *L, Entity *entity, int key, int value) {
    const Meaning meaning = meaning_of(L, key);
    if (meaning.kind == MEANS_FIELD || meaning.kind == MEANS_SHARED_FIELD) {
        write_field(L, entity, field_of(L, entity, meaning), value);
        return;
    }
    const char *name = lua_tostring(L, key);
    if (meaning.kind == MEANS_METHOD)
        fail(L, "%s is read-only", name);
    const ComponentInfo *info = &component_table[meaning.index];
    if (info->field_count)
        fail(L, "%s is a component, and read-only; write its fields, such as %s.%s", name, name,
             field_table[info->first_field].name);
    Error error;
    if (check_boolean(L, value, name))
        fail_unless(L, entity_attach(world_of(L), entity, meaning.index, &error), error);
    else
        entity_remove(world_of(L), entity, meaning.index);
}

static int assign_entity(lua_State *L) {
    write_entity(L, check_entity(L, 1, "self"), 2, 3);
    return 0;
}

static int entity_to_string(lua_State *L) {
    const Handle *handle = check_object(L, 1, "self", KIND_ENTITY);
    const Entity *entity = world_find(world_of(L), handle->id);
    lua_pushfstring(L, "%s #%I", entity ? blob_text(entity->base.name) : "destroyed",
                    (lua_Integer)handle->id);
    return 1;
}

// Resolves `component[key]`, from the first two arguments.
static Field component_field(lua_State *L, Entity **entity) {
    const Handle *handle = check_object(L, 1, "self", KIND_COMPONENT);
    const ComponentInfo *info = &component_table[handle->component];
    *entity = living(L, handle);
    Spelling spelling = {check_name(L, 2, "a field's name")};
    const Field end = info->first_field + info->field_count;
    for (Field field = info->first_field; field < end; field++)
        if (strcmp(field_table[field].name, spelling.typed) == 0 &&
            !(field_table[field].flags & FIELD_HIDDEN)) {
            require_component(L, *entity, field);
            return field;
        }
    for (Field field = info->first_field; field < end; field++)
        if (!(field_table[field].flags & FIELD_HIDDEN))
            spelling_offer(&spelling, field_table[field].name);
    fail_unknown(L, info->name, "field", &spelling);
}

static int index_component(lua_State *L) {
    Entity *entity;
    const Field field = component_field(L, &entity);
    return push_field(L, entity, field);
}

static int assign_component(lua_State *L) {
    Entity *entity;
    const Field field = component_field(L, &entity);
    write_field(L, entity, field, 3);
    return 0;
}

static int equal_components(lua_State *L) {
    const Handle *a = to_object(L, 1, KIND_COMPONENT), *b = to_object(L, 2, KIND_COMPONENT);
    return push_boolean(L, a && b && a->id == b->id && a->component == b->component);
}

// Keeps the name alive in the table below the top of the stack, with the value on top. The first meaning
// wins.
static void define(lua_State *L, const char *name, Meaning meaning) {
    lua_pushstring(L, name);
    MapEntry *entry = map_insert(&scripts_of(L)->members, (uintptr_t)lua_topointer(L, -1));
    if (!entry)
        fail(L, "out of memory");
    entry->value = entry->value ? entry->value : meaning.bits;
    lua_insert(L, -2);
    lua_rawset(L, -3);
}

static void define_names(lua_State *L) {
    lua_newtable(L);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (!is_entity_field(field))
            continue;
        lua_pushboolean(L, true);
        define(L, field_table[field].name,
               (Meaning){{field_is_direct(field) ? MEANS_FIELD : MEANS_SHARED_FIELD, field}});
    }
    for (Component component = COMPONENT_BASE + 1; component < COMPONENT_COUNT; component++) {
        if (!component_is_for_entities(component))
            continue;
        lua_pushboolean(L, true);
        define(L, component_table[component].name, (Meaning){{MEANS_COMPONENT, component}});
    }
    for (const Member *method = entity_methods.members; method->name; method++) {
        push_member(L, &entity_methods, method);
        define(L, method->name, (Meaning){{MEANS_METHOD}});
    }
    lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_NAMES);
}

void entities_open(lua_State *L) {
    static const luaL_Reg of_entities[] = {{"__index", index_entity}, {"__tostring", entity_to_string}, {0}};
    static const luaL_Reg of_components[] = {{"__index", index_component}, {"__eq", equal_components}, {0}};
    push_metatable(L, KIND_ENTITY, of_entities, NULL);
    push_guarded(L, assign_entity);
    lua_setfield(L, -2, "__newindex");
    push_metatable(L, KIND_COMPONENT, of_components, NULL);
    push_guarded(L, assign_component);
    lua_setfield(L, -2, "__newindex");
    lua_pop(L, 2);
    define_names(L);
}

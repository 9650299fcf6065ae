// One field's value, between Lua and the world.
#include "script/values.h"
#include "world/animation.h"
#include "world/drawable.h"
#include "world/rules.h"

static int push_material(lua_State *L, AssetId id) {
    const Store *store = world_store(world_of(L));
    if (id && !store_is_builtin(store, id))
        push_asset(L, id);
    else
        lua_pushstring(L, id ? store_name_of(store, id) : "Plastic");
    hold_material(L, id, false);
    return 1;
}

static int push_numbers(lua_State *L, const float *numbers, size_t count) {
    lua_createtable(L, count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

int push_field(lua_State *L, const Entity *entity, Field field) {
    const FieldInfo *info = &field_table[field];
    const Value value = entity_get(entity, field);
    switch (info->type) {
    case TYPE_BOOLEAN:
        return push_boolean(L, value.boolean);
    case TYPE_INTEGER:
        lua_pushinteger(L, field == FIELD_ID ? (lua_Integer)entity->id : value.integer);
        return 1;
    case TYPE_CHOICE:
        lua_pushstring(L, entity_has(entity, info->component) ? info->choices[value.integer] : NULL);
        return 1;
    case TYPE_NUMBER:
        return push_number(L, value.number);
    case TYPE_VECTOR:
    case TYPE_COLOR:
        return push_vector(L, field == FIELD_COLOR ? entity_color(entity) : value.vector);
    case TYPE_ROTATION:
        return push_quaternion(L, value.rotation);
    case TYPE_TRANSFORM:
        return push_transform(L, value.transform);
    case TYPE_ASSET:
        return field == FIELD_MATERIAL ? push_material(L, value.asset) : push_asset(L, value.asset);
    case TYPE_ENTITY:
        return push_entity(L, world_find(world_of(L), value.entity));
    case TYPE_TEXT:
        lua_pushlstring(L, value.bytes.data, value.bytes.size);
        return 1;
    default:
        return push_numbers(L, value.bytes.data, value.bytes.size / sizeof(float));
    }
}

// The floats last as long as the userdata that this leaves on the stack.
static Value check_numbers(lua_State *L, int index, const char *what) {
    check_type(L, index, what, LUA_TTABLE);
    const size_t count = MIN(lua_rawlen(L, index), WORLD_MAX_ENTITIES + 1);
    float *numbers = lua_newuserdatauv(L, count * sizeof *numbers, 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, i + 1);
        numbers[i] = check_number(L, -1, "each item of the list");
        lua_pop(L, 1);
    }
    return (Value){.bytes = {numbers, count * sizeof *numbers}};
}

static Value check_value(lua_State *L, const FieldInfo *info, int index) {
    const char *what = info->name;
    switch (info->type) {
    case TYPE_BOOLEAN:
        return (Value){.boolean = check_boolean(L, index, what)};
    case TYPE_INTEGER: {
        const lua_Integer integer = check_integer(L, index, what);
        return (Value){.integer = CLAMP(integer, INT32_MIN, INT32_MAX)};
    }
    case TYPE_CHOICE:
        return (Value){.integer = check_choice(L, index, what, info->choices)};
    case TYPE_NUMBER:
        return (Value){.number = check_number(L, index, what)};
    case TYPE_VECTOR:
    case TYPE_COLOR:
        return (Value){.vector = check_vector(L, index, what)};
    case TYPE_ROTATION:
        return (Value){.rotation = check_quaternion(L, index, what)};
    case TYPE_TRANSFORM:
        return (Value){.transform = *(Transform *)check_object(L, index, what, KIND_TRANSFORM)};
    case TYPE_ASSET:
        return (Value){.asset = check_asset(L, index, what, info->asset_kind)};
    case TYPE_ENTITY:
        return (Value){.entity = lua_isnil(L, index) ? 0 : check_entity(L, index, what)->id};
    case TYPE_TEXT:
        return value_text(check_name(L, index, what));
    default:
        return check_numbers(L, index, what);
    }
}

static void check_clip(lua_State *L, const Entity *entity, int index) {
    const Model *model = entity_model(world_of(L), entity);
    if (!model || !model->clips.count)
        fail(L, "this entity has no clips; they belong to the entity that Spawn gave for an animated model");
    Spelling spelling = {check_name(L, index, "a clip's name")};
    for (size_t clip = 0; clip < model->clips.count; clip++) {
        char number[CLIP_NUMBER_SIZE];
        const char *name = clip_name(model, clip, number);
        if (!spelling.typed[0] || strcmp(name, spelling.typed) == 0)
            return;
        if (name != number)
            spelling_offer(&spelling, name);
    }
    fail_unknown(L, "the model", "clip", &spelling);
}

void write_field(lua_State *L, Entity *entity, Field field, int index) {
    const FieldInfo *info = &field_table[field];
    if (info->flags & FIELD_READ_ONLY)
        fail(L, "%s is read-only", info->name);
    const Value value = check_value(L, info, index);
    if (field == FIELD_CLIP)
        check_clip(L, entity, index);
    if (field == FIELD_VIEW_SOURCE && value.entity &&
        !entity_has(world_find(world_of(L), value.entity), COMPONENT_CAMERA_LENS))
        fail(L, "ViewSource must have a CameraLens; spawn a \"Camera\", or add the component");
    Error error;
    fail_unless(L, entity_assign(world_of(L), entity, field, value, &error), error);
    warnings_note_write(L, entity, field, value);
}

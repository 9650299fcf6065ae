// What a script can call on an entity.
#include "script/values.h"
#include "world/animation.h"
#include "world/rules.h"

static Entity *self(lua_State *L) {
    if (!to_object(L, 1, KIND_ENTITY))
        fail(L, "call an entity's methods with a colon, as in part:Clone()");
    return check_entity(L, 1, "self");
}

static int look_at(lua_State *L) {
    Entity *entity = self(L);
    const Vec3 point = check_vector(L, 2, "point");
    if (!isfinite(vec3_length(point)))
        fail(L, "point must be finite, not NaN or infinity");
    Error error;
    fail_unless(L, entity_look_at(world_of(L), entity, point, &error), error);
    warnings_note_write(L, entity, FIELD_ROTATION, (Value){0});
    return 0;
}

static int clone_entity(lua_State *L) {
    Error error;
    const Entity *copy = entity_clone(world_of(L), self(L), &error);
    fail_unless(L, copy, error);
    return push_entity(L, copy);
}

static int destroy(lua_State *L) {
    entity_destroy(world_of(L), self(L));
    return 0;
}

static int exists(lua_State *L) {
    const Handle *handle = check_object(L, 1, "the value before the colon", KIND_ENTITY);
    return push_boolean(L, world_find_at(world_of(L), handle->id, handle->index));
}

static int add_component(lua_State *L) {
    Entity *entity = self(L);
    const Component component = check_component(L, 2);
    Error error;
    fail_unless(L, entity_attach(world_of(L), entity, component, &error), error);
    return component_table[component].field_count ? push_component(L, entity, component) : 0;
}

static int remove_component(lua_State *L) {
    Entity *entity = self(L);
    entity_remove(world_of(L), entity, check_component(L, 2));
    return 0;
}

static int has_component(lua_State *L) {
    const Entity *entity = self(L);
    return push_boolean(L, entity_has(entity, check_component(L, 2)));
}

static int find(lua_State *L) {
    const Entity *entity = self(L);
    return push_entity(L, entity_find_named(world_of(L), entity, check_name(L, 2, "name")));
}

static int children(lua_State *L) {
    const Entity *child = self(L)->first_child;
    lua_newtable(L);
    for (lua_Integer count = 1; child; child = child->next_sibling) {
        push_entity(L, child);
        lua_rawseti(L, -2, count++);
    }
    return 1;
}

static int world_position(lua_State *L) {
    return push_vector(L, entity_transform(self(L)).origin);
}

static int world_rotation(lua_State *L) {
    return push_quaternion(L, entity_rotation(self(L)));
}

static int clips(lua_State *L) {
    const Model *model = entity_model(world_of(L), self(L));
    lua_newtable(L);
    for (size_t clip = 0; model && clip < model->clips.count; clip++) {
        char number[CLIP_NUMBER_SIZE];
        lua_pushstring(L, clip_name(model, clip, number));
        lua_rawseti(L, -2, clip + 1);
    }
    return 1;
}

static void set(lua_State *L, Entity *entity, Field field, Value value) {
    Error error;
    fail_unless(L, entity_set(world_of(L), entity, field, value, &error), error);
}

static int play(lua_State *L) {
    Entity *entity = self(L);
    lua_settop(L, 2);
    if (lua_isnil(L, 2))
        lua_pushliteral(L, "");
    write_field(L, entity, FIELD_CLIP, lua_gettop(L));
    set(L, entity, FIELD_TIME, (Value){.number = 0});
    set(L, entity, FIELD_PLAYING, (Value){.boolean = true});
    return 0;
}

// Each side keeps its own time while a clip plays, so the time is written too, and all stop on one pose.
static int stop(lua_State *L) {
    Entity *entity = self(L);
    if (entity_has(entity, COMPONENT_ANIMATOR)) {
        set(L, entity, FIELD_TIME, entity_get(entity, FIELD_TIME));
        set(L, entity, FIELD_PLAYING, (Value){.boolean = false});
    }
    return 0;
}

// clang-format off
const Library entity_methods = {
    "Entity", "Every entity has these methods.",
    (const Member[]){
        {"LookAt", look_at, "point: Vector3", NULL, "Turns its -Z towards a point of the world."},
        {"Clone", clone_entity, "", "Entity", "Copies it and its descendants, under the same parent."},
        {"Destroy", destroy, "", NULL, "Destroys it and its descendants. Any later use but `Exists` is an error."},
        {"Exists", exists, "", "boolean", "False once it is destroyed."},
        {"AddComponent", add_component, "component: ComponentName", "any",
         "Adds the component unless it is there, and returns it."},
        {"RemoveComponent", remove_component, "component: ComponentName", NULL, "Removes the component if it is there."},
        {"HasComponent", has_component, "component: ComponentName", "boolean", "Whether the component is there."},
        {"Find", find, "name: string", "Entity?", "A child with this name, or failing that a deeper descendant."},
        {"Children", children, "", "Entity[]", "A new list of its children."},
        {"WorldPosition", world_position, "", "Vector3", "Its origin in the world."},
        {"WorldRotation", world_rotation, "", "Quaternion", "Its rotation in the world."},
        {"Clips", clips, "", "string[]", "The names of a spawned model's clips. One with no name goes by its number."},
        {"Play", play, "clip?: string", NULL, "Plays a clip of a spawned model from its start."},
        {"Stop", stop, "", NULL, "Holds the clip where it is."},
        {0}},
    .methods = true};
// clang-format on

// game.Prefabs, game.World and game.UI: making entities and finding them.
#include "script/habits.h"
#include "script/values.h"
#include "world/camera.h"
#include "world/prefab.h"
#include "world/raycast.h"

static Entity *spawn_named(lua_State *L, const char *name, Error *error) {
    for (Prefab prefab = 0; prefab < PREFAB_COUNT; prefab++)
        if (strcmp(prefab_names[prefab], name) == 0)
            return prefab_spawn(world_of(L), prefab, error);
    const AssetId model = find_asset(L, name, ASSET_MODEL);
    if (model)
        return model_spawn(world_of(L), model, error);
    if (store_find(world_store(world_of(L)), name))
        fail(L, "Spawn takes a prefab's name or what LoadModel returned, and this asset is not a model");
    Spelling spelling = {name};
    for (Prefab prefab = 0; prefab < PREFAB_COUNT; prefab++)
        spelling_offer(&spelling, prefab_names[prefab]);
    fail_unknown(L, "the world", "prefab", &spelling);
}

static int spawn(lua_State *L) {
    Error error;
    const Entity *entity = spawn_named(L, check_name(L, 1, "Spawn's argument"), &error);
    fail_unless(L, entity, error);
    return push_entity(L, entity);
}

static int get_camera(lua_State *L) {
    return push_entity(L, world_camera(world_of(L)));
}

static int get_screen(lua_State *L) {
    return push_component(L, world_find(world_of(L), SETTINGS_ID), COMPONENT_SCREEN);
}

static int get_time(lua_State *L) {
    return push_number(L, scripts_of(L)->time);
}

// The entities that matched when a loop began.
typedef struct Walk {
    ComponentSet components;
    size_t next, count;
    struct {
        EntityId id;
        uint32_t index;
    } entities[];
} Walk;

static int walk_on(lua_State *L) {
    Walk *walk = lua_touserdata(L, lua_upvalueindex(1));
    while (walk->next < walk->count) {
        const size_t at = walk->next++;
        const Entity *entity = world_find_at(world_of(L), walk->entities[at].id, walk->entities[at].index);
        if (entity && (entity->components & walk->components) == walk->components)
            return push_entity(L, entity);
    }
    return push_entity(L, NULL);
}

static int each(lua_State *L) {
    ComponentSet components = 0;
    for (int i = 1; i <= lua_gettop(L); i++)
        components |= COMPONENT_BIT(check_component(L, i));
    EntityList *list = &scripts_of(L)->list;
    Error error;
    fail_unless(L, world_list(world_of(L), components, list, &error), error);
    Walk *walk = lua_newuserdatauv(L, sizeof *walk + list->count * sizeof walk->entities[0], 0);
    *walk = (Walk){components, .count = list->count};
    for (size_t i = 0; i < list->count; i++)
        walk->entities[i].id = list->items[i]->id, walk->entities[i].index = list->items[i]->index;
    lua_pushcclosure(L, walk_on, 1);
    return 1;
}

static int find(lua_State *L) {
    if (lua_type(L, 1) == LUA_TNUMBER) {
        const lua_Integer id = check_integer(L, 1, "an Id");
        return push_entity(L, id == (EntityId)id ? world_find(world_of(L), id) : NULL);
    }
    return push_entity(L, world_find_named(world_of(L), check_name(L, 1, "name")));
}

// A hit is a plain table, in which a name from Roblox would be nil without a word.
static int index_hit(lua_State *L) {
    const Spelling spelling = {lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : ""};
    if (advice_for_name("a ray's hit", "", spelling.typed))
        fail_unknown(L, "a ray's hit", "field", &spelling);
    return 0;
}

static int raycast(lua_State *L) {
    const RayQuery query = {check_vector(L, 1, "origin"), check_vector(L, 2, "direction"),
                            lua_isnoneornil(L, 3) ? INFINITY : check_number(L, 3, "maxDistance"),
                            lua_isnoneornil(L, 4) ? NULL : check_entity(L, 4, "ignored")};
    if (!isfinite(vec3_length(query.origin) + vec3_length(query.direction)))
        fail(L, "a ray must be finite, not NaN or infinity");
    const RayHit hit = world_raycast(world_of(L), &query);
    if (!hit.entity)
        return push_entity(L, NULL);
    lua_createtable(L, 0, 4);
    push_entity(L, hit.entity);
    lua_setfield(L, -2, "Entity");
    push_vector(L, hit.position);
    lua_setfield(L, -2, "Position");
    push_vector(L, hit.normal);
    lua_setfield(L, -2, "Normal");
    set_number_field(L, "Distance", hit.distance);
    if (luaL_newmetatable(L, "RayHit"))
        luaL_setfuncs(L, (const luaL_Reg[]){{"__index", index_hit}, {0}}, 0);
    lua_setmetatable(L, -2);
    return 1;
}

static int write_fields(lua_State *L) {
    Entity *entity = check_entity(L, 1, "self");
    for (lua_pushnil(L); lua_next(L, 2); lua_settop(L, 3))
        write_entity(L, entity, 3, 4);
    return 0;
}

static int make_label(lua_State *L, double background_opacity) {
    World *world = world_of(L);
    if (lua_type(L, 1) == LUA_TSTRING) {
        lua_createtable(L, 0, 1);
        lua_pushvalue(L, 1);
        lua_setfield(L, -2, "Text");
        lua_replace(L, 1);
    }
    check_type(L, 1, "fields", LUA_TTABLE);
    Error error;
    Entity *label = entity_create(world, 0, &error);
    fail_unless(
        L,
        label && entity_set(world, label, FIELD_NAME, value_text("Label"), &error) &&
            entity_set(world, label, FIELD_BACKGROUND_OPACITY, (Value){.number = background_opacity}, &error),
        error);
    lua_pushcfunction(L, write_fields);
    push_entity(L, label);
    lua_pushvalue(L, 1);
    if (lua_pcall(L, 2, 0, 0) == LUA_OK)
        return push_entity(L, label);
    scripts_of(L)->budget.busy = true;
    entity_destroy(world, label);
    scripts_of(L)->budget.busy = false;
    return lua_error(L);
}

static int make_text(lua_State *L) {
    return make_label(L, 0);
}

static int make_panel(lua_State *L) {
    return make_label(L, 0.6);
}

// clang-format off
const Library prefabs_library = {
    "game.Prefabs", "Makes entities.",
    (const Member[]){
        {"Spawn", spawn, "name: \"Part\"|\"Empty\"|\"Camera\"|\"Character\"|Asset", "Entity",
         "A new entity at the origin. A model's nodes become its descendants."},
        {0}}};

const Library world_library = {
    "game.World", "Finds entities.",
    (const Member[]){
        {"Camera", get_camera, NULL, "Entity", "The camera in use. It is never nil."},
        {"Screen", get_screen, NULL, "Screen", "Chooses the camera."},
        {"Time", get_time, NULL, "number", "Seconds that this side has ticked, with the tick in progress."},
        {"Each", each, "...: ComponentName", "fun(): Entity",
         "For a `for` loop over the entities with all these components, oldest first. It skips any that the loop makes."},
        {"Find", find, "name: string|integer", "Entity?", "The oldest entity with this `Name`, or the one with this `Id`."},
        {"Raycast", raycast, "origin: Vector3, direction: Vector3, maxDistance?: number, ignored?: Entity", "RayHit?",
         "The nearest `Collider` on the ray, as `{Entity, Position, Normal, Distance}`. The direction's length does not "
         "matter. The ray passes through `ignored` and its descendants, and out of a part that it starts in."},
        {0}}};

const Library ui_library = {
    "game.UI", "Makes entities with a `Label`. Change their fields at any time, and `Destroy` them when done.",
    (const Member[]){
        {"Text", make_text, "fields: string|table", "Entity", "Text alone, from a string or a table of fields."},
        {"Panel", make_panel, "fields: string|table", "Entity", "The same on a dark panel."},
        {0}}};
// clang-format on

#include "script/lua_place.h"

#include "import/import.h"
#include "support/files.h"
#include "world/camera.h"

// On one line, so that a test's own lines keep their numbers.
static const char PRELUDE[] =
    "local function near(a, b, tolerance) "
    "  local gap = type(a) == 'number' and math.abs(a - b) or (a - b).Magnitude "
    "  if not (gap <= (tolerance or 1e-9)) then error(tostring(a) .. ' is not ' .. tostring(b), 2) end "
    "end "
    "local function fails(part, f, ...) "
    "  local ok, message = pcall(f, ...) "
    "  if ok or not message:find(part, 1, true) then error('expected ' .. part .. ', got ' .. tostring(message), 2) end "
    "end "
    "local V, spawn = Vector3.new, game.Prefabs.Spawn; ";

static AssetId load_asset(void *context, AssetKind kind, const char *path, Error *error) {
    const LuaPlace *place = context;
    const Import import = {world_store(place->world), place->folder, place->folder};
    return (kind == ASSET_IMAGE  ? import_texture
            : kind == ASSET_MESH ? import_mesh
                                 : import_model)(&import, path, error);
}

static bool keep_sent(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error) {
    LuaPlace *place = context;
    place->sent.count = 0;
    place->sent_to = to;
    return bytes_append(&place->sent, data, size) || error_memory(error);
}

static void append_text(Bytes *bytes, const char *text, size_t size) {
    assert_true(bytes_append(bytes, text, size) && array_push(bytes, 0));
    bytes->count--;
}

static void keep_printed(void *context, const char *text, size_t size) {
    append_text(&((LuaPlace *)context)->printed, text, size);
}

static void keep_warning(void *context, const char *message) {
    append_text(&((LuaPlace *)context)->warned, format_text("%s\n", message), strlen(message) + 1);
}

LuaPlace *lua_place_open(ScriptsDesc desc) {
    LuaPlace *place = keep_array(LuaPlace, 1);
    if (!desc.world) {
        assert_ok(place->store = store_create(&place->error), place->error);
        assert_ok(desc.world = world_create(place->store, desc.side, &place->error), place->error);
    }
    place->world = desc.world;
    place->folder = desc.folder;
    desc.host = (ScriptHost){place,       desc.folder ? load_asset : NULL, keep_sent, desc.host.profile, NULL,
                             keep_printed};
    place->log = (Log){keep_warning, place};
    desc.log = &place->log;
    append_text(&place->printed, "", 0);
    append_text(&place->warned, "", 0);
    assert_ok(place->scripts = scripts_create(&desc, &place->error), place->error);
    return place;
}

void lua_place_close(LuaPlace *place) {
    scripts_destroy(place->scripts);
    if (place->store) {
        world_destroy(place->world);
        store_destroy(place->store);
    }
    array_free(&place->printed);
    array_free(&place->warned);
    array_free(&place->sent);
}

bool lua_place_try(LuaPlace *place, const char *text) {
    Sources sources = {0};
    text = format_text("%s%s", PRELUDE, text);
    assert_ok(sources_add(&sources, "test.lua", text, strlen(text), true, &place->error), place->error);
    return scripts_load(place->scripts, &sources, &place->error);
}

void lua_place_run(LuaPlace *place, const char *text) {
    assert_ok(lua_place_try(place, text), place->error);
    world_step(place->world, 0);
    camera_update(place->world, 0, 1);
}

void lua_place_tick(LuaPlace *place, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(scripts_tick(place->scripts, 1 / 60.0, &place->error), place->error);
        world_step(place->world, 1 / 60.0);
        camera_update(place->world, 1 / 60.0, 1);
    }
}

Entity *lua_place_find(const LuaPlace *place, const char *name) {
    world_each (entity, place->world, COMPONENT_BASE)
        if (strcmp(blob_text(entity->base.name), name) == 0)
            return entity;
    fail_test("no entity is named %s", name);
}

void assert_lua(const char *text) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    lua_place_run(place, text);
    lua_place_close(place);
}

void assert_lua_error(const char *text, const char *part) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    if (lua_place_try(place, text))
        fail_test("this ran without an error: %s", text);
    assert_contains(place->error.message, part);
    lua_place_close(place);
}

// Assets by ID, name or path.
#include <inttypes.h>
#include <limits.h>

#include "script/values.h"

int push_asset(lua_State *L, AssetId id) {
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, id);
    lua_pushstring(L, text);
    return 1;
}

// The time that a new file takes to decode is not the script's.
static AssetId load(lua_State *L, const char *path, AssetKind kind, const char *name) {
    Scripts *scripts = scripts_of(L);
    const ScriptHost *host = &scripts->desc.host;
    Store *store = world_store(scripts->world);
    if (!host->load_asset)
        fail(L, "%s: these scripts cannot read files", path);
    Error error;
    const double seconds = budget_left(scripts);
    const AssetId id = host->load_asset(host->context, kind, path, &error);
    fail_unless(L, id, error);
    if (!store_name_of(store, id))
        budget_restore(scripts, seconds);
    fail_unless(L, store_set_name(store, name, id, &error), error);
    return id;
}

// A file goes by its path. One that is loaded as a second kind also goes by "mesh:PATH" or the like.
static AssetId find_or_load(lua_State *L, const char *path, AssetKind kind, bool may_load) {
    const Store *store = world_store(world_of(L));
    AssetId id = store_find(store, path);
    if (id && store_kind(store, id) == kind)
        return id;
    if (!may_load || kind == ASSET_MATERIAL)
        return 0;
    if (!id)
        return load(L, path, kind, path);
    char name[PATH_MAX + 16];
    snprintf(name, sizeof name, "%s:%s", asset_kind_name(kind), path);
    id = store_find(store, name);
    return id && store_kind(store, id) == kind ? id : load(L, path, kind, name);
}

AssetId find_asset(lua_State *L, const char *name, AssetKind kind) {
    return find_or_load(L, name, kind, strpbrk(name, "./"));
}

static _Noreturn void fail_asset(lua_State *L, const char *name, const char *what, AssetKind kind) {
    const Store *store = world_store(world_of(L));
    const AssetKind actual = store_kind(store, store_find(store, name));
    if (actual != ASSET_NONE)
        fail(L, "%s takes an asset of the kind %s, but '%s' is of the kind %s", what, asset_kind_name(kind),
             name, asset_kind_name(actual));
    Spelling spelling = {name};
    size_t count;
    const StoreName *names = store_names(store, &count);
    for (size_t i = 0; i < count; i++)
        if (store_kind(store, names[i].id) == kind)
            spelling_offer(&spelling, names[i].name);
    fail_unknown(L, "the world", asset_kind_name(kind), &spelling);
}

AssetId check_asset(lua_State *L, int index, const char *what, AssetKind kind) {
    if (lua_isnil(L, index))
        return 0;
    char digits[24];
    const char *name = digits;
    if (lua_type(L, index) == LUA_TSTRING)
        name = check_name(L, index, what);
    else if (lua_type(L, index) == LUA_TNUMBER)
        snprintf(digits, sizeof digits, "%" PRIu64, (uint64_t)check_integer(L, index, what));
    else
        fail_type(L, index, what, "an asset's ID, name or path");
    if (strcmp(name, "0") == 0)
        return 0;
    const AssetId id = find_asset(L, name, kind);
    if (!id)
        fail_asset(L, name, what, kind);
    return id;
}

static int load_kind(lua_State *L, AssetKind kind) {
    return push_asset(L, find_or_load(L, check_name(L, 1, "path"), kind, true));
}

static int load_model(lua_State *L) {
    return load_kind(L, ASSET_MODEL);
}

static int load_mesh(lua_State *L) {
    return load_kind(L, ASSET_MESH);
}

static int load_texture(lua_State *L) {
    return load_kind(L, ASSET_IMAGE);
}

// clang-format off
const Library assets_library = {
    "game.Assets", "Reads files, by paths from the place's folder. Each file is read once. "
                   "A client on a network can name only files outside `server/`, and those that the server has read.",
    (const Member[]){
        {"LoadModel", load_model, "path: string", "Asset", "A glTF or Roblox file, for `Prefabs.Spawn` or `Rig`."},
        {"LoadMesh", load_mesh, "path: string", "Asset", "All the triangles of a glTF file, as one mesh."},
        {"LoadTexture", load_texture, "path: string", "Asset", "A PNG, JPEG, WebP or Radiance HDR file."},
        {0}}};
// clang-format on

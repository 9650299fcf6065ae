// Runs a place's files, each at most once.
#include <unistd.h>

#include "base/file.h"
#include "script/binding.h"
#include "script/habits.h"

static void push_chunk(lua_State *L, const char *name, const char *text, size_t size) {
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0))
        fail(L, "%s:1: the file is UTF-16; save it as UTF-8", name);
    size_t start = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (start < size && text[start] == LUA_SIGNATURE[0])
        fail(L, "%s:1: the file is compiled Lua, and only source text runs", name);
    if (start < size && text[start] == '#')
        while (start < size && text[start] != '\n' && text[start] != '\r')
            start++;
    if (luaL_loadbufferx(L, text + start, size - start, lua_pushfstring(L, "@%s", name), "t") != LUA_OK) {
        const char *message = lua_tostring(L, -1), *advice = advice_for_syntax(message, text, size);
        if (advice)
            lua_pushfstring(L, "%s; %s", message, advice);
        lua_error(L);
    }
    lua_remove(L, -2);
}

// Pops the value on top of the stack.
static void set_result(lua_State *L, const char *name) {
    push_slot(L, SLOT_MODULES);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

// Pushes what the file returned, if it has run. Until it returns, that is a light userdata.
static bool push_result(lua_State *L, const char *name) {
    push_slot(L, SLOT_MODULES);
    const bool has_run = push_raw_field(L, -1, name);
    if (lua_islightuserdata(L, -1))
        fail(L, "%s has not finished loading: it failed, or it requires itself through a cycle", name);
    lua_remove(L, -2);
    lua_pop(L, !has_run);
    return has_run;
}

// Pushes the file's globals, and then what it returned.
static void run_text(lua_State *L, const char *name, const char *text, size_t size) {
    push_chunk(L, name, text, size);
    push_environment(L, name);
    lua_pushvalue(L, -1);
    lua_setupvalue(L, -3, 1);
    lua_insert(L, -2);
    lua_pushlightuserdata(L, NULL);
    set_result(L, name);
    lua_call(L, 0, 1);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushboolean(L, true);
    }
    lua_pushvalue(L, -1);
    set_result(L, name);
}

void run_source(lua_State *L, Source *source) {
    if (source->started && push_result(L, source->name))
        return;
    source->started = true;
    run_text(L, source->name, source->text.count ? (char *)source->text.items : "", source->text.count);
    push_slot(L, SLOT_ENVIRONMENTS);
    lua_pushvalue(L, -3);
    lua_rawseti(L, -2, source - scripts_of(L)->sources.items);
    lua_pop(L, 1);
}

// Joins them without "." or any ".." that can go, so that a file has one name.
static void join_path(char path[PATH_MAX], const char *folder, size_t folder_size, const char *name) {
    char joined[PATH_MAX], *rest = joined;
    snprintf(joined, sizeof joined, "%.*s/%s", (int)folder_size, folder, name);
    size_t size = 0, kept = 0; // the first `kept` bytes are all "../"
    for (const char *step; (step = strsep(&rest, "/"));) {
        const bool up = strcmp(step, "..") == 0;
        if (up && size > kept) {
            for (size--; size && path[size - 1] != '/';)
                size--;
        } else if (step[0] && strcmp(step, ".") != 0) {
            size += snprintf(path + size, PATH_MAX - size, "%s/", step);
            kept = up ? size : kept;
        }
    }
    path[size ? size - 1 : 0] = 0;
}

// Returns the text of the file whose name is its argument, or nothing if there is no such file.
static int read_module(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    const ScriptsDesc *desc = &scripts->desc;
    const char *name = lua_tostring(L, 1);
    char path[PATH_MAX];
    if (!desc->folder || snprintf(path, sizeof path, "%s/%s", desc->folder, name) >= PATH_MAX ||
        (strncmp(name, "../", 3) != 0 && access(path, F_OK) != 0))
        return 0;
    Error error;
    fail_unless(L, path_resolve(desc->root, desc->folder, name, path, &error), error);
    if (desc->host.read_file)
        desc->host.read_file(desc->host.context, path);
    array_free(&scripts->bytes);
    fail_unless(L, file_read(path, SOURCE_MAX_BYTES, &scripts->bytes, &error), error);
    lua_pushlstring(L, (char *)scripts->bytes.items, scripts->bytes.count);
    return 1;
}

static bool push_module(lua_State *L, const char *name) {
    if (push_result(L, name))
        return true;
    array_each (source, &scripts_of(L)->sources)
        if (strcmp(source->name, name) == 0) {
            run_source(L, source);
            return true;
        }
    push_guarded(L, read_module);
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1))
        return false;
    run_text(L, name, lua_tostring(L, -1), lua_rawlen(L, -1));
    return true;
}

int require_module(lua_State *L) {
    const char *name = check_name(L, 1, "a module's name"), *caller = lua_tostring(L, lua_upvalueindex(1));
    const size_t size = strlen(name);
    if (size + strlen(caller) > PATH_MAX - 16)
        fail(L, "the module's name is too long");
    const char *file = name;
    if (size < 4 || strcasecmp(name + size - 4, ".lua") != 0)
        file = lua_pushfstring(L, "%s.lua", strchr(name, '/') ? name : luaL_gsub(L, name, ".", "/"));
    const char *slash = strrchr(caller, '/');
    char path[PATH_MAX];
    join_path(path, caller, slash ? slash - caller : 0, file);
    if (push_module(L, path))
        return 1;
    join_path(path, "", 0, file);
    if (push_module(L, path))
        return 1;
    Spelling spelling = {path};
    array_each (source, &scripts_of(L)->sources)
        if (!source->runs)
            spelling_offer(&spelling, source->name);
    fail_unknown(L, scripts_of(L)->desc.side == SIDE_CLIENT ? "the client's side of the place" : "the place",
                 "module", &spelling);
}

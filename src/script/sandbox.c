// The standard library, less whatever reaches outside Lua or differs from run to run.
#include <lualib.h>
#include <unistd.h>

#include "base/file.h"
#include "script/binding.h"

enum { RANDOM_SEED = 1 };

// A wrapper's upvalue is the function that it wraps.
static int call_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

int become_wrapped(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// A finalizer could run in the middle of any call to the world.
static int set_metatable(lua_State *L) {
    const int arguments = lua_gettop(L);
    if (lua_istable(L, 2) && push_raw_field(L, 2, "__gc"))
        fail(L, "scripts cannot use __gc");
    lua_settop(L, arguments);
    return become_wrapped(L);
}

// Its second upvalue is the globals of the file that it belongs to.
static int load_text(lua_State *L) {
    const bool has_environment = !lua_isnone(L, 4);
    lua_settop(L, 4);
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    if (!has_environment)
        lua_copy(L, lua_upvalueindex(2), 4);
    return become_wrapped(L);
}

static int seed_random(lua_State *L) {
    if (lua_isnone(L, 1))
        lua_pushinteger(L, RANDOM_SEED);
    return call_wrapped(L);
}

static int write_line(lua_State *L) {
    const ScriptHost *host = &scripts_of(L)->desc.host;
    size_t size;
    const char *line = lua_tolstring(L, 1, &size);
    if (host->print)
        host->print(host->context, line, size);
    else
        (void)file_write_all(STDERR_FILENO, line, size);
    return 0;
}

static int print(lua_State *L) {
    const int count = lua_gettop(L);
    push_guarded(L, write_line);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&line, i > 1 ? "\t" : "");
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addstring(&line, "\n");
    luaL_pushresult(&line);
    lua_call(L, 1, 0);
    return 0;
}

void wrap_functions(lua_State *L, const luaL_Reg *wrappers) {
    for (; wrappers->name; wrappers++) {
        lua_getfield(L, -1, wrappers->name);
        lua_pushcclosure(L, wrappers->func, 1);
        lua_setfield(L, -2, wrappers->name);
    }
}

static void remove_function(lua_State *L, const char *name) {
    lua_pushnil(L);
    lua_setfield(L, -2, name);
}

static void change_base(lua_State *L) {
    static const luaL_Reg wrappers[] = {{"print", print},
                                        {"warn", print},
                                        {"pairs", ordered_pairs},
                                        {"next", ordered_next},
                                        {"setmetatable", set_metatable},
                                        {0}};
    wrap_functions(L, wrappers);
    remove_function(L, "dofile");
    remove_function(L, "loadfile");
}

static void change_table(lua_State *L) {
    wrap_functions(L, (const luaL_Reg[]){{"sort", stable_sort}, {0}});
    moves_open(L);
}

static void change_string(lua_State *L) {
    patterns_open(L);
    remove_function(L, "dump");
}

static void change_math(lua_State *L) {
    wrap_functions(L, (const luaL_Reg[]){{"randomseed", seed_random}, {0}});
    lua_getfield(L, -1, "randomseed");
    lua_call(L, 0, 0);
}

void sandbox_open(lua_State *L) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*change)(lua_State *L);
    } safe[] = {
        {LUA_GNAME, luaopen_base, change_base},        {LUA_COLIBNAME, luaopen_coroutine, coroutines_open},
        {LUA_TABLIBNAME, luaopen_table, change_table}, {LUA_STRLIBNAME, luaopen_string, change_string},
        {LUA_MATHLIBNAME, luaopen_math, change_math},  {LUA_UTF8LIBNAME, luaopen_utf8}};
    for (size_t i = 0; i < COUNT_OF(safe); i++) {
        luaL_requiref(L, safe[i].name, safe[i].open, true);
        if (safe[i].change)
            safe[i].change(L);
        lua_pop(L, 1);
    }
    lua_pushglobaltable(L);
}

void push_environment(lua_State *L, const char *name) {
    lua_newtable(L);
    const int environment = lua_gettop(L);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, environment);
    }
    lua_getfield(L, -1, "load");
    lua_pushvalue(L, environment);
    lua_pushcclosure(L, load_text, 2);
    lua_setfield(L, environment, "load");
    lua_pushstring(L, name);
    lua_pushcclosure(L, require_module, 1);
    lua_setfield(L, environment, "require");
    lua_copy(L, environment, -1);
    lua_setfield(L, environment, LUA_GNAME);
}

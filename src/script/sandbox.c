// The standard library, less whatever reaches outside Lua or differs from run to run.
#include <lualib.h>
#include <unistd.h>

#include "base/file.h"
#include "script/binding.h"

enum { RANDOM_SEED = 1, MAX_C_STACK = 1 << 20 };

// A wrapper's upvalue is the function that it wraps.
static int call_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

// The same within this call, so that its errors keep their line. It must have no upvalues.
static int become_wrapped(lua_State *L) {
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

// Lua before 5.4.5 does not count closes that nest, and would overflow the C stack.
static int close_coroutine(lua_State *L) {
    if (scripts_of(L)->budget.stack_start - (const char *)__builtin_frame_address(0) > MAX_C_STACK)
        fail(L, "C stack overflow");
    return become_wrapped(L);
}

// To scripts, the worker is the main thread.
static int running_coroutine(lua_State *L) {
    lua_pushthread(L);
    lua_pushboolean(L, L == scripts_of(L)->worker);
    return 2;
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

// Null removes a function.
static const struct {
    const char *library, *name;
    lua_CFunction function;
} REPLACEMENTS[] = {
    {LUA_GNAME, "dofile", NULL},
    {LUA_GNAME, "loadfile", NULL},
    {LUA_GNAME, "print", print},
    {LUA_GNAME, "warn", print},
    {LUA_GNAME, "pairs", ordered_pairs},
    {LUA_GNAME, "next", ordered_next},
    {LUA_GNAME, "setmetatable", set_metatable},
    {LUA_STRLIBNAME, "dump", NULL},
    {LUA_TABLIBNAME, "sort", stable_sort},
    {LUA_MATHLIBNAME, "randomseed", seed_random},
    {LUA_COLIBNAME, "close", close_coroutine},
    {LUA_COLIBNAME, "running", running_coroutine},
};

void sandbox_open(lua_State *L) {
    static const luaL_Reg safe[] = {{LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
                                    {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
                                    {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8}};
    for (size_t i = 0; i < COUNT_OF(safe); i++) {
        luaL_requiref(L, safe[i].name, safe[i].func, true);
        lua_pop(L, 1);
    }
    for (size_t i = 0; i < COUNT_OF(REPLACEMENTS); i++) {
        lua_getglobal(L, REPLACEMENTS[i].library);
        if (REPLACEMENTS[i].function) {
            lua_getfield(L, -1, REPLACEMENTS[i].name);
            lua_pushcclosure(L, REPLACEMENTS[i].function, 1);
        } else {
            lua_pushnil(L);
        }
        lua_setfield(L, -2, REPLACEMENTS[i].name);
        lua_pop(L, 1);
    }
    lua_getglobal(L, LUA_MATHLIBNAME);
    lua_getfield(L, -1, "randomseed");
    lua_call(L, 0, 0);
    lua_pop(L, 1);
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

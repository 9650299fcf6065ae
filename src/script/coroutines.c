// The coroutine library, made to tell the budget which thread is running. Each function's first upvalue is
// the library's own, which runs within the same call so that its errors keep their line.
#include "script/values.h"

enum { MAX_C_STACK = 1 << 20 };

// The coroutine that is the first argument. Null if the time limit cut it off, which leaves it dead.
static lua_State *check_coroutine(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, 1);
    return scripts_of(thread) ? thread : NULL;
}

// Whether it is running, or has resumed another.
static bool is_active(lua_State *thread) {
    return lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &(lua_Debug){0});
}

// For a function that runs the thread, and that raises an error only for an active one.
static int run_within(lua_State *L, lua_State *thread, int upvalue) {
    const lua_CFunction function = lua_tocfunction(L, lua_upvalueindex(upvalue));
    if (is_active(thread))
        return function(L);
    Scripts *scripts = scripts_of(L);
    const Running running = {thread, scripts->budget.running};
    budget_switch(scripts, &running);
    const int results = function(L);
    budget_switch(scripts, running.outer);
    return results;
}

static int resume(lua_State *L) {
    lua_State *thread = check_coroutine(L);
    if (thread)
        return run_within(L, thread, 1);
    lua_pushboolean(L, false);
    lua_pushliteral(L, "cannot resume dead coroutine");
    return 2;
}

// Lua before 5.4.5 does not count closes that nest, and would overflow the C stack.
static int close_with(lua_State *L, int upvalue) {
    if (scripts_of(L)->budget.stack_start - (const char *)__builtin_frame_address(0) > MAX_C_STACK)
        fail(L, "C stack overflow");
    lua_State *thread = check_coroutine(L);
    return thread ? run_within(L, thread, upvalue) : push_boolean(L, true);
}

static int close_coroutine(lua_State *L) {
    return close_with(L, 1);
}

// Its upvalues are the library's resume and close, and the coroutine.
static int resume_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(3));
    lua_insert(L, 1);
    const int results = resume(L);
    if (lua_toboolean(L, -results))
        return results - 1;
    if (lua_status(lua_tothread(L, 1)) > LUA_YIELD)
        close_with(L, 2);
    if (lua_type(L, -1) == LUA_TSTRING) {
        luaL_where(L, 1);
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

// Its upvalues are the library's resume and close.
static int wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, resume_wrapped, 3);
    return 1;
}

static int status(lua_State *L) {
    if (check_coroutine(L))
        return become_wrapped(L);
    lua_pushliteral(L, "dead");
    return 1;
}

// To scripts, the worker is the main thread.
static int running(lua_State *L) {
    lua_pushthread(L);
    lua_pushboolean(L, L == scripts_of(L)->worker);
    return 2;
}

void coroutines_open(lua_State *L) {
    static const luaL_Reg wrappers[] = {
        {"resume", resume}, {"close", close_coroutine}, {"status", status}, {"running", running}, {0}};
    lua_getfield(L, -1, "resume");
    lua_getfield(L, -2, "close");
    lua_pushcclosure(L, wrap, 2);
    lua_setfield(L, -2, "wrap");
    wrap_functions(L, wrappers);
}

// Runs Lua against a world, with no GPU. Each function fails the test if it cannot do its job.
#pragma once

#include "script/script.h"
#include "support/test.h"

typedef struct LuaPlace {
    Store *store; // its own, unless the description brought a world
    World *world;
    Scripts *scripts;
    Bytes printed; // zero-terminated
    Bytes warned;  // likewise, a line each
    Log log;
    Bytes sent; // the last message, and who it was for
    PlayerId sent_to;
    const char *folder;
    Error error;
} LuaPlace;

// Fills in the world and the host, unless they are set. Files load from `desc.folder`.
LuaPlace *lua_place_open(ScriptsDesc desc);
void lua_place_close(LuaPlace *place);

// Loads one more script, named test.lua. The first leaves a failure in `error`.
bool lua_place_try(LuaPlace *place, const char *text);
void lua_place_run(LuaPlace *place, const char *text);
void lua_place_tick(LuaPlace *place, int ticks);
Entity *lua_place_find(const LuaPlace *place, const char *name);

// Run a script in a new place. It has `near(a, b)`, which asserts that two numbers or vectors are close, and
// `fails(part, f)`, which asserts that `f` raises an error that holds `part`.
void assert_lua(const char *text);
void assert_lua_error(const char *text, const char *part);

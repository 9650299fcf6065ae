// table.sort as a merge sort. Lua's own takes its pivots from the clock, so it orders equal items differently
// from run to run.
#include <limits.h>

#include "script/state.h"

// Whether the value on top of the stack goes before the one below it.
static bool top_goes_first(lua_State *L) {
    if (lua_isnil(L, 2))
        return lua_compare(L, -1, -2, LUA_OPLT);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -4);
    lua_call(L, 2, 1);
    const bool first = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return first;
}

static void merge(lua_State *L, int from, int to, lua_Integer start, lua_Integer middle, lua_Integer end) {
    budget_check(L);
    lua_Integer left = start, right = middle;
    for (lua_Integer at = start; at < end; at++) {
        lua_rawgeti(L, from, left);
        lua_rawgeti(L, from, right);
        if (left == middle || (right < end && top_goes_first(L)))
            right++, lua_replace(L, -2);
        else
            left++, lua_pop(L, 1);
        lua_rawseti(L, to, at);
    }
}

int stable_sort(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    if (!lua_isnoneornil(L, 2))
        luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    const lua_Integer count = luaL_len(L, 1);
    luaL_argcheck(L, count < INT_MAX, 1, "array too big");
    int from = 3, to = 4;
    lua_createtable(L, MAX(count, 0), 0);
    lua_createtable(L, MAX(count, 0), 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, 1, i);
        lua_rawseti(L, from, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2, to = from, from = from == 3 ? 4 : 3)
        for (lua_Integer start = 1; start <= count; start += 2 * width)
            merge(L, from, to, start, MIN(start + width, count + 1), MIN(start + 2 * width, count + 1));
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, from, i);
        lua_seti(L, 1, i);
    }
    return 0;
}

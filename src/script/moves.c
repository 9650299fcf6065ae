// table.move, insert and remove, made to heed the time limit. A range, or a table's length, can be as good as
// endless.
#include "script/state.h"

enum { MOVES_PER_CHECK = 4096 };

// From the first argument to the table at `target`.
static void move_items(lua_State *L, lua_Integer from, lua_Integer count, int target, lua_Integer to) {
    const bool backward =
        count > 0 && to > from && to <= from + (count - 1) && lua_compare(L, 1, target, LUA_OPEQ);
    for (lua_Integer done = 0; done < count; done++) {
        const lua_Integer offset = backward ? count - 1 - done : done;
        lua_geti(L, 1, from + offset);
        lua_seti(L, target, to + offset);
        if (done % MOVES_PER_CHECK == MOVES_PER_CHECK - 1)
            budget_check(L);
    }
}

static int move(lua_State *L) {
    const lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3),
                      to = luaL_checkinteger(L, 4);
    const int target = lua_isnoneornil(L, 5) ? 1 : 5;
    lua_Integer span, end;
    if (last < first || __builtin_sub_overflow(last, first, &span) || span == LUA_MAXINTEGER ||
        __builtin_add_overflow(to, span, &end) || !lua_istable(L, 1) || !lua_istable(L, target))
        return become_wrapped(L); // it has nothing to do, or an error to raise
    move_items(L, first, span + 1, target, to);
    lua_pushvalue(L, target);
    return 1;
}

// The second argument, which may be one past the end.
static lua_Integer check_position(lua_State *L, lua_Integer length) {
    const lua_Integer position = luaL_checkinteger(L, 2);
    luaL_argcheck(L, position > 0 && position - 1 <= length, 2, "position out of bounds");
    return position;
}

static int insert(lua_State *L) {
    if (lua_gettop(L) != 3 || !lua_istable(L, 1))
        return become_wrapped(L);
    const lua_Integer length = luaL_len(L, 1), position = check_position(L, length);
    luaL_argcheck(L, length < LUA_MAXINTEGER, 1, "array too big");
    if (position <= length)
        move_items(L, position, length - position + 1, 1, position + 1);
    lua_seti(L, 1, position);
    return 0;
}

static int remove_item(lua_State *L) {
    if (lua_isnoneornil(L, 2) || !lua_istable(L, 1))
        return become_wrapped(L);
    const lua_Integer length = luaL_len(L, 1);
    const lua_Integer position = luaL_checkinteger(L, 2) == length ? length : check_position(L, length);
    lua_geti(L, 1, position);
    if (position < length)
        move_items(L, position + 1, length - position, 1, position);
    lua_pushnil(L);
    lua_seti(L, 1, MAX(position, length));
    return 1;
}

void moves_open(lua_State *L) {
    wrap_functions(L, (const luaL_Reg[]){{"move", move}, {"insert", insert}, {"remove", remove_item}, {0}});
}

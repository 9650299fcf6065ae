// `pairs`, which follows a sorted list of the table's keys. A loop that takes some keys out of a large table
// and breaks would sort the rest each time round, so the next traversal takes up the same list. Keys that
// were added meanwhile follow at its end.
#include "script/order.h"

// The iterator's upvalues. A sequence has no list, since its keys are the positions themselves.
enum { TABLE = 1, LIST, CURSOR };

// Its user value is the list, for as long as it is the table's note.
typedef struct Cursor {
    lua_Integer first, next, last; // positions
    bool resumed;                  // so the list may lack keys
} Cursor;

// Replaces the list with one of the keys that this traversal has missed. The table must be the first
// argument.
static void list_missed_keys(lua_State *L, Cursor *cursor) {
    lua_newtable(L);
    for (lua_Integer at = cursor->first; at <= cursor->last; at++, lua_settop(L, 2))
        if (lua_rawgeti(L, lua_upvalueindex(LIST), at) != LUA_TNIL) {
            lua_pushboolean(L, true);
            lua_rawset(L, 2);
        }
    push_sorted_keys(L, 2);
    *cursor = (Cursor){1, 1, lua_rawlen(L, -1)};
    lua_replace(L, lua_upvalueindex(LIST));
}

static int next_pair(lua_State *L) {
    Cursor *cursor = lua_touserdata(L, lua_upvalueindex(CURSOR));
    for (; cursor->next <= cursor->last; lua_pop(L, 2)) {
        if (lua_isnil(L, lua_upvalueindex(LIST)))
            lua_pushinteger(L, cursor->next++);
        else
            lua_rawgeti(L, lua_upvalueindex(LIST), cursor->next++);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, lua_upvalueindex(TABLE)) != LUA_TNIL)
            return 2;
    }
    if (cursor->last > LARGE_TABLE) {
        lua_settop(L, 0);
        lua_pushvalue(L, lua_upvalueindex(TABLE));
        lua_pushnil(L);
        set_note(L, SLOT_CURSORS);
    }
    if (cursor->resumed) {
        list_missed_keys(L, cursor);
        return next_pair(L);
    }
    lua_pushnil(L);
    return 1;
}

// The length of the first argument if its keys are 1, 2, 3 and so on, and otherwise -1.
static lua_Integer sequence_length(lua_State *L) {
    lua_Integer count = 0, largest = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1), count++) {
        const lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (key < 1)
            return lua_pop(L, 2), -1;
        largest = MAX(largest, key);
    }
    return largest == count ? count : -1;
}

// Whether the traversal stopped well short of the end of the list on top of the stack, and all that it gave
// has gone.
static bool was_draining(lua_State *L, const Cursor *cursor) {
    bool gone = cursor->next > cursor->first && cursor->last - cursor->next > LARGE_TABLE;
    for (lua_Integer at = cursor->first; gone && at < cursor->next; at++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, at);
        gone = !has_key(L, TABLE, -1);
    }
    return gone;
}

// Pushes LIST, and returns where to start in it.
static Cursor push_list(lua_State *L) {
    if (push_note(L, SLOT_CURSORS) != LUA_TNIL) {
        const Cursor old = *(Cursor *)lua_touserdata(L, -1);
        lua_getiuservalue(L, -1, 1);
        lua_replace(L, LIST);
        if (was_draining(L, &old))
            return (Cursor){old.next, old.next, old.last, true};
        lua_pushnil(L);
        set_note(L, SLOT_CURSORS);
    }
    lua_settop(L, TABLE);
    lua_Integer count = sequence_length(L);
    if (count < 0) {
        push_sorted_keys(L, 0);
        count = lua_rawlen(L, LIST);
    }
    lua_settop(L, LIST);
    shrink_if_sparse(L, count);
    return (Cursor){1, 1, count};
}

int ordered_pairs(lua_State *L) {
    lua_settop(L, TABLE);
    if (luaL_getmetafield(L, TABLE, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, TABLE);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, TABLE, LUA_TTABLE);
    const Cursor start = push_list(L);
    const bool noted = start.last > LARGE_TABLE && !lua_isnil(L, LIST);
    *(Cursor *)lua_newuserdatauv(L, sizeof start, noted) = start;
    if (noted) {
        push_slot(L, SLOT_WEAK); // so that the note keeps no key alive
        lua_setmetatable(L, LIST);
        lua_pushvalue(L, LIST);
        lua_setiuservalue(L, CURSOR, 1);
        lua_pushvalue(L, CURSOR);
        set_note(L, SLOT_CURSORS);
    }
    lua_pushvalue(L, TABLE);
    lua_insert(L, TABLE);
    lua_pushcclosure(L, next_pair, CURSOR);
    lua_insert(L, TABLE);
    lua_pushnil(L);
    return 3;
}

// The order of a table's keys, and `pairs`, which follows it. Lua's own order takes a seed from the clock.
#include "script/order.h"

#include "script/values.h"

SortKey key_at(lua_State *L, int index) {
    SortKey key = {.rank = RANK_NUMBER};
    const Handle *entity = to_object(L, index, KIND_ENTITY);
    if (lua_isinteger(L, index)) {
        key.number = lua_tointeger(L, index);
        key.rank = key.number > 0 ? RANK_INDEX : RANK_NUMBER;
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        key.number = lua_tonumber(L, index);
    } else if (lua_type(L, index) == LUA_TSTRING) {
        key.rank = RANK_STRING, key.text = lua_tolstring(L, index, &key.size);
    } else if (lua_isboolean(L, index)) {
        key.rank = RANK_BOOLEAN, key.number = lua_toboolean(L, index);
    } else {
        key.rank = entity ? RANK_ENTITY : RANK_OTHER;
        key.number = entity ? entity->id : (uintptr_t)lua_topointer(L, index);
    }
    return key;
}

int compare_keys(const void *first, const void *second) {
    const SortKey *a = first, *b = second;
    if (a->rank != b->rank)
        return (int)a->rank - (int)b->rank;
    if (a->rank != RANK_STRING)
        return (a->number > b->number) - (a->number < b->number);
    const int order = memcmp(a->text, b->text, MIN(a->size, b->size));
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

bool has_key(lua_State *L, int table, int key) {
    lua_pushvalue(L, key);
    const bool has = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

void push_sorted_keys(lua_State *L, int except) {
    uint32_t count = 0;
    lua_newtable(L);
    const int found = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_copy(L, -2, -1);
        if (except && has_key(L, except, -1))
            lua_pop(L, 1);
        else
            lua_rawseti(L, found, ++count);
    }
    const uintptr_t memory = (uintptr_t)lua_newuserdatauv(L, (count + 1) * sizeof(SortKey), 0);
    SortKey *keys = (SortKey *)((char *)lua_touserdata(L, -1) + -memory % _Alignof(SortKey));
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, found, i + 1);
        keys[i] = key_at(L, -1);
        keys[i].position = i + 1;
        lua_pop(L, 1);
    }
    scripts_of(L)->budget.busy = true;
    qsort(keys, count, sizeof *keys, compare_keys);
    scripts_of(L)->budget.busy = false;
    lua_createtable(L, count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, found, keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_replace(L, found);
    lua_settop(L, found);
}

// Pushes the first key from `*position` on that still has a value, and that value. With no list, the keys are
// the positions themselves.
static int push_pair(lua_State *L, int table, int list, lua_Integer *position, lua_Integer count) {
    while (*position <= count) {
        if (lua_isnil(L, list))
            lua_pushinteger(L, (*position)++);
        else
            lua_rawgeti(L, list, (*position)++);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return 2;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

// Its upvalues are the table, the list of keys, their count and the next position.
static int continue_pairs(lua_State *L) {
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(4));
    const int results = push_pair(L, lua_upvalueindex(1), lua_upvalueindex(2), &position,
                                  lua_tointeger(L, lua_upvalueindex(3)));
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(4));
    return results;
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

int ordered_pairs(lua_State *L) {
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    const lua_Integer length = sequence_length(L);
    lua_pushvalue(L, 1);
    if (length < 0)
        push_sorted_keys(L, 0);
    else
        lua_pushnil(L);
    lua_pushinteger(L, length < 0 ? (lua_Integer)lua_rawlen(L, -1) : length);
    lua_pushinteger(L, 1);
    lua_pushcclosure(L, continue_pairs, 4);
    lua_insert(L, 1);
    lua_pushnil(L);
    return 3;
}

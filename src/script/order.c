// pairs, next and table.sort with the same result on every run. Lua's own take a seed from the clock.
#include "script/values.h"

typedef enum Rank { RANK_INDEX, RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_ENTITY, RANK_OTHER } Rank;

typedef struct SortKey {
    long double number; // holds any integer, float or address exactly
    const char *text;
    size_t size;
    Rank rank;
    uint32_t position;
} SortKey;

static SortKey key_at(lua_State *L, int index) {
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

static int compare_keys(const void *first, const void *second) {
    const SortKey *a = first, *b = second;
    if (a->rank != b->rank)
        return (int)a->rank - (int)b->rank;
    if (a->rank != RANK_STRING)
        return (a->number > b->number) - (a->number < b->number);
    const int order = memcmp(a->text, b->text, MIN(a->size, b->size));
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

// Pushes a list of the first argument's keys, in order.
static void push_sorted_keys(lua_State *L) {
    uint32_t count = 0;
    lua_newtable(L);
    const int found = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_copy(L, -2, -1);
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
        push_sorted_keys(L);
    else
        lua_pushnil(L);
    lua_pushinteger(L, length < 0 ? (lua_Integer)lua_rawlen(L, -1) : length);
    lua_pushinteger(L, 1);
    lua_pushcclosure(L, continue_pairs, 4);
    lua_insert(L, 1);
    lua_pushnil(L);
    return 3;
}

// One pass and no list, since most such calls only ask whether the table is empty.
static int push_first_pair(lua_State *L) {
    lua_pushinteger(L, 1);
    if (lua_rawgeti(L, 1, 1) != LUA_TNIL)
        return 2;
    lua_settop(L, 2);
    SortKey least = {0};
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        const SortKey key = key_at(L, -2);
        if (lua_isnil(L, 2) || compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(L, -2, 2);
        }
    }
    lua_pushvalue(L, 2);
    return lua_rawget(L, 1) == LUA_TNIL ? 1 : 2;
}

// The first position in the list on top of the stack whose key follows the second argument.
static lua_Integer position_after(lua_State *L) {
    const SortKey previous = key_at(L, 2);
    lua_Integer low = 1, high = lua_rawlen(L, -1) + 1;
    while (low < high) {
        const lua_Integer middle = (low + high) / 2;
        lua_rawgeti(L, -1, middle);
        const SortKey key = key_at(L, -1);
        lua_pop(L, 1);
        if (compare_keys(&key, &previous) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Remembers the value on top of the stack as the first argument's sorted keys.
static void remember_keys(lua_State *L) {
    push_slot(L, SLOT_TRAVERSALS);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

int ordered_next(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        remember_keys(L);
        return push_first_pair(L);
    }
    push_slot(L, SLOT_TRAVERSALS);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        push_sorted_keys(L);
        remember_keys(L);
    }
    lua_Integer position = position_after(L);
    const int results = push_pair(L, 1, lua_gettop(L), &position, lua_rawlen(L, -1));
    if (results == 1)
        remember_keys(L);
    return results;
}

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

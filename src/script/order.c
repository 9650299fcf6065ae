// Lua's own order of keys takes a seed from the clock.
#include "script/order.h"

#include "script/values.h"

enum { SPARSE_FACTOR = 8 };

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

int push_note(lua_State *L, Slot slot) {
    push_slot(L, slot);
    lua_pushvalue(L, 1);
    const int type = lua_rawget(L, -2);
    lua_replace(L, -2);
    return type;
}

void set_note(lua_State *L, Slot slot) {
    push_slot(L, slot);
    lua_pushvalue(L, 1);
    lua_rotate(L, -3, -1);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

// Lua shrinks a table only when an insertion finds no unused slot, and until then each scan crosses them all.
// So this uses them up, with pairs of addresses that differ only in bits which Lua does not hash.
static void shrink(lua_State *L, lua_Integer room) {
    const Heap *heap = &scripts_of(L)->heap;
    const size_t before = heap->bytes;
    for (uintptr_t round = 0; round < 2 * (uintptr_t)room && heap->bytes == before; round++)
        for (uintptr_t step = 0; step < 4; step++) {
            step < 2 ? lua_pushboolean(L, true) : lua_pushnil(L);
            lua_rawsetp(L, 1, (void *)(round | step % 2 << 32)); // NOLINT(performance-no-int-to-ptr)
        }
}

void shrink_if_sparse(lua_State *L, lua_Integer count) {
    push_note(L, SLOT_ROOMS);
    const lua_Integer room = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (room > SPARSE_FACTOR * count)
        shrink(L, room);
    else if (count <= MAX(room, LARGE_TABLE))
        return;
    count > LARGE_TABLE ? lua_pushinteger(L, count) : lua_pushnil(L);
    set_note(L, SLOT_ROOMS);
}

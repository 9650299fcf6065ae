// `next` with the same results on every run. A small table is scanned for the key that follows. A large one
// gets a queue of its keys, which lasts until it is empty. Nothing says when a key is added, so a call that
// comes to the end of the queue looks for new keys and appends them in order. Draining a table then takes one
// pass for each generation of its keys, and traversals may nest.
#include "script/order.h"

enum { SMALL_TABLE = 16 };

// What is where on the stack. The last two are the queue's user values, and weak, so they keep no key alive.
enum {
    TABLE = 1,
    KEY,
    QUEUE,
    KEYS,      // by position
    POSITIONS, // by key; negative if `next` has given the key out since the queue last grew
};

typedef struct Queue {
    lua_Integer first, last; // positions
} Queue;

// Pushes the least key after KEY, or nil, unless that takes a look at more than `limit` keys. Returns how
// many it took.
static lua_Integer push_following(lua_State *L, lua_Integer limit) {
    const SortKey previous = key_at(L, KEY);
    SortKey least = {0};
    lua_Integer count = 0;
    lua_pushnil(L);
    const int found = lua_gettop(L);
    for (lua_pushnil(L); count <= limit && lua_next(L, TABLE); lua_pop(L, 1), count++) {
        const SortKey key = key_at(L, -2);
        if ((lua_isnil(L, KEY) || compare_keys(&key, &previous) > 0) &&
            (lua_isnil(L, found) || compare_keys(&key, &least) < 0)) {
            least = key;
            lua_copy(L, -2, found);
        }
    }
    lua_settop(L, found);
    return count;
}

// Returns the key on top of the stack and its value, or nil.
static int return_pair(lua_State *L) {
    lua_pushvalue(L, -1);
    return lua_rawget(L, TABLE) == LUA_TNIL ? 1 : 2;
}

// Pushes empty KEYS and POSITIONS, and makes them the queue's.
static void push_empty_lists(lua_State *L, Queue *queue) {
    for (int list = 1; list <= 2; list++) {
        lua_newtable(L);
        push_slot(L, SLOT_WEAK);
        lua_setmetatable(L, -2);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, QUEUE, list);
    }
    queue->first = 1, queue->last = 0;
}

// Pops a key.
static void append(lua_State *L, Queue *queue) {
    lua_pushvalue(L, -1);
    lua_rawseti(L, KEYS, ++queue->last);
    lua_pushinteger(L, queue->last);
    lua_rawset(L, POSITIONS);
}

// Zero if the key is not in the queue.
static lua_Integer position_of(lua_State *L, int positions, int key) {
    lua_pushvalue(L, key);
    lua_rawget(L, positions);
    const lua_Integer position = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return position;
}

// Starts the queue again without the keys that are gone, but for those at which a traversal may stand. One
// that began before the queue last grew has had a key added under it, which Lua forbids.
static void compact(lua_State *L, Queue *queue) {
    const Queue old = *queue;
    const int top = lua_gettop(L), keys = top + 1, positions = top + 2;
    lua_pushvalue(L, KEYS), lua_pushvalue(L, POSITIONS);
    push_empty_lists(L, queue);
    lua_replace(L, POSITIONS), lua_replace(L, KEYS);
    for (lua_Integer at = old.first; at <= old.last; at++, lua_settop(L, positions)) {
        lua_rawgeti(L, keys, at);
        if (has_key(L, TABLE, -1) || position_of(L, positions, -1) < 0)
            append(L, queue);
    }
    lua_settop(L, top);
}

// Appends the keys that the queue lacks, and returns the position of the first. Zero if there are none.
static lua_Integer grow(lua_State *L, Queue *queue) {
    push_sorted_keys(L, POSITIONS);
    const lua_Integer added = lua_rawlen(L, -1);
    if (added)
        compact(L, queue);
    for (lua_Integer i = 1; i <= added; i++) {
        lua_rawgeti(L, -1, i);
        append(L, queue);
    }
    lua_pop(L, 1);
    shrink_if_sparse(L, queue->last + 1 - queue->first);
    return added ? queue->last + 1 - added : 0;
}

// Pushes the first key that the table still has from `at` on, unless there is none. Those at the front go.
static bool push_live_key(lua_State *L, Queue *queue, lua_Integer at) {
    for (; at <= queue->last; at++) {
        const bool collected = lua_rawgeti(L, KEYS, at) == LUA_TNIL;
        if (has_key(L, TABLE, -1)) {
            lua_pushvalue(L, -1);
            lua_pushinteger(L, -at);
            lua_rawset(L, POSITIONS);
            return true;
        }
        if (at == queue->first && !collected) {
            lua_pushnil(L);
            lua_rawset(L, POSITIONS);
        }
        queue->first += at == queue->first;
        lua_settop(L, POSITIONS);
    }
    return false;
}

// A key that is in neither the queue nor the table has left by the front, so all the rest follow it.
static int next_in_queue(lua_State *L, Queue *queue) {
    if (!position_of(L, POSITIONS, KEY) && has_key(L, TABLE, KEY))
        grow(L, queue);
    lua_Integer at = MAX(llabs(position_of(L, POSITIONS, KEY)) + 1, queue->first);
    while (at && !push_live_key(L, queue, at))
        at = grow(L, queue);
    if (at)
        return return_pair(L);
    if (queue->first > queue->last) {
        lua_pushnil(L);
        set_note(L, SLOT_QUEUES);
    }
    lua_pushnil(L);
    return 1;
}

// Replaces all from QUEUE up.
static Queue *start_queue(lua_State *L) {
    Queue *queue = lua_newuserdatauv(L, sizeof *queue, 2);
    lua_copy(L, -1, QUEUE);
    set_note(L, SLOT_QUEUES);
    lua_settop(L, QUEUE);
    push_empty_lists(L, queue);
    return queue;
}

int ordered_next(lua_State *L) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    if (push_note(L, SLOT_QUEUES) != LUA_TNIL) {
        lua_getiuservalue(L, QUEUE, 1), lua_getiuservalue(L, QUEUE, 2);
        return next_in_queue(L, lua_touserdata(L, QUEUE));
    }
    const bool opening = lua_isnil(L, KEY);
    lua_pushinteger(L, 1);
    if (opening && has_key(L, TABLE, -1))
        return return_pair(L);
    const lua_Integer count = push_following(L, opening ? LUA_MAXINTEGER : SMALL_TABLE);
    if (opening)
        shrink_if_sparse(L, count);
    if (count <= SMALL_TABLE)
        return return_pair(L);
    // Most first calls only ask whether the table is empty, so the queue starts with one key and no sort.
    if (opening)
        lua_replace(L, KEY);
    Queue *queue = start_queue(L);
    if (!opening)
        return next_in_queue(L, queue);
    lua_pushvalue(L, KEY);
    append(L, queue);
    push_live_key(L, queue, 1);
    return return_pair(L);
}

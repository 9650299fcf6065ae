// What the files of this folder share.
#pragma once

#include <lauxlib.h>
#include <setjmp.h>

#include "base/map.h"
#include "script/cpu_timer.h"
#include "script/heap.h"
#include "script/script.h"

// Where things are kept in Lua's registry.
typedef enum Slot {
    SLOT_WORKER = LUA_RIDX_LAST + 1,
    SLOT_ENVIRONMENTS, // the globals of each script that has loaded, by its index in `sources`
    SLOT_UPDATE,       // the string "Update"
    SLOT_MODULES,      // what each file returned, by name
    SLOT_HANDLES,      // by entity index
    SLOT_NAMES,        // keeps the keys of `members` alive
    SLOT_QUEUES,       // of keys for `next`. This and the two below are by table, and weak.
    SLOT_CURSORS,      // where `pairs` last stopped
    SLOT_ROOMS,        // how many keys a large table has had room for
    SLOT_WEAK,         // a metatable for weak keys and values
    SLOT_PLAYERS,      // in order of joining
    SLOT_ON_JOIN,
    SLOT_ON_LEAVE,
    SLOT_ON_MESSAGE, // lists of functions, by message name
    SLOT_EVENT,      // a list of handlers, a count, and that many arguments for them
    SLOT_METATABLES, // one for each Kind, from here on
} Slot;

// A thread that is running, or waiting for the coroutine that it resumed.
typedef struct Running {
    lua_State *thread;
    const struct Running *outer;
} Running;

typedef struct Budget {
    CpuTimer timer;
    double seconds;                // allowed to the call in progress
    bool alone;                    // that call can run out of time without stopping the scripts
    size_t spent_outside;          // bytes of entities and of the names of materials
    size_t spent_on_materials;     // bytes
    size_t refused;                // the size of an allocation that failed, until a second try succeeds
    bool exhausted;                // there was no such second try, or collecting garbage made too little room
    size_t objects_made;           // by Lua, ever
    volatile sig_atomic_t overdue; // the timer's signals since the time ran out
    volatile sig_atomic_t busy;    // in C code that must not be left half way
    const Running *volatile running;
    volatile lua_CFunction matching; // the string function in progress, for as long as it has only read
    sigjmp_buf escape;
    const char *stack_start;
} Budget;

enum { LOCATION_SIZE = LUA_IDSIZE + 16 }; // for "FILE:LINE: "

typedef struct CameraWrite {
    EntityId camera; // zero for none
    Field field;
    bool was_flying;
    char location[LOCATION_SIZE];
} CameraWrite;

typedef struct Warnings {
    FieldSet of_degrees; // those that have been given
    bool of_rig;
    CameraWrite camera_write; // since the scripts were last called
} Warnings;

struct Scripts {
    ScriptsDesc desc; // with its defaults filled in, and its own copies of the paths
    World *world;
    Heap heap;
    Budget budget;
    Warnings warnings;
    lua_State *main;
    lua_State *worker; // runs every call, and keeps its frames after an error; null until the next call
    bool stopped;      // Lua may then be in any state, and is never entered again
    Error stop_reason;
    Sources sources;
    const Source *current; // the script that is loading or ticking
    Map members;           // what an entity has under a name, by the address of Lua's one copy of the name
    Map overruns;          // how often its handlers ran out of time, by a message's sender and name
    Map materials;         // those whose IDs Lua may hold, each with the tick until which a message may
    size_t materials_kept; // by the last sweep
    double time;           // seconds ticked
    uint64_t ticks;
    double last_tick_ms;
    // Scratch that an error cannot leak.
    Bytes bytes;
    EntityList list;
};

// Null for a thread that was cut off by the time limit.
static inline Scripts *scripts_of(lua_State *L) {
    return *(Scripts **)lua_getextraspace(L);
}

static inline World *world_of(lua_State *L) {
    return scripts_of(L)->world;
}

static inline void push_slot(lua_State *L, int slot) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, slot);
}

// ---- budget.c ----

// Makes the Lua state and the timer.
bool budget_open(Scripts *scripts, Error *error);
void budget_close(Scripts *scripts);
// Calls `body`, with `argument` as its one light userdata, for at most `seconds` of CPU time.
bool budget_run(Scripts *scripts, lua_CFunction body, void *argument, double seconds, Error *error);
// The same for a tick's time. If it runs out of that, which `overran` says, the scripts go on without it.
bool budget_run_alone(Scripts *scripts, lua_CFunction body, void *argument, bool *overran, Error *error);
// Says which thread runs from now on.
void budget_switch(Scripts *scripts, const Running *running);
// For a long loop in C: it does not return if the script is past a limit.
void budget_check(lua_State *L);
// Pushes a function that is never interrupted, and whose entities count as the scripts' memory. It must not
// call back into Lua, and must raise errors through binding.h.
void push_guarded(lua_State *L, lua_CFunction function);
// Bytes that the scripts may still take.
size_t budget_room(const Scripts *scripts);
// Seconds left on the clock, to give back with budget_restore after work that is not the script's doing.
double budget_left(const Scripts *scripts);
void budget_restore(Scripts *scripts, double seconds);
// Writes "FILE:LINE: " for the innermost Lua function, or nothing if there is none.
void locate(lua_State *L, char *text, size_t size);

// ---- The standard library: sandbox.c, and a file for each part that it replaces ----

// Pushes a table of the safe part of it.
void sandbox_open(lua_State *L);
// Pushes fresh globals for the file with this name.
void push_environment(lua_State *L, const char *name);
// Puts each wrapper in place of its namesake in the library on top of the stack, which becomes its upvalue.
void wrap_functions(lua_State *L, const luaL_Reg *wrappers);
// Runs the function that a wrapper replaced within the wrapper's call, so that its errors keep their line.
// It must have no upvalues.
int become_wrapped(lua_State *L);
// These three change the library on top of the stack.
void coroutines_open(lua_State *L);
void moves_open(lua_State *L);
void patterns_open(lua_State *L);
// Whether a signal has found Lua in the middle of matching a pattern, where it can be left unharmed.
bool pattern_is_matching(const Budget *budget);
int ordered_pairs(lua_State *L);
int ordered_next(lua_State *L);
int stable_sort(lua_State *L);
// `require`. Its upvalue is the name of the file that it belongs to.
int require_module(lua_State *L);
// Runs a file unless it has run, and pushes what it returned.
void run_source(lua_State *L, Source *source);

// ---- message.c ----

// Replaces `bytes` with the message whose name and value are at these indices.
void message_encode(lua_State *L, int name, int value, Bytes *bytes);
// Pushes the name and the value. False, with anything on the stack, if the bytes are not a message.
bool message_decode(lua_State *L, const uint8_t *data, size_t size);

// How C functions and values reach Lua. The descriptions here also make the reference and the editor's stubs.
#pragma once

#include "base/spelling.h"
#include "script/state.h"

typedef struct Member {
    const char *name;
    lua_CFunction function; // a property's is called at each read
    const char *parameters; // as "name: type, name?: type"; null for a property
    const char *result;     // its types, or null
    const char *doc;
} Member;

typedef struct Library {
    const char *name; // as a script writes it; for methods, the type's
    const char *doc;
    const Member *members; // ends with a null name
    bool pure;             // touches nothing but Lua, so it needs no guard
    bool methods;          // of a type: functions take one of its values first
} Library;

extern const Library vector_library, vector_methods, color_library, quaternion_library, quaternion_methods,
    transform_library, transform_methods, entity_methods, game_library, prefabs_library, world_library,
    lighting_library, assets_library, materials_library, input_library, ui_library, players_library,
    messages_library, profiler_library;

// All of the above, each after the one that holds it, then null.
extern const Library *const libraries[];

// Adds the libraries that are not methods to the table of globals on top of the stack.
void libraries_open(lua_State *L);
void push_member(lua_State *L, const Library *library, const Member *member);
void offer_members(Spelling *spelling, const Library *library);

// ---- Errors. Each adds the script's file and line. ----

_Noreturn void fail(lua_State *L, const char *format, ...) PRINTF_LIKE(2);
// "WHAT must be EXPECTED, not a number".
_Noreturn void fail_type(lua_State *L, int index, const char *what, const char *expected);
// "OWNER has no NOUN 'typed'; did you mean 'nearest'?", or whatever hint serves better.
_Noreturn void fail_unknown(lua_State *L, const char *owner, const char *noun, const Spelling *spelling);

// Raises the error's own message if `call` returns false or null.
#define fail_unless(L, call, error) ((call) ? (void)0 : fail(L, "%s", (error).message))

// ---- Arguments. `what` names one in a message. Nothing is converted from another type. ----

double check_number(lua_State *L, int index, const char *what); // not NaN
lua_Integer check_integer(lua_State *L, int index, const char *what);
bool check_boolean(lua_State *L, int index, const char *what);
const char *check_name(lua_State *L, int index, const char *what); // a string with no zero byte
// The index of a string among `choices`, which ends with null.
int check_choice(lua_State *L, int index, const char *what, const char *const *choices);
void check_type(lua_State *L, int index, const char *what, int type);
// Pushes table[key] without calling a metamethod, and returns whether it is there.
bool push_raw_field(lua_State *L, int table, const char *key);
void set_number_field(lua_State *L, const char *key, double number);

// ---- Objects ----

// Every userdata that a script can hold starts with its Kind.
typedef enum Kind { KIND_VECTOR, KIND_QUATERNION, KIND_TRANSFORM, KIND_ENTITY, KIND_COMPONENT } Kind;

typedef struct Object {
    uint64_t kind;
    char data[];
} Object;

// Each returns the object's data. to_object is null for any other value.
static inline void *to_object(lua_State *L, int index, Kind kind) {
    Object *object = lua_touserdata(L, index);
    return object && object->kind == kind ? object->data : NULL;
}

void *check_object(lua_State *L, int index, const char *what, Kind kind);
void *push_object(lua_State *L, Kind kind, size_t size);
// Makes the kind's metatable, and leaves it on the stack. With `methods`, its members are what can be read.
void push_metatable(lua_State *L, Kind kind, const luaL_Reg *metamethods, const Library *methods);
// The __index that such a metatable gets. An __index among the metamethods falls back on it.
int index_member(lua_State *L);

// The world's values as scripts hold them.
#pragma once

#include "script/binding.h"

// ---- vector.c and rotation.c ----

void vectors_open(lua_State *L);
void rotations_open(lua_State *L);

// Three numbers from `index` on, or one vector there.
Vec3 check_vector_or_numbers(lua_State *L, int index, const char *what);
// Pushes numbers as "1, 2.5, 3".
int push_joined(lua_State *L, const double *numbers, size_t count);

// Each returns the number of values that it pushed.

static inline int push_vector(lua_State *L, Vec3 vector) {
    *(Vec3 *)push_object(L, KIND_VECTOR, sizeof vector) = vector;
    return 1;
}

static inline int push_quaternion(lua_State *L, Quat rotation) {
    *(Quat *)push_object(L, KIND_QUATERNION, sizeof rotation) = rotation;
    return 1;
}

static inline int push_transform(lua_State *L, Transform transform) {
    *(Transform *)push_object(L, KIND_TRANSFORM, sizeof transform) = transform;
    return 1;
}

static inline int push_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static inline int push_two_numbers(lua_State *L, double first, double second) {
    lua_pushnumber(L, first);
    lua_pushnumber(L, second);
    return 2;
}

static inline int push_boolean(lua_State *L, bool boolean) {
    lua_pushboolean(L, boolean);
    return 1;
}

static inline Vec3 check_vector(lua_State *L, int index, const char *what) {
    return *(Vec3 *)check_object(L, index, what, KIND_VECTOR);
}

static inline Quat check_quaternion(lua_State *L, int index, const char *what) {
    return *(Quat *)check_object(L, index, what, KIND_QUATERNION);
}

// ---- entity.c ----

// An entity, or one of its components. It may outlive them.
typedef struct Handle {
    EntityId id;
    uint32_t index;
    Component component;
} Handle;

void entities_open(lua_State *L);
// The same object each time, so that it can be a table's key. Null pushes nil.
int push_entity(lua_State *L, const Entity *entity);
int push_component(lua_State *L, const Entity *entity, Component component);
Entity *check_entity(lua_State *L, int index, const char *what);
Component check_component(lua_State *L, int index);
// Does what `entity[key] = value` does, for the key and value at these indices.
void write_entity(lua_State *L, Entity *entity, int key, int value);

// ---- field.c ----

int push_field(lua_State *L, const Entity *entity, Field field);
void write_field(lua_State *L, Entity *entity, Field field, int index);

// ---- assets.c ----

// An ID, a name or a path. Nil and zero are no asset.
AssetId check_asset(lua_State *L, int index, const char *what, AssetKind kind);
// The same for a string, and zero if it is none of those.
AssetId find_asset(lua_State *L, const char *name, AssetKind kind);
int push_asset(lua_State *L, AssetId id);

// ---- warnings.c ----

// For a script that has loaded, and has no global Update.
void warn_of_local_update(const Scripts *scripts, const Source *script);
void warnings_note_write(lua_State *L, const Entity *entity, Field field, Value value);
// If a rig is about to undo what the scripts have just written.
void warn_of_camera_write(Scripts *scripts);

// ---- holds.c ----

// Keeps a defined material for as long as Lua has its ID, which must be on the stack, and for a moment longer
// if it is in a message. Any other asset is ignored.
void hold_material(lua_State *L, AssetId id, bool in_transit);
void materials_release(Scripts *scripts);

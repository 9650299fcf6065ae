// The one description of every component and field. Lua access, validation, the wire format, the reference
// and the editor's stubs all come from it.
#pragma once

#include "assets/store.h"
#include "world/components.h"

// Each comment names the member of Value that holds the type.
typedef enum FieldType {
    TYPE_BOOLEAN,   // boolean
    TYPE_INTEGER,   // integer
    TYPE_CHOICE,    // integer: an index into the field's choices
    TYPE_NUMBER,    // number
    TYPE_VECTOR,    // vector
    TYPE_COLOR,     // vector
    TYPE_ROTATION,  // rotation
    TYPE_TRANSFORM, // transform
    TYPE_ASSET,     // asset
    TYPE_ENTITY,    // entity
    TYPE_TEXT,      // bytes
    TYPE_NUMBERS,   // bytes: floats
    TYPE_ENTITIES,  // bytes: EntityIds
    TYPE_COUNT
} FieldType;

typedef union Value {
    bool boolean;
    int32_t integer;
    double number;
    Vec3 vector;
    Quat rotation;
    Transform transform;
    AssetId asset;
    EntityId entity;
    struct {
        const void *data; // borrowed
        size_t size;
    } bytes;
} Value;

typedef enum FieldFlag {
    FIELD_READ_ONLY = 1 << 0, // to scripts
    FIELD_HIDDEN = 1 << 1,    // from scripts
    FIELD_LOCAL = 1 << 2,     // not replicated: each side works it out
    FIELD_MOTION = 1 << 3,    // may be quantised and interpolated while it keeps changing
    FIELD_WRAPS = 1 << 4,     // wraps into its range, where others are clamped
} FieldFlag;

typedef struct FieldInfo {
    const char *name;
    Component component;
    size_t offset; // within the component
    FieldType type;
    const char *doc;
    Value initial;
    double low, high; // of a number, or of each coordinate
    uint32_t flags;
    AssetKind asset_kind;
    const char *const *choices; // `high + 1` of them, then null
} FieldInfo;

typedef struct ComponentInfo {
    const char *name;
    size_t size;
    Field first_field;
    uint32_t field_count; // zero for a tag
    const char *doc;
    bool implicit; // a script reads the defaults while it is absent, and adds it by writing a field
    bool hidden;   // from scripts
} ComponentInfo;

extern const FieldInfo field_table[FIELD_COUNT];
extern const ComponentInfo component_table[COMPONENT_COUNT];

// Bytes that a value takes at the start of a Value. Zero for text and lists.
size_t type_size(FieldType type);

static inline bool component_is_setting(Component component) {
    return component >= COMPONENT_SCREEN;
}

// Whether scripts can see it on an entity.
static inline bool component_is_for_entities(Component component) {
    return !component_table[component].hidden && !component_is_setting(component);
}

typedef uint64_t ComponentSet;
__extension__ typedef unsigned __int128 FieldSet;

#define COMPONENT_BIT(component) ((ComponentSet)1 << (component))
#define FIELD_BIT(field) ((FieldSet)1 << (field))

static inline FieldSet component_fields(Component component) {
    return (FIELD_BIT(component_table[component].field_count) - 1) << component_table[component].first_field;
}

// The fields that have any of these flags.
static inline FieldSet fields_flagged(uint32_t flags) {
    FieldSet fields = 0;
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (field_table[field].flags & flags)
            fields |= FIELD_BIT(field);
    return fields;
}

// Removes and returns the lowest field of a set that is not empty.
static inline Field field_set_pop(FieldSet *set) {
    const uint64_t low = (uint64_t)*set, high = (uint64_t)(*set >> 64);
    *set &= *set - 1;
    return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high);
}

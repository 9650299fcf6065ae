// The material table: a row for each member of gn_material_desc. Defaults, checks, IDs, the wire format,
// DefineMaterial with its reference, and what shaders see all follow from it.
#pragma once

#include "base/common.h"
#include "gnomon/gnomon.h"

enum { MATERIAL_MAX_FIELDS = 255 }; // the archive names a row in one byte

typedef enum MaterialType {
    MATERIAL_CHOICE, // an enum
    MATERIAL_FLAG,   // a bool
    MATERIAL_MAP,    // a gn_map
    // The rest are floats, and differ in what a script gives for them.
    MATERIAL_NUMBER,
    MATERIAL_VECTOR, // a vector, or one number for all three
    MATERIAL_COLOR,  // a colour in sRGB, which is kept linear
    MATERIAL_GAIN,   // a number that multiplies the member, after the rows above have set it
} MaterialType;

typedef struct MaterialRange {
    float low, high;
} MaterialRange;

typedef struct MaterialField {
    MaterialType type;
    const char *member; // as C and shaders spell it; for a map, its gn_map_slot
    size_t offset, size;
    float initial[4];
    MaterialRange range;        // numbers are clamped to it
    MaterialRange wider;        // takes its place for C and for files, unless it is zero
    const char *const *choices; // ends with a null
    bool srgb;                  // the map holds colours, and not data
    bool alias;                 // only another way for scripts to reach the member of an earlier row

    // A material has this lobe when the row is not at its default. Shading is built without the lobes that no
    // drawn material has.
    const char *lobe;

    const char *table, *name; // in DefineMaterial; a choice is in no table, and with no name scripts lack it
    const char *doc;
} MaterialField;

// Ends with a row of zeros.
extern const MaterialField material_table[];

#define each_material_field(field) for (const MaterialField *field = material_table; field->member; field++)
// Leaves out the aliases, and so meets each member once.
#define each_material_member(field) \
    each_material_field (field) \
        if (!field->alias)

static inline bool material_field_is_floats(const MaterialField *field) {
    return field->type >= MATERIAL_NUMBER;
}

static inline size_t material_field_floats(const MaterialField *field) {
    return material_field_is_floats(field) ? field->size / sizeof(float) : 0;
}

static inline gn_map_slot material_field_slot(const MaterialField *field) {
    return (field->offset - offsetof(gn_material_desc, maps)) / sizeof(gn_map);
}

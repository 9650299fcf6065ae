// A Roblox file's tree of instances, with only the properties that bear on a picture. Both formats fill it.
#pragma once

#include "import/import.h"

// The largest published places hold a few hundred thousand instances.
enum { DOCUMENT_MAX_INSTANCES = 1 << 21 };

enum { NO_FOG_STUDS = 100000 }; // Roblox's default FogEnd

// Classes that are treated alike.
typedef enum Kind {
    KIND_OTHER, // a group, if anything below it is drawn
    KIND_WORKSPACE,
    KIND_LIGHTING,
    KIND_VIEWPORT, // its parts belong to the user interface
    KIND_CHARACTER_MESH,

    KIND_EFFECT,
    KIND_GUI,
    KIND_ADORNMENT,
    KIND_ROPE, // hidden unless the file says otherwise
    KIND_SKY,

    KIND_CAMERA,
    KIND_TERRAIN,
    KIND_IMAGE,
    KIND_ATTACHMENT,

    KIND_PART,
    KIND_WEDGE,
    KIND_CORNER_WEDGE,
    KIND_TRUSS,
    KIND_MESH_PART,
    KIND_UNION,

    KIND_BLOCK_MESH,
    KIND_CYLINDER_MESH,
    KIND_SPECIAL_MESH,
    KIND_FILE_MESH,

    KIND_POINT_LIGHT,
    KIND_SPOT_LIGHT,
} Kind;

// These are only counted.
static inline bool kind_is_decoration(Kind kind) {
    return kind >= KIND_EFFECT && kind <= KIND_SKY;
}

static inline bool kind_is_part(Kind kind) {
    return kind >= KIND_PART && kind <= KIND_UNION;
}

static inline bool kind_is_mesh(Kind kind) {
    return kind >= KIND_BLOCK_MESH && kind <= KIND_FILE_MESH;
}

static inline bool kind_is_light(Kind kind) {
    return kind >= KIND_POINT_LIGHT;
}

Kind kind_of_class(const char *name, size_t length);

// Booleans and enums are numbers too. Any of them may be NaN or infinite.
typedef struct Instance {
    Kind kind;
    uint32_t name;                                          // an offset in the document's names
    uint32_t parent, first_child, last_child, next_sibling; // zero for the root, or for none
    float frame[12];                                        // a position, then a rotation's rows
    float color[3];                                         // sRGB
    union {
        struct {
            float size[3], brick_color, shape, material, transparency, reflectance, casts_shadow;
            float top_surface, bottom_surface;
        } part;
        struct {
            float scale[3], offset[3], type;
        } mesh;
        struct {
            float brightness, range, angle, face, enabled, casts_shadow;
        } light;
        struct {
            float hours, latitude, fog_end;
        } lighting;
        struct {
            float enabled, visible;
        } decoration;
        float field_of_view;
        float voxel_bytes;
    };
} Instance;

// NaN becomes `low`.
static inline float clamp_number(float value, float low, float high) {
    return value > low ? MIN(value, high) : low;
}

typedef struct Document {
    Array(Instance) instances; // the first is the root, which is not in the file
    Array(char) names;         // zero-terminated
} Document;

// The caller frees the document, even after a failure.
bool document_init(Document *document, Error *error);
void document_free(Document *document);

// Appends `count` instances with their kind's default properties, and as yet no parent.
bool document_add(Document *document, Kind kind, size_t count, Error *error);
// Makes `child`, which has no parent yet, the last child of `parent`.
void document_attach(Document *document, uint32_t child, uint32_t parent);
// The instance after `at` in a depth-first walk below `top`, which passes over the children of `at` unless
// told to `descend`. Zero at the end.
uint32_t document_next(const Document *document, uint32_t top, uint32_t at, bool descend);

typedef enum PropertyType {
    PROPERTY_NUMBERS,
    PROPERTY_COLOR, // three numbers, which XML may pack into one
    PROPERTY_NAME,
    PROPERTY_CLOCK,  // "HH:MM:SS", kept as hours
    PROPERTY_LENGTH, // a string, of which only the length without white space is kept
} PropertyType;

typedef struct Property {
    const char *name;
    Kind first_kind, last_kind; // those that have it
    PropertyType type;
    uint32_t offset, count; // of its floats in an Instance
} Property;

// Null for a property that does not matter here.
const Property *property_find(Kind kind, const char *name, size_t length);

static inline float *property_numbers(const Property *property, Instance *instance) {
    return (float *)((char *)instance + property->offset);
}

static inline bool property_is_text(const Property *property) {
    return property->type >= PROPERTY_NAME;
}

bool document_set_text(Document *document, Instance *instance, const Property *property, const char *text,
                       size_t length, Error *error);

// Fills `color` from 0xRRGGBB, ignoring higher bits.
void color_unpack(uint32_t packed, float color[3]);

#define BINARY_MAGIC "<roblox!"

bool document_read_binary(Document *document, const uint8_t *data, size_t size, Error *error);
bool document_read_xml(Document *document, const uint8_t *data, size_t size, Error *error);
bool document_to_model(const Document *document, const Import *import, Model *model, Error *error);

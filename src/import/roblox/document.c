#include "import/roblox/document.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME_LENGTH = 400 }; // Roblox keeps 100 characters

static const struct {
    const char *name;
    Kind kind;
} classes[] = {
    {"Part", KIND_PART},
    {"Seat", KIND_PART},
    {"VehicleSeat", KIND_PART},
    {"SpawnLocation", KIND_PART},
    {"FlagStand", KIND_PART},
    {"Platform", KIND_PART},
    {"SkateboardPlatform", KIND_PART},
    {"WedgePart", KIND_WEDGE},
    {"CornerWedgePart", KIND_CORNER_WEDGE},
    {"TrussPart", KIND_TRUSS},
    {"MeshPart", KIND_MESH_PART},
    {"PrismPart", KIND_MESH_PART},
    {"PyramidPart", KIND_MESH_PART},
    {"ParallelRampPart", KIND_MESH_PART},
    {"RightAngleRampPart", KIND_MESH_PART},
    {"UnionOperation", KIND_UNION},
    {"IntersectOperation", KIND_UNION},
    {"NegateOperation", KIND_UNION},
    {"PartOperation", KIND_UNION},
    {"BlockMesh", KIND_BLOCK_MESH},
    {"CylinderMesh", KIND_CYLINDER_MESH},
    {"SpecialMesh", KIND_SPECIAL_MESH},
    {"FileMesh", KIND_FILE_MESH},
    {"PointLight", KIND_POINT_LIGHT},
    {"SpotLight", KIND_SPOT_LIGHT},
    {"SurfaceLight", KIND_SPOT_LIGHT},
    {"Attachment", KIND_ATTACHMENT},
    {"Decal", KIND_IMAGE},
    {"Texture", KIND_IMAGE},
    {"SurfaceAppearance", KIND_IMAGE},
    {"Shirt", KIND_IMAGE},
    {"Pants", KIND_IMAGE},
    {"ShirtGraphic", KIND_IMAGE},
    {"CharacterMesh", KIND_CHARACTER_MESH},
    {"ParticleEmitter", KIND_EFFECT},
    {"Fire", KIND_EFFECT},
    {"Smoke", KIND_EFFECT},
    {"Sparkles", KIND_EFFECT},
    {"Explosion", KIND_EFFECT},
    {"ForceField", KIND_EFFECT},
    {"Beam", KIND_EFFECT},
    {"Trail", KIND_EFFECT},
    {"SurfaceGui", KIND_GUI},
    {"BillboardGui", KIND_GUI},
    {"AdGui", KIND_GUI},
    {"Highlight", KIND_ADORNMENT},
    {"SelectionBox", KIND_ADORNMENT},
    {"SelectionSphere", KIND_ADORNMENT},
    {"SurfaceSelection", KIND_ADORNMENT},
    {"BoxHandleAdornment", KIND_ADORNMENT},
    {"ConeHandleAdornment", KIND_ADORNMENT},
    {"CylinderHandleAdornment", KIND_ADORNMENT},
    {"ImageHandleAdornment", KIND_ADORNMENT},
    {"LineHandleAdornment", KIND_ADORNMENT},
    {"SphereHandleAdornment", KIND_ADORNMENT},
    {"RopeConstraint", KIND_ROPE},
    {"RodConstraint", KIND_ROPE},
    {"SpringConstraint", KIND_ROPE},
    {"Sky", KIND_SKY},
    {"Atmosphere", KIND_SKY},
    {"Clouds", KIND_SKY},
    {"BloomEffect", KIND_SKY},
    {"BlurEffect", KIND_SKY},
    {"ColorCorrectionEffect", KIND_SKY},
    {"ColorGradingEffect", KIND_SKY},
    {"DepthOfFieldEffect", KIND_SKY},
    {"SunRaysEffect", KIND_SKY},
    {"Terrain", KIND_TERRAIN},
    {"Camera", KIND_CAMERA},
    {"ViewportFrame", KIND_VIEWPORT},
    {"Lighting", KIND_LIGHTING},
    {"Workspace", KIND_WORKSPACE},
};

#define FIELD(member) offsetof(Instance, member), sizeof(((Instance *)0)->member) / (sizeof(float))
#define NUMBERS(member) PROPERTY_NUMBERS, FIELD(member)
#define ONLY(kind) kind, kind
#define PARTS KIND_PART, KIND_UNION
#define MESHES KIND_BLOCK_MESH, KIND_FILE_MESH
#define DECORATIONS KIND_EFFECT, KIND_SKY
#define LIGHTS KIND_POINT_LIGHT, KIND_SPOT_LIGHT

// Names match in any case, since their capitals have changed over the years.
static const Property properties[] = {
    {"Name", KIND_OTHER, KIND_SPOT_LIGHT, PROPERTY_NAME},
    {"CFrame", KIND_CAMERA, KIND_UNION, NUMBERS(frame)},
    {"CoordinateFrame", KIND_CAMERA, KIND_UNION, NUMBERS(frame)},
    {"Size", PARTS, NUMBERS(part.size)},
    {"Shape", ONLY(KIND_PART), NUMBERS(part.shape)},
    {"Color3uint8", PARTS, PROPERTY_COLOR, FIELD(color)},
    {"Color", KIND_PART, KIND_SPOT_LIGHT, PROPERTY_COLOR, FIELD(color)},
    {"BrickColor", PARTS, NUMBERS(part.brick_color)},
    {"Material", PARTS, NUMBERS(part.material)},
    {"Transparency", PARTS, NUMBERS(part.transparency)},
    {"Reflectance", PARTS, NUMBERS(part.reflectance)},
    {"CastShadow", PARTS, NUMBERS(part.casts_shadow)},
    {"TopSurface", PARTS, NUMBERS(part.top_surface)},
    {"BottomSurface", PARTS, NUMBERS(part.bottom_surface)},
    {"Scale", MESHES, NUMBERS(mesh.scale)},
    {"Offset", MESHES, NUMBERS(mesh.offset)},
    {"MeshType", MESHES, NUMBERS(mesh.type)},
    {"Brightness", LIGHTS, NUMBERS(light.brightness)},
    {"Range", LIGHTS, NUMBERS(light.range)},
    {"Angle", LIGHTS, NUMBERS(light.angle)},
    {"Face", LIGHTS, NUMBERS(light.face)},
    {"Enabled", LIGHTS, NUMBERS(light.enabled)},
    {"Shadows", LIGHTS, NUMBERS(light.casts_shadow)},
    {"FieldOfView", ONLY(KIND_CAMERA), NUMBERS(field_of_view)},
    {"TimeOfDay", ONLY(KIND_LIGHTING), PROPERTY_CLOCK, FIELD(lighting.hours)},
    {"ClockTime", ONLY(KIND_LIGHTING), NUMBERS(lighting.hours)},
    {"GeographicLatitude", ONLY(KIND_LIGHTING), NUMBERS(lighting.latitude)},
    {"FogEnd", ONLY(KIND_LIGHTING), NUMBERS(lighting.fog_end)},
    {"Enabled", DECORATIONS, NUMBERS(decoration.enabled)},
    {"Visible", DECORATIONS, NUMBERS(decoration.visible)},
    {"ClusterGrid", ONLY(KIND_TERRAIN), PROPERTY_LENGTH, FIELD(voxel_bytes)},
    {"ClusterGridV2", ONLY(KIND_TERRAIN), PROPERTY_LENGTH, FIELD(voxel_bytes)},
    {"ClusterGridV3", ONLY(KIND_TERRAIN), PROPERTY_LENGTH, FIELD(voxel_bytes)},
    {"SmoothGrid", ONLY(KIND_TERRAIN), PROPERTY_LENGTH, FIELD(voxel_bytes)},
};

static bool same_name(const char *known, const char *name, size_t length) {
    return strlen(known) == length && strncasecmp(known, name, length) == 0;
}

Kind kind_of_class(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (same_name(classes[i].name, name, length))
            return classes[i].kind;
    return KIND_OTHER;
}

const Property *property_find(Kind kind, const char *name, size_t length) {
    for (const Property *property = properties; property < properties + COUNT_OF(properties); property++)
        if (kind >= property->first_kind && kind <= property->last_kind &&
            same_name(property->name, name, length))
            return property;
    return NULL;
}

// What Roblox assumes of a property that the file leaves out. A part's colour is NaN until the file gives
// one.
static Instance default_instance(Kind kind) {
    Instance instance = {.kind = kind, .frame = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, .color = {1, 1, 1}};
    if (kind_is_part(kind)) {
        instance.color[0] = NAN;
        instance.part = (__typeof__(instance.part)){.size = {4, 1.2f, 2}, .shape = 1, .casts_shadow = 1};
    } else if (kind_is_mesh(kind)) {
        instance.mesh = (__typeof__(instance.mesh)){.scale = {1, 1, 1}};
    } else if (kind_is_light(kind)) {
        instance.light = (__typeof__(instance.light)){.brightness = 1,
                                                      .range = kind == KIND_POINT_LIGHT ? 8 : 16,
                                                      .angle = 90,
                                                      .face = 5,
                                                      .enabled = 1};
    } else if (kind == KIND_LIGHTING) {
        instance.lighting.hours = 14;
        instance.lighting.latitude = 41.733f;
        instance.lighting.fog_end = NO_FOG_STUDS;
    } else if (kind_is_decoration(kind)) {
        instance.decoration.enabled = 1;
        instance.decoration.visible = kind != KIND_ROPE;
    } else if (kind == KIND_CAMERA) {
        instance.field_of_view = 70;
    }
    return instance;
}

bool document_init(Document *document, Error *error) {
    *document = (Document){0};
    return (array_push(&document->names, '\0') || error_memory(error)) &&
           document_add(document, KIND_OTHER, 1, error);
}

void document_free(Document *document) {
    array_free(&document->instances);
    array_free(&document->names);
}

bool document_add(Document *document, Kind kind, size_t count, Error *error) {
    if (document->instances.count + count > DOCUMENT_MAX_INSTANCES + 1)
        return error_input(error, "it holds more than %d instances, which is the limit",
                           DOCUMENT_MAX_INSTANCES);
    if (!array_reserve(&document->instances, document->instances.count + count))
        return error_memory(error);
    const Instance instance = default_instance(kind);
    while (count-- > 0)
        document->instances.items[document->instances.count++] = instance;
    return true;
}

void document_attach(Document *document, uint32_t child, uint32_t parent) {
    Instance *instances = document->instances.items, *above = &instances[parent];
    *(above->last_child ? &instances[above->last_child].next_sibling : &above->first_child) = child;
    above->last_child = child;
    instances[child].parent = parent;
}

uint32_t document_next(const Document *document, uint32_t top, uint32_t at, bool descend) {
    const Instance *instances = document->instances.items;
    if (descend && instances[at].first_child)
        return instances[at].first_child;
    while (at != top && !instances[at].next_sibling)
        at = instances[at].parent;
    return at == top ? 0 : instances[at].next_sibling;
}

static bool set_name(Document *document, Instance *instance, const char *text, size_t length, Error *error) {
    const size_t offset = document->names.count, kept = MIN(length, MAX_NAME_LENGTH);
    if (offset > INT32_MAX || !array_resize(&document->names, offset + kept + 1))
        return error_memory(error);
    memcpy(document->names.items + offset, text, kept);
    instance->name = offset;
    return true;
}

static float parse_clock(const char *text, size_t length) {
    char clock[32];
    snprintf(clock, sizeof clock, "%.*s", (int)MIN(length, sizeof clock - 1), text);
    char *at = clock;
    float hours = strtof(at, &at);
    for (int per_hour = 60; *at == ':' && per_hour <= 3600; per_hour *= 60)
        hours += copysignf(strtof(at + 1, &at), hours) / (float)per_hour;
    return hours;
}

static float count_unspaced(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !isspace((unsigned char)text[i]);
    return (float)count;
}

bool document_set_text(Document *document, Instance *instance, const Property *property, const char *text,
                       size_t length, Error *error) {
    if (property->type == PROPERTY_NAME)
        return set_name(document, instance, text, length, error);
    float *number = property_numbers(property, instance);
    *number = property->type == PROPERTY_CLOCK ? parse_clock(text, length)
                                               : fmaxf(*number, count_unspaced(text, length));
    return true;
}

void color_unpack(uint32_t packed, float color[3]) {
    for (int i = 0; i < 3; i++)
        color[i] = (float)(packed >> (16 - 8 * i) & 255) / 255;
}

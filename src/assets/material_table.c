#include "assets/material_table.h"

#include <float.h>

static const char *const PIPELINES[] = {"Opaque", "Cutout", "Transparent", "Water", "Decal", NULL};
static const char *const MAPPINGS[] = {"UV", "Triplanar", "Stud", NULL};

// clang-format off
#define AT(member) #member, offsetof(gn_material_desc, member), sizeof((gn_material_desc){0}.member)
#define CHOICE(member, names) MATERIAL_CHOICE, AT(member), .choices = (names)
#define FLAG(member) MATERIAL_FLAG, AT(member)
#define NUMBER(member, initial, low, high) MATERIAL_NUMBER, AT(member), {initial}, {low, high}
#define VECTOR(member, x, y, z, low, high) MATERIAL_VECTOR, AT(member), {x, y, z}, {low, high}
#define COLOR(member, grey) MATERIAL_COLOR, AT(member), {grey, grey, grey, grey}, {0, 1}
#define GAIN(member, high) MATERIAL_GAIN, AT(member), {1}, {0, high}, .alias = true
// Its size leaves out the padding at a gn_map's end.
#define DATA_MAP(slot) MATERIAL_MAP, #slot, offsetof(gn_material_desc, maps[slot]), offsetof(gn_map, nearest) + 1
#define COLOR_MAP(slot) DATA_MAP(slot), .srgb = true

#define LUA(table_, name_, doc_) .table = (table_), .name = (name_), .doc = (doc_)
#define WIDER(low, high) .wider = {low, high}
#define ANY_IN_C WIDER(-FLT_MAX, FLT_MAX)
#define BRIGHTEST 60000 // just under a half float's largest value

const MaterialField material_table[] = {
    {CHOICE(pipeline, PIPELINES), .name = "Pipeline"},
    {CHOICE(mapping, MAPPINGS), .name = "Model"},

    {COLOR_MAP(GN_MAP_ALBEDO),
     LUA("Surface", "BaseColor", "Colour and alpha. With none, the entity's `Color` is the albedo.")},
    {DATA_MAP(GN_MAP_NORMAL), LUA("Surface", "Normal", "Tangent-space normals, green up.")},
    {DATA_MAP(GN_MAP_ROUGHNESS), LUA("Surface", "Orm", "Occlusion in red, roughness in green and metal in blue.")},
    {DATA_MAP(GN_MAP_METALLIC)},
    {DATA_MAP(GN_MAP_OCCLUSION)},
    {COLOR_MAP(GN_MAP_UNDERLAY), .lobe = "underlay"},
    {COLOR(tint, 1), WIDER(0, BRIGHTEST), LUA("Surface", "Tint", "Multiplies the albedo.")},
    {NUMBER(tint[3], 1, 0, 1), .alias = true, LUA("Surface", "Opacity", "Multiplies alpha.")},
    {NUMBER(tile_size, 4, 0.001f, 1e6f), WIDER(1e-6f, FLT_MAX),
     LUA("Surface", "TileSize", "Studs across one triplanar repeat.")},
    {NUMBER(normal_strength, 1, 0, 16), WIDER(-1000, 1000),
     LUA("Surface", "NormalStrength", "Multiplies the slopes of `Normal`.")},
    {NUMBER(roughness, 0.4f, 0, 16), ANY_IN_C,
     LUA("Surface", "RoughnessMult", "Multiplies the roughness of `Orm`, or stands alone. Water starts at 0.06.")},
    {NUMBER(metallic, 0, 0, 16), ANY_IN_C,
     LUA("Surface", "MetallicMult", "Multiplies the metal of `Orm`, or stands alone. With `Orm` it starts at 1.")},
    {NUMBER(occlusion_strength, 1, 0, 1)},
    {NUMBER(alpha_cutoff, 0.5f, 0, 1), ANY_IN_C, LUA("Surface", "AlphaCutoff", "A cutout has holes where alpha is lower.")},
    {FLAG(neon), LUA("Surface", "Neon", "Also emits four times its albedo.")},
    {FLAG(tinted), LUA("Surface", "TintVertex", "The entity's `Color` multiplies `BaseColor` too.")},
    {FLAG(layered)},
    {FLAG(two_sided), LUA("Surface", "TwoSided", "Draws the backs of a mesh's triangles.")},
    {FLAG(unlit), LUA("Surface", "Unlit", "Shows its albedo whatever the light.")},

    {COLOR_MAP(GN_MAP_EMISSIVE), LUA("Emission", "Texture", "With none, the whole surface emits.")},
    {COLOR(emission, 0), WIDER(0, BRIGHTEST), LUA("Emission", "Tint", "Multiplies the texture.")},
    {GAIN(emission, 1000), LUA("Emission", "Intensity", "1 is as bright as white matte in full sun.")},

    {COLOR_MAP(GN_MAP_TOP_COLOR), .lobe = "studs",
     LUA("Studs", "ColorTop", "Multiplies the top face. With none of these four, the built-in studs serve.")},
    {DATA_MAP(GN_MAP_TOP_NORMAL), .lobe = "studs", LUA("Studs", "NormalTop", "The top face's normals.")},
    {COLOR_MAP(GN_MAP_BOTTOM_COLOR), .lobe = "studs", LUA("Studs", "ColorBottom", "Multiplies the bottom face.")},
    {DATA_MAP(GN_MAP_BOTTOM_NORMAL), .lobe = "studs", LUA("Studs", "NormalBottom", "The bottom face's normals.")},
    {NUMBER(studs_per_tile, 1, 0.001f, 1e6f), WIDER(1e-6f, FLT_MAX),
     LUA("Studs", "StudsPerTile", "Studs across one repeat of those.")},

    {VECTOR(water.absorption, 0.35f, 0.09f, 0.06f, 0, 1000), ANY_IN_C,
     LUA("Water", "Absorption", "Of red, green and blue, for each stud crossed.")},
    {NUMBER(water.depth_scale, 1, 0, 1000), ANY_IN_C, LUA("Water", "DepthScale", "Multiplies that distance.")},
    {NUMBER(water.refraction, 0.3f, 0, 1), ANY_IN_C, LUA("Water", "Refraction", "How far ripples bend the view.")},
    {NUMBER(water.foam_scale, 4, 0.001f, 1e6f), ANY_IN_C,
     LUA("Water", "FoamScale", "Studs across one repeat of the foam.")},
    {NUMBER(water.foam_depth, 0.5f, 0, 1e6f), ANY_IN_C,
     LUA("Water", "FoamDepth", "Foam gathers where the water is shallower than this.")},
    {NUMBER(water.flow_speed, 0.5f, -1000, 1000), ANY_IN_C, LUA("Water", "FlowSpeed", "Studs a second.")},
    {NUMBER(water.flow_scale, 64, 0.001f, 1e6f), ANY_IN_C,
     LUA("Water", "FlowScale", "Studs across one repeat of `FlowMap`.")},
    {NUMBER(water.wave_amplitude, 0.1f, 0, 1000), ANY_IN_C, LUA("Water", "WaveAmplitude", "The waves' height, in studs.")},
    {NUMBER(water.wave_scale, 8, 0.001f, 1e6f), ANY_IN_C, LUA("Water", "WaveScale", "Their length.")},
    {NUMBER(water.wave_speed, 2, -1000, 1000), ANY_IN_C, LUA("Water", "WaveSpeed", "Studs a second.")},
    {DATA_MAP(GN_MAP_FLOW), LUA("Water", "FlowMap", "The current's direction, in red and green.")},
    {DATA_MAP(GN_MAP_FOAM), LUA("Water", "Foam", "Foam cover, in red.")},
    {0}};
// clang-format on

_Static_assert(COUNT_OF(material_table) <= MATERIAL_MAX_FIELDS, "the archive can name every row");

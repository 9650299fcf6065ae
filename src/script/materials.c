#include "script/materials.h"

#include "base/color.h"
#include "script/values.h"

enum { NAME_BYTES = 128 }; // what the store spends on a name, besides its text
static const float WATER_ROUGHNESS = 0.06f;

const char *const pipeline_names[] = {"Opaque", "Cutout", "Transparent", "Water", "Decal", NULL};
const char *const mapping_names[] = {"UV", "Triplanar", "Stud", NULL};

// clang-format off
#define NUMBER(member, low, high) SETTING_NUMBER, offsetof(Recipe, member), low, high
#define WATER(member, low, high) NUMBER(material.water.member, low, high)
#define BOOLEAN(member) SETTING_BOOLEAN, offsetof(Recipe, material.member), 0, 1
#define COLOR(member) SETTING_COLOR, offsetof(Recipe, material.member), 0, 1
#define TEXTURE(slot) SETTING_TEXTURE, offsetof(Recipe, material.maps[GN_MAP_##slot].texture.id), 0, 0

const Setting material_settings[] = {
    {"Surface", "BaseColor", TEXTURE(ALBEDO), "Colour and alpha. With none, the entity's `Color` is the albedo."},
    {"Surface", "Normal", TEXTURE(NORMAL), "Tangent-space normals, green up."},
    {"Surface", "Orm", TEXTURE(ROUGHNESS), "Occlusion in red, roughness in green and metal in blue."},
    {"Surface", "Tint", COLOR(tint), "Multiplies the albedo."},
    {"Surface", "Opacity", NUMBER(material.tint[3], 0, 1), "Multiplies alpha."},
    {"Surface", "TileSize", NUMBER(material.tile_size, 0.001, 1e6), "Studs across one triplanar repeat."},
    {"Surface", "NormalStrength", NUMBER(material.normal_strength, 0, 16), "Multiplies the slopes of `Normal`."},
    {"Surface", "RoughnessMult", NUMBER(material.roughness, 0, 16),
     "Multiplies the roughness of `Orm`, or stands alone. Water starts at 0.06."},
    {"Surface", "MetallicMult", NUMBER(material.metallic, 0, 16),
     "Multiplies the metal of `Orm`, or stands alone. With `Orm` it starts at 1."},
    {"Surface", "AlphaCutoff", NUMBER(material.alpha_cutoff, 0, 1), "A cutout has holes where alpha is lower."},
    {"Surface", "Neon", BOOLEAN(neon), "Also emits four times its albedo."},
    {"Surface", "TintVertex", BOOLEAN(tinted), "The entity's `Color` multiplies `BaseColor` too."},
    {"Surface", "TwoSided", BOOLEAN(two_sided), "Draws the backs of a mesh's triangles."},
    {"Surface", "Unlit", BOOLEAN(unlit), "Shows its albedo whatever the light."},
    {"Emission", "Texture", TEXTURE(EMISSIVE), "With none, the whole surface emits."},
    {"Emission", "Tint", COLOR(emission), "Multiplies the texture."},
    {"Emission", "Intensity", NUMBER(glow, 0, 1000), "1 is as bright as white matte in full sun."},
    {"Studs", "ColorTop", TEXTURE(TOP_COLOR), "Multiplies the top face. With none of these four, the built-in studs serve."},
    {"Studs", "NormalTop", TEXTURE(TOP_NORMAL), "The top face's normals."},
    {"Studs", "ColorBottom", TEXTURE(BOTTOM_COLOR), "Multiplies the bottom face."},
    {"Studs", "NormalBottom", TEXTURE(BOTTOM_NORMAL), "The bottom face's normals."},
    {"Studs", "StudsPerTile", NUMBER(material.studs_per_tile, 0.001, 1e6), "Studs across one repeat of those."},
    {"Water", "Absorption", SETTING_VECTOR, offsetof(Recipe, material.water.absorption), 0, 1000,
     "Of red, green and blue, for each stud crossed."},
    {"Water", "DepthScale", WATER(depth_scale, 0, 1000), "Multiplies that distance."},
    {"Water", "Refraction", WATER(refraction, 0, 1), "How far ripples bend the view."},
    {"Water", "FoamScale", WATER(foam_scale, 0.001, 1e6), "Studs across one repeat of the foam."},
    {"Water", "FoamDepth", WATER(foam_depth, 0, 1e6), "Foam gathers where the water is shallower than this."},
    {"Water", "FlowSpeed", WATER(flow_speed, -1000, 1000), "Studs a second."},
    {"Water", "FlowScale", WATER(flow_scale, 0.001, 1e6), "Studs across one repeat of `FlowMap`."},
    {"Water", "WaveAmplitude", WATER(wave_amplitude, 0, 1000), "The waves' height, in studs."},
    {"Water", "WaveScale", WATER(wave_scale, 0.001, 1e6), "Their length."},
    {"Water", "WaveSpeed", WATER(wave_speed, -1000, 1000), "Studs a second."},
    {"Water", "FlowMap", TEXTURE(FLOW), "The current's direction, in red and green."},
    {"Water", "Foam", TEXTURE(FOAM), "Foam cover, in red."},
    {0}};
// clang-format on

// The keys of the table that DefineMaterial takes.
enum { SPEC_ID, SPEC_PIPELINE, SPEC_MODEL };
static const char *const SPEC_KEYS[] = {"Id",       "Pipeline", "Model", "Surface",
                                        "Emission", "Studs",    "Water", NULL};

Recipe default_recipe(void) {
    Recipe recipe = {gn_default_material(), .glow = 1};
    recipe.material.roughness = 1;
    vec3_to_floats((Vec3){1, 1, 1}, recipe.material.emission);
    return recipe;
}

static void read_triple(lua_State *L, const Setting *setting, float triple[3]) {
    const double number = lua_tonumber(L, -1);
    const bool uniform = setting->type == SETTING_VECTOR && lua_type(L, -1) == LUA_TNUMBER;
    vec3_to_floats(uniform ? (Vec3){number, number, number} : check_vector(L, -1, setting->name), triple);
    for (int i = 0; i < 3; i++) {
        if (isnan(triple[i]))
            fail(L, "%s cannot hold NaN", setting->name);
        triple[i] = CLAMP(triple[i], setting->low, setting->high);
        if (setting->type == SETTING_COLOR)
            triple[i] = linear_from_srgb(triple[i]);
    }
}

// From the value on top of the stack.
static void read_setting(lua_State *L, const Setting *setting, Recipe *recipe) {
    void *target = (char *)recipe + setting->offset;
    if (setting->type == SETTING_NUMBER) {
        const double number = check_number(L, -1, setting->name);
        *(float *)target = CLAMP(number, setting->low, setting->high);
    } else if (setting->type == SETTING_BOOLEAN) {
        *(bool *)target = check_boolean(L, -1, setting->name);
    } else if (setting->type == SETTING_TEXTURE) {
        *(AssetId *)target = check_asset(L, -1, setting->name, ASSET_IMAGE);
    } else {
        read_triple(L, setting, target);
    }
}

static const Setting *find_setting(lua_State *L, const char *table, const char *name) {
    Spelling spelling = {name};
    for (const Setting *setting = material_settings; setting->name; setting++) {
        if (strcmp(setting->table, table) != 0)
            continue;
        if (strcmp(setting->name, name) == 0)
            return setting;
        spelling_offer(&spelling, setting->name);
    }
    fail_unknown(L, table, "field", &spelling);
}

static void read_table(lua_State *L, const char *table, Recipe *recipe) {
    check_type(L, -1, table, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        read_setting(L, find_setting(L, table, check_name(L, -2, "a field's name")), recipe);
}

// The defaults that follow from other fields. NaN marks a number that the script left out.
static void settle(const Store *store, Recipe *recipe) {
    Material *material = &recipe->material;
    gn_map *maps = material->maps;
    maps[GN_MAP_METALLIC] = maps[GN_MAP_OCCLUSION] = maps[GN_MAP_ROUGHNESS];
    const bool has_orm = maps[GN_MAP_ROUGHNESS].texture.id;
    if (isnan(material->roughness))
        material->roughness = material->pipeline == GN_PIPELINE_WATER && !has_orm ? WATER_ROUGHNESS : 1;
    if (isnan(material->metallic))
        material->metallic = has_orm;
    if (!has_orm)
        material->roughness = MIN(material->roughness, 1), material->metallic = MIN(material->metallic, 1);
    vec3_to_floats(vec3_scale(vec3_from_floats(material->emission), recipe->glow), material->emission);

    static const char *const studs[] = {"Stud.Albedo", "Stud.Normal", "Inlet.Albedo", "Inlet.Normal"};
    bool bare = material->mapping == GN_MAPPING_STUD;
    for (size_t i = 0; i < COUNT_OF(studs); i++)
        bare = bare && !maps[GN_MAP_TOP_COLOR + i].texture.id;
    for (size_t i = 0; bare && i < COUNT_OF(studs); i++)
        maps[GN_MAP_TOP_COLOR + i].texture.id = store_find(store, studs[i]);
}

static Material read_material(lua_State *L) {
    check_type(L, 1, "the material", LUA_TTABLE);
    Recipe recipe = default_recipe();
    recipe.material.roughness = recipe.material.metallic = NAN;
    recipe.glow = push_raw_field(L, 1, "Emission");
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        const int key = check_choice(L, -2, "a key of the material", SPEC_KEYS);
        if (key == SPEC_PIPELINE)
            recipe.material.pipeline = check_choice(L, -1, "Pipeline", pipeline_names);
        else if (key == SPEC_MODEL)
            recipe.material.mapping = check_choice(L, -1, "Model", mapping_names);
        else if (key != SPEC_ID)
            read_table(L, SPEC_KEYS[key], &recipe);
    }
    settle(world_store(world_of(L)), &recipe);
    return recipe.material;
}

static int define_material(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    Store *store = world_store(scripts->world);
    if (scripts->desc.side == SIDE_CLIENT)
        fail(L, "DefineMaterial is for server scripts; a client uses the materials that the server defines");
    const Material material = read_material(L);
    const bool named = push_raw_field(L, 1, "Id");
    if (lua_isinteger(L, -1))
        lua_tostring(L, -1);
    const char *name = named ? check_name(L, -1, "Id") : NULL;

    Error error;
    Asset asset;
    fail_unless(L, asset_from_material(&asset, &material, &error), error);
    if (name && !store_find(store, name))
        scripts->budget.spent_outside += NAME_BYTES + strlen(name);
    const AssetId id = store_add_transient(store, &asset, &error);
    fail_unless(L, id, error);
    push_asset(L, id);
    hold_material(L, id, false);
    store_release(store, id);
    fail_unless(L, !name || store_set_name(store, name, id, &error), error);
    return 1;
}

// clang-format off
const Library materials_library = {
    "game.Materials", "Makes materials.",
    (const Member[]){
        {"DefineMaterial", define_material, "material: MaterialSpec", "Asset",
         "Its ID, for `Material`. Only server scripts may call it. The material lasts while an entity uses it, "
         "its `Id` names it, or a script keeps the string that this returned."},
        {0}}};
// clang-format on

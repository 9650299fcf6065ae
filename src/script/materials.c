#include "script/materials.h"

#include "base/color.h"
#include "script/values.h"

enum { NAME_BYTES = 128 }; // what the store spends on a name, besides its text
static const float WATER_ROUGHNESS = 0.06f;

Material script_default_material(void) {
    Material material = gn_default_material();
    material.roughness = 1;
    vec3_to_floats((Vec3){1, 1, 1}, material.emission);
    return material;
}

bool material_field_is_in(const MaterialField *field, const char *table) {
    return field->table && strcmp(field->table, table) == 0;
}

bool material_field_starts_table(const MaterialField *field) {
    const MaterialField *first = material_table;
    while (field->table && !material_field_is_in(first, field->table))
        first++;
    return field->table && first == field;
}

static void read_triple(lua_State *L, const MaterialField *field, float triple[3]) {
    const double number = lua_tonumber(L, -1);
    const bool uniform = field->type == MATERIAL_VECTOR && lua_type(L, -1) == LUA_TNUMBER;
    vec3_to_floats(uniform ? (Vec3){number, number, number} : check_vector(L, -1, field->name), triple);
    for (int i = 0; i < 3; i++) {
        if (isnan(triple[i]))
            fail(L, "%s cannot hold NaN", field->name);
        triple[i] = CLAMP(triple[i], field->range.low, field->range.high);
        if (field->type == MATERIAL_COLOR)
            triple[i] = linear_from_srgb(triple[i]);
    }
}

static float read_number(lua_State *L, const MaterialField *field) {
    const double number = check_number(L, -1, field->name);
    return CLAMP(number, field->range.low, field->range.high);
}

// From the value on top of the stack.
static void read_field(lua_State *L, const MaterialField *field, Material *material) {
    void *member = material_member(material, field);
    if (field->type == MATERIAL_CHOICE)
        *(uint32_t *)member = check_choice(L, -1, field->name, field->choices);
    else if (field->type == MATERIAL_FLAG)
        *(bool *)member = check_boolean(L, -1, field->name);
    else if (field->type == MATERIAL_MAP)
        ((gn_map *)member)->texture.id = check_asset(L, -1, field->name, ASSET_IMAGE);
    else if (field->type == MATERIAL_NUMBER)
        *(float *)member = read_number(L, field);
    else if (field->type == MATERIAL_GAIN)
        vec3_to_floats(vec3_scale(vec3_from_floats(member), read_number(L, field)), member);
    else
        read_triple(L, field, member);
}

static void check_field_name(lua_State *L, const char *table, const char *name) {
    Spelling spelling = {name};
    each_material_field (field)
        if (material_field_is_in(field, table) && strcmp(field->name, name) == 0)
            return;
    each_material_field (field)
        if (material_field_is_in(field, table))
            spelling_offer(&spelling, field->name);
    fail_unknown(L, table, "field", &spelling);
}

// The table is on top of the stack. Its fields are read in the order of the rows, which gains rely on.
static void read_table(lua_State *L, const char *table, Material *material) {
    check_type(L, -1, table, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        check_field_name(L, table, check_name(L, -2, "a field's name"));
    each_material_field (field) {
        if (!material_field_is_in(field, table))
            continue;
        if (push_raw_field(L, -1, field->name))
            read_field(L, field, material);
        lua_pop(L, 1);
    }
}

// The row that the key under the top of the stack names, or the first of the table that it names. Null for
// Id.
static const MaterialField *check_key(lua_State *L) {
    const char *keys[MATERIAL_MAX_FIELDS + 1] = {"Id"};
    const MaterialField *fields[MATERIAL_MAX_FIELDS + 1] = {NULL};
    size_t count = 1;
    each_material_field (field) {
        if (field->table ? !material_field_starts_table(field) : !field->name)
            continue;
        keys[count] = field->table ? field->table : field->name;
        fields[count++] = field;
    }
    return fields[check_choice(L, -2, "a key of the material", keys)];
}

// The defaults that follow from other fields. NaN marks a number that the script left out.
static void settle(const Store *store, Material *material) {
    gn_map *maps = material->maps;
    maps[GN_MAP_METALLIC] = maps[GN_MAP_OCCLUSION] = maps[GN_MAP_ROUGHNESS];
    const bool has_orm = maps[GN_MAP_ROUGHNESS].texture.id;
    if (isnan(material->roughness))
        material->roughness = material->pipeline == GN_PIPELINE_WATER && !has_orm ? WATER_ROUGHNESS : 1;
    if (isnan(material->metallic))
        material->metallic = has_orm;
    if (!has_orm)
        material->roughness = MIN(material->roughness, 1), material->metallic = MIN(material->metallic, 1);

    static const char *const studs[] = {"Stud.Albedo", "Stud.Normal", "Inlet.Albedo", "Inlet.Normal"};
    bool bare = material->mapping == GN_MAPPING_STUD;
    for (size_t i = 0; i < COUNT_OF(studs); i++)
        bare = bare && !maps[GN_MAP_TOP_COLOR + i].texture.id;
    for (size_t i = 0; bare && i < COUNT_OF(studs); i++)
        maps[GN_MAP_TOP_COLOR + i].texture.id = store_find(store, studs[i]);
}

static Material read_material(lua_State *L) {
    check_type(L, 1, "the material", LUA_TTABLE);
    Material material = script_default_material();
    material.roughness = material.metallic = NAN;
    if (!push_raw_field(L, 1, "Emission"))
        vec3_to_floats((Vec3){0}, material.emission);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        const MaterialField *field = check_key(L);
        if (field && field->table)
            read_table(L, field->table, &material);
        else if (field)
            read_field(L, field, &material);
    }
    settle(world_store(world_of(L)), &material);
    return material;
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

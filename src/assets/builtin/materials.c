// The table of built-in materials.
#include <stdio.h>

#include "assets/builtin/recipes.h"
#include "assets/builtin/register.h"

typedef struct Entry {
    const char *name;
    const Recipe *recipe;
    float roughness; // of a material with no recipe
    bool glass, neon;
} Entry;

// Plastic is on every new part, so it reads no texture.
static const Entry materials[] = {
    {"Plastic", .roughness = 0.6f},
    {"SmoothPlastic", .roughness = 0.4f},
    {"Neon", .roughness = 0.4f, .neon = true},
    {"Glass", .roughness = 0.05f, .glass = true},
    {"Ice", &recipe_ice},
    {"Wood", &recipe_wood},
    {"WoodPlanks", &recipe_wood_planks},
    {"Fabric", &recipe_fabric},
    {"Metal", &recipe_metal},
    {"Aluminum", &recipe_aluminum},
    {"DiamondPlate", &recipe_diamond_plate},
    {"Rust", &recipe_rust},
    {"Brick", &recipe_brick},
    {"Concrete", &recipe_concrete},
    {"Cobblestone", &recipe_cobblestone},
    {"Marble", &recipe_marble},
    {"Granite", &recipe_granite},
    {"Slate", &recipe_slate},
    {"Pebble", &recipe_pebble},
    {"Sand", &recipe_sand},
    {"Grass", &recipe_grass},
};

// Maps for any material with the stud mapping to use.
static const Entry surfaces[] = {{"Stud", &recipe_stud}, {"Inlet", &recipe_inlet}};

typedef struct MapName {
    char text[32];
} MapName;

static MapName name_map(const Entry *entry, int map) {
    static const char *const suffixes[BAKED_COUNT] = {"Albedo", "Normal", "Orm"};
    MapName name;
    snprintf(name.text, sizeof name.text, "%s.%s", entry->name, suffixes[map]);
    return name;
}

static bool make_maps(Store *store, const void *argument, Error *error) {
    const Entry *entry = argument;
    Image *images[BAKED_COUNT];
    if (!recipe_bake(entry->recipe, images, error))
        return false;
    for (int map = 0; map < BAKED_COUNT; map++)
        store_fulfil(store, asset_id_of_key(name_map(entry, map).text), images[map]);
    return true;
}

static bool promise_maps(Store *store, const Entry *entry, AssetId ids[BAKED_COUNT], Error *error) {
    for (int map = 0; map < BAKED_COUNT; map++) {
        ids[map] = builtin_promise(store, ASSET_IMAGE, name_map(entry, map).text, make_maps, entry, error);
        if (!ids[map])
            return false;
    }
    return true;
}

static bool add_material(Store *store, const Entry *entry, Error *error) {
    Material material = gn_default_material();
    material.neon = entry->neon;
    material.roughness = entry->roughness;
    if (entry->glass) {
        material.pipeline = GN_PIPELINE_TRANSPARENT;
        material.tint[3] = 0.3f;
    }
    if (entry->recipe) {
        AssetId maps[BAKED_COUNT];
        if (!promise_maps(store, entry, maps, error))
            return false;
        material.maps[GN_MAP_ALBEDO].texture.id = maps[BAKED_ALBEDO];
        material.maps[GN_MAP_NORMAL].texture.id = maps[BAKED_NORMAL];
        for (int slot = GN_MAP_ROUGHNESS; slot <= GN_MAP_OCCLUSION; slot++)
            material.maps[slot].texture.id = maps[BAKED_ORM];
        material.mapping = GN_MAPPING_TRIPLANAR;
        material.tile_size = entry->recipe->tile_size;
        material.roughness = material.metallic = 1;
        material.layered = recipe_has_overlay(entry->recipe);
        material.tinted = !material.layered;
    }
    const AssetId id = store_add_material(store, &material, error);
    return id && store_set_name(store, entry->name, id, error);
}

bool materials_register(Store *store, Error *error) {
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        if (!add_material(store, &materials[i], error))
            return false;
    AssetId maps[BAKED_COUNT];
    for (size_t i = 0; i < COUNT_OF(surfaces); i++)
        if (!promise_maps(store, &surfaces[i], maps, error))
            return false;
    return true;
}

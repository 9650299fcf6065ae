// The table of built-in materials.
#include <stdlib.h>

#include "assets/builtin/recipes.h"

typedef struct Entry {
    const char *name;
    const Recipe *recipe;
    float roughness; // of a material with no recipe
    bool glass, neon;
} Entry;

// Plastic is on every new part, so it reads no texture.
static const Entry entries[BUILTIN_MATERIAL_COUNT] = {
    [BUILTIN_PLASTIC] = {"Plastic", .roughness = 0.6f},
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

const char *builtin_material_name(uint32_t index) {
    return entries[index].name;
}

gn_material_desc builtin_material_desc(uint32_t index) {
    const Entry *entry = &entries[index];
    gn_material_desc desc = gn_default_material();
    desc.neon = entry->neon;
    desc.roughness = entry->roughness;
    if (entry->glass) {
        desc.pipeline = GN_PIPELINE_TRANSPARENT;
        desc.tint[3] = 0.3f;
    }
    if (entry->recipe) {
        desc.mapping = GN_MAPPING_TRIPLANAR;
        desc.tile_size = entry->recipe->tile_size;
        desc.roughness = desc.metallic = 1;
        desc.layered = recipe_has_coat(entry->recipe);
        desc.tinted = !desc.layered;
    }
    return desc;
}

bool builtin_material_maps(uint32_t index, BuiltinMaps *maps, Error *error) {
    *maps = (BuiltinMaps){0};
    return !entries[index].recipe || recipe_bake(entries[index].recipe, maps, error);
}

bool builtin_stud_maps(bool inlet, BuiltinMaps *maps, Error *error) {
    if (!recipe_bake(inlet ? &recipe_inlet : &recipe_stud, maps, error))
        return false;
    free(maps->orm.rgba);
    maps->orm = (BuiltinImage){0};
    return true;
}

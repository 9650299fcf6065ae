// What DefineMaterial takes.
#pragma once

#include "script/binding.h"

typedef enum SettingType {
    SETTING_NUMBER,
    SETTING_BOOLEAN,
    SETTING_COLOR,  // three linear floats
    SETTING_VECTOR, // three floats, from a vector or one number
    SETTING_TEXTURE,
} SettingType;

typedef struct Recipe {
    Material material;
    float glow; // Emission.Intensity
} Recipe;

typedef struct Setting {
    const char *table, *name;
    SettingType type;
    size_t offset; // in a Recipe
    double low, high;
    const char *doc;
} Setting;

// Grouped by table. Each of these ends with a null.
extern const Setting material_settings[];
extern const char *const pipeline_names[], *const mapping_names[];

// What a material is before its tables are read.
Recipe default_recipe(void);

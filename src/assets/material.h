// Materials as assets.
#pragma once

#include "assets/id.h"
#include "assets/material_table.h"
#include "base/error.h"

// Each map's `texture.id` is the AssetId of an image, or zero. Start from gn_default_material().
typedef gn_material_desc Material;

// Where a row's member lies in a material. As with strchr, it is writable if the material is.
static inline void *material_member(const Material *material, const MaterialField *field) {
    return (char *)material + field->offset;
}

bool material_member_is_default(const Material *material, const MaterialField *field);

// Fails, naming the member, for a number that is not finite or a choice out of range.
bool material_check(const Material *material, Error *error);

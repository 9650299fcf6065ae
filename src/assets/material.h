// Materials as assets.
#pragma once

#include "assets/id.h"
#include "base/error.h"

// Each map's `texture.id` is the AssetId of an image, or zero. Start from gn_default_material().
typedef gn_material_desc Material;

// Whether the slot holds colours, which are sRGB-encoded, and not data.
static inline bool material_slot_is_srgb(gn_map_slot slot) {
    return slot == GN_MAP_ALBEDO || slot == GN_MAP_EMISSIVE || slot == GN_MAP_UNDERLAY ||
           slot == GN_MAP_TOP_COLOR || slot == GN_MAP_BOTTOM_COLOR;
}

// Fails, naming the field, for a number that is not finite or a choice out of range.
bool material_check(const Material *material, Error *error);

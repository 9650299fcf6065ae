// A Roblox part's colour, material and surfaces, in gnomon's terms.
#pragma once

#include "base/map.h"
#include "import/roblox/document.h"

// The part's own colour in sRGB, or in an older file that of its BrickColor number.
void appearance_color(const Instance *part, float color[3]);

// The built-in material nearest to the part's, with its reflectance and, if it is `studded`, its studs and
// inlets. `known` remembers the answers; the caller frees it. Zero on failure.
AssetId appearance_material(Store *store, Map *known, const Instance *part, bool studded, Error *error);

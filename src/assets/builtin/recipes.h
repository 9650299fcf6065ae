// The surfaces that gnomon can paint. Most are nearly grey, so that the part's colour decides their hue.
#pragma once

#include "assets/builtin/canvas.h"

// stone.c
extern const Recipe recipe_brick, recipe_cobblestone, recipe_concrete, recipe_granite, recipe_marble,
    recipe_slate;
// ground.c
extern const Recipe recipe_grass, recipe_ice, recipe_pebble, recipe_sand;
// fibre.c
extern const Recipe recipe_fabric, recipe_wood, recipe_wood_planks;
// metal.c
extern const Recipe recipe_aluminum, recipe_diamond_plate, recipe_metal, recipe_rust;
// studs.c
extern const Recipe recipe_inlet, recipe_stud;

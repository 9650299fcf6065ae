// Turns a recipe for a surface into albedo, normal and ORM maps that tile.
#pragma once

#include "assets/builtin/noise.h"
#include "assets/image.h"
#include "base/glsl.h"

typedef struct Texel {
    float tone;   // multiplies the part's colour, in linear light, 0..1
    float warmth; // shifts it towards orange, or below zero towards blue; not with an overlay
    float cover;  // how much of the recipe's overlay hides it, 0..1
    float height; // studs
    float roughness, metallic;
    float hollow; // the share of ambient light that does not get here
} Texel;

typedef struct Canvas {
    int size; // texels across, a power of two
    Texel *texels;
} Canvas;

// Wraps round the edges.
static inline Texel *canvas_at(const Canvas *canvas, int x, int y) {
    return &canvas->texels[(y & (canvas->size - 1)) * canvas->size + (x & (canvas->size - 1))];
}

typedef struct Recipe {
    int size;                              // texels across, a power of two
    float tile_size;                       // studs across
    Texel (*paint)(float u, float v);      // the ground, with v running down
    void (*scatter)(const Canvas *canvas); // things that lie on it; may be null
    vec3 overlay; // the linear colour of mortar, dirt or rust, which the part's colour leaves alone; or zero
} Recipe;

// An overlay needs a `layered` material, where other recipes need a `tinted` one.
static inline bool recipe_has_overlay(const Recipe *recipe) {
    return recipe->overlay.x > 0;
}

enum { BAKED_ALBEDO, BAKED_NORMAL, BAKED_ORM, BAKED_COUNT };

// The caller frees the images. A failure leaves none.
bool recipe_bake(const Recipe *recipe, Image *images[BAKED_COUNT], Error *error);

static inline uint8_t unorm8(float value) {
    return (uint8_t)(CLAMP(value, 0.0f, 1.0f) * 255 + 0.5f);
}

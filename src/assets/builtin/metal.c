// Metals.
#include "assets/builtin/recipes.h"

static Texel paint_steel(float u, float v) {
    const float tarnish = fractal(u, v, 4, 4, 4, 1), grain = noise(u, v, 128, 128, 5);
    return (Texel){.tone = 0.85f + 0.12f * tarnish + 0.02f * grain,
                   .height = 0.006f * noise(u, v, 8, 8, 6) + 0.0003f * grain,
                   .roughness = 0.38f - 0.1f * tarnish + 0.03f * grain,
                   .metallic = 1};
}

static void scatter_scratches(const Canvas *canvas) {
    for (uint32_t scratch = 0; scratch < 160; scratch++) {
        const float x = chance(scratch, 0, 1) * (float)canvas->size,
                    y = chance(scratch, 0, 2) * (float)canvas->size;
        const float angle = 6.283f * chance(scratch, 0, 3), along_x = cosf(angle), along_y = sinf(angle);
        const int steps = 12 + (int)(90 * chance(scratch, 0, 4) * chance(scratch, 0, 5));
        for (int step = 0; step < steps; step++) {
            const float t = (float)step / (float)steps, depth = 4 * t * (1 - t);
            Texel *texel =
                canvas_at(canvas, whole(x + along_x * (float)step), whole(y + along_y * (float)step));
            texel->tone = mix(texel->tone, 1, depth);
            texel->roughness += 0.12f * depth;
            texel->height -= 0.001f * depth;
        }
    }
}

static Texel paint_aluminum(float u, float v) {
    const float brush = noise(u, v, 4, 256, 1) + noise(u, v + 0.1f, 16, 256, 2), band = noise(u, v, 2, 32, 3);
    return (Texel){.tone = 0.93f + 0.05f * brush + 0.04f * band,
                   .warmth = -0.02f,
                   .height = 0.0004f * brush,
                   .roughness = 0.28f + 0.05f * brush + 0.04f * band,
                   .metallic = 1};
}

// How far within the nearest of a grid of diagonal treads a point is; below zero outside it.
static float within_tread(float x, float y, float lean) {
    x = fraction(x) - 0.5f, y = lean * (fraction(y) - 0.5f);
    const float along = (x + y) / 0.68f;
    return 0.15f * (1 - along * along) - fabsf(x - y);
}

static Texel paint_diamond_plate(float u, float v) {
    const float x = 6 * u, y = 6 * v, first = within_tread(x, y, 1),
                second = within_tread(x + 0.5f, y + 0.5f, -1);
    const float within = MAX(first, second), tread = ramp(-0.02f, 0.07f, within);
    const float grime = ramp(-0.1f, 0, within) * (1 - tread);
    Texel texel = paint_steel(u, v);
    texel.tone *= 0.9f + 0.14f * tread - 0.25f * grime;
    texel.height = 0.3f * texel.height + 0.022f * tread;
    texel.roughness += 0.04f - 0.12f * tread + 0.1f * grime;
    texel.hollow = 0.25f * grime;
    return texel;
}

static Texel paint_rust(float u, float v) {
    const float damp = fractal(u, v, 4, 4, 5, 1), scale = fractal(u, v, 32, 32, 3, 6);
    const float rust = ramp(-0.22f, -0.08f, damp + 0.16f * scale), stain = ramp(-0.6f, -0.1f, damp);
    const float deep = ramp(-0.1f, 0.55f, damp + 0.35f * scale);
    return (Texel){.tone = mix(0.85f + 0.08f * scale, mix(0.9f, 0.28f, deep) + 0.16f * scale, rust),
                   .cover = MAX(0.9f * rust, 0.4f * stain),
                   .height = rust * (0.004f + 0.007f * scale),
                   .roughness = mix(0.45f + 0.15f * stain, 0.92f, rust),
                   .metallic = 0.8f * (1 - rust),
                   .hollow = 0.2f * deep};
}

const Recipe recipe_metal = {512, 8, paint_steel, scatter_scratches};
const Recipe recipe_aluminum = {512, 6, paint_aluminum};
const Recipe recipe_diamond_plate = {512, 4, paint_diamond_plate};
const Recipe recipe_rust = {512, 8, paint_rust, .overlay = {0.34f, 0.1f, 0.025f}};

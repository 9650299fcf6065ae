// What lies underfoot out of doors.
#include "assets/builtin/recipes.h"

static Texel paint_soil(float u, float v) {
    const float grit = noise(u, v, 128, 128, 1);
    return (Texel){
        .tone = 0.3f + 0.1f * grit, .warmth = 0.15f, .height = 0.002f * grit, .roughness = 1, .hollow = 0.5f};
}

// A blade seen from above: it curves, narrows and rises into the light from root to tip.
static void draw_blade(const Canvas *canvas, uint32_t blade) {
    const float size = (float)canvas->size, u = chance(blade, 0, 1), v = chance(blade, 0, 2);
    const float patch = noise(u, v, 4, 4, 3), tuft = noise(u, v, 16, 16, 4);
    const float heading = 5 * chance(blade, 0, 5) + 3 * tuft, bend = 0.06f * (chance(blade, 0, 6) - 0.5f);
    const float tone = 0.72f + 0.26f * chance(blade, 0, 7) + 0.07f * patch + 0.07f * tuft;
    const float dryness = chance(blade, 0, 8), top = 0.012f + 0.014f * chance(blade, 0, 9);
    const int steps = 18 + (int)(22 * chance(blade, 0, 10));
    float x = u * size, y = v * size, along_x = 0.7f * cosf(heading), along_y = 0.7f * sinf(heading);
    for (int step = 0; step < steps; step++) {
        const float t = (float)step / (float)steps;
        const int half_width = t < 0.7f;
        for (int side = -half_width; side <= half_width; side++) {
            Texel *texel =
                canvas_at(canvas, whole(x - along_y * (float)side), whole(y + along_x * (float)side));
            const float height = top * (0.3f + 0.7f * t) - (side ? 0.002f : 0);
            if (height > texel->height)
                *texel = (Texel){.tone = tone * mix(0.62f, 1.1f, t),
                                 .warmth = 0.06f + 0.4f * dryness * dryness * dryness + 0.08f * patch,
                                 .height = height,
                                 .roughness = 0.8f,
                                 .hollow = 0.3f * (1 - t)};
        }
        x += along_x, y += along_y;
        along_x -= bend * along_y, along_y += bend * along_x;
    }
}

static void scatter_grass(const Canvas *canvas) {
    for (uint32_t blade = 0; blade < 13000; blade++)
        draw_blade(canvas, blade);
}

// Half an ellipsoid, `radius` texels long, which shows wherever it stands above what is there.
static void draw_pebble(const Canvas *canvas, uint32_t pebble, float x, float y, float radius) {
    const float angle = 6.283f * chance(pebble, 0, 1), cosine = cosf(angle) / radius,
                sine = sinf(angle) / radius;
    const float narrowing = 1.1f + 0.5f * chance(pebble, 0, 2),
                base = 0.0016f * radius * chance(pebble, 0, 3);
    const float tone = 0.5f + 0.5f * chance(pebble, 0, 4), warmth = 0.3f * chance(pebble, 0, 5) - 0.08f;
    const int reach = (int)radius + 1;
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            const float along = (float)column * cosine + (float)row * sine;
            const float across = ((float)row * cosine - (float)column * sine) * (narrowing + 0.15f * along);
            const float dome = sqrtf(MAX(1 - along * along - across * across, 0.0f));
            const float height = base + 0.0045f * radius * dome;
            Texel *texel = canvas_at(canvas, (int)x + column, (int)y + row);
            if (dome > 0 && height > texel->height)
                *texel =
                    (Texel){.tone = tone * mix(0.45f, 1, dome) * (0.9f + 0.14f * chance(column, row, pebble)),
                            .warmth = warmth,
                            .height = height,
                            .roughness = 0.6f,
                            .hollow = 0.5f * (1 - dome)};
        }
    }
}

// Small stones first, then larger ones, each size on a jittered grid so that few run into each other.
static void scatter_pebbles(const Canvas *canvas) {
    const uint32_t counts[] = {40, 14};
    for (size_t layer = 0; layer < COUNT_OF(counts); layer++) {
        const uint32_t count = counts[layer];
        const float spacing = (float)canvas->size / (float)count;
        for (uint32_t i = 0; i < count * count; i++) {
            const uint32_t row = i / count, pebble = scramble(i, count, 0);
            const float x = (float)(i % count) + (row % 2 ? 0.5f : 0) + 0.45f * chance(pebble, 0, 6);
            const float y = (float)row + 0.45f * chance(pebble, 0, 7);
            draw_pebble(canvas, pebble, x * spacing, y * spacing,
                        spacing * (0.42f + 0.32f * chance(pebble, 0, 8)));
        }
    }
}

static Texel paint_sand(float u, float v) {
    const float drift = fractal(u, v, 4, 4, 2, 1), grain = noise(u, v, 256, 256, 3);
    const float phase = fraction(11 * v + 2 * u + 0.8f * drift);
    const float ripple = ramp(0, 0.68f, phase) * ramp(1, 0.68f, phase); // steeper on the lee side
    const float strength = 0.7f + 0.4f * noise(u, v, 4, 8, 4);
    return (Texel){.tone = 0.84f + 0.08f * ripple * strength + 0.13f * grain,
                   .warmth = 0.1f - 0.03f * ripple,
                   .height = 0.055f * ripple * strength + 0.0022f * grain,
                   .roughness = 0.92f};
}

static Texel paint_ice(float u, float v) {
    const float cloud = fractal(u, v, 4, 4, 4, 1), kink = noise(u, v, 32, 32, 5);
    const Cell floe = cell_at(u + 0.1f + 0.02f * cloud, v + 0.1f + 0.003f * kink, 4, 0.2f, 6);
    const float crack = ramp(0.08f, 0, floe.inside), frost = (1 - floe.inside) * ramp(-0.6f, 0.6f, cloud);
    const float bubble = ramp(0.75f, 0.95f, noise(u, v, 128, 128, 7) + 0.2f * cloud);
    const float hairline = ramp(0.025f, 0, fabsf(cloud + 0.1f * kink - 0.2f));
    const float white = MIN(crack + 0.5f * frost + 0.6f * bubble + 0.35f * hairline, 1.0f);
    return (Texel){.tone = mix(0.68f + 0.12f * chance(floe.id, 0, 8) + 0.08f * cloud, 1, white),
                   .warmth = -0.28f * (1 - white),
                   .height = 0.008f * cloud - 0.004f * crack,
                   .roughness = 0.08f + 0.3f * white};
}

const Recipe recipe_grass = {512, 7, paint_soil, scatter_grass};
const Recipe recipe_pebble = {512, 5, paint_soil, scatter_pebbles};
const Recipe recipe_sand = {512, 8, paint_sand};
const Recipe recipe_ice = {512, 10, paint_ice};

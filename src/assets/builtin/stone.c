// Masonry and rock.
#include "assets/builtin/recipes.h"

static Texel paint_brick(float u, float v) {
    enum { COURSES = 16, BRICKS = 6 }; // each brick is a stud long
    const int course = whole(v * COURSES);
    const float along = u * BRICKS + (course % 2 ? 0.5f : 0);
    const int brick = whole(along) % BRICKS;
    const float grit = noise(u, v, 128, 128, 1), blotch = fractal(u, v, 16, 32, 2, 2);
    const float to_end = 0.5f - fabsf(fraction(along) - 0.5f);
    const float to_bed = (0.5f - fabsf(fraction(v * COURSES) - 0.5f)) * BRICKS / COURSES;
    const float edge = MIN(to_end, to_bed) + 0.006f * blotch + 0.004f * grit;
    const float clay = ramp(0.018f, 0.032f, edge), firing = chance(brick, course, 3);
    const float tone = 0.95f - 0.45f * firing * firing + 0.11f * blotch + 0.06f * grit;
    return (Texel){.tone = mix(0.85f + 0.15f * grit, tone, clay),
                   .cover = mix(1, 0.12f * chance(brick, course, 4) * ramp(-0.5f, 0.6f, blotch), clay),
                   .height = 0.026f * ramp(0.012f, 0.055f, edge) + 0.004f * blotch + 0.0028f * grit,
                   .roughness = mix(0.95f, 0.8f, clay),
                   .hollow = 0.35f * (1 - clay)};
}

static Texel paint_cobblestone(float u, float v) {
    const float bend_u = noise(u, v, 16, 16, 1), bend_v = noise(u, v, 16, 16, 2);
    const Cell stone = cell_at(u + 0.004f * bend_u, v + 0.004f * bend_v, 8, 0.27f, 3);
    const float wear = fractal(u, v, 32, 32, 3, 4), bare = ramp(0.16f, 0.3f, stone.inside + 0.04f * wear);
    const float tone = (0.58f + 0.4f * chance(stone.id, 0, 5) + 0.13f * wear) * mix(0.7f, 1, stone.inside);
    return (Texel){.tone = mix(0.7f + 0.3f * wear, tone, bare),
                   .cover = mix(0.85f, 0.25f * chance(stone.id, 0, 6), bare),
                   .height = 0.1f * MAX(stone.inside, 0.2f) + 0.007f * wear + 0.012f * bend_u,
                   .roughness = mix(0.95f, 0.62f + 0.1f * wear, bare),
                   .hollow = 0.5f * ramp(0.7f, 0.1f, stone.inside)};
}

static Texel paint_concrete(float u, float v) {
    const float stain = fractal(u, v, 4, 4, 4, 1), grit = noise(u, v, 256, 256, 5);
    const float lump = noise(u, v, 64, 64, 6), pore = ramp(0.72f, 1, noise(u, v, 128, 128, 7) + 0.25f * lump);
    return (Texel){.tone = (0.84f + 0.11f * stain + 0.035f * lump + 0.09f * grit) * (1 - 0.5f * pore),
                   .warmth = 0.03f + 0.03f * stain,
                   .height = 0.002f * grit + 0.003f * lump - 0.012f * pore,
                   .roughness = 0.88f + 0.06f * stain,
                   .hollow = 0.4f * pore};
}

static Texel paint_granite(float u, float v) {
    const float bend_u = noise(u, v, 128, 128, 1), bend_v = noise(u, v, 128, 128, 2);
    const Cell grain = cell_at(u + 0.005f * bend_u, v + 0.005f * bend_v, 64, 0.1f, 3);
    const float mineral = chance(grain.id, 0, 4) + 0.12f * noise(u, v, 8, 8, 5);
    const float mica = ramp(0.45f, 0.6f, bend_u);
    const float tone = mineral < 0.14f ? 0.16f : mineral < 0.4f ? 0.52f : 0.5f + 0.5f * mineral;
    return (Texel){.tone = tone * (1 - 0.6f * mica) * (0.95f + 0.1f * bend_v),
                   .warmth = mineral > 0.4f && mineral < 0.65f ? 0.22f : 0,
                   .height = 0.0003f * grain.inside,
                   .roughness = 0.3f + 0.12f * mica};
}

static Texel paint_marble(float u, float v) {
    const float fold = fractal(u, v, 2, 2, 6, 11), cloud = fractal(u, v, 4, 4, 3, 20);
    const float main = fabsf(fraction(2 * u + v + 0.55f * fold) - 0.5f);
    const float fine = fabsf(fraction(u - 3 * v + 0.9f * fold + 0.5f * cloud) - 0.5f);
    const float vein = ramp(0.028f, 0, main) * ramp(-0.7f, 0.4f, cloud), haze = ramp(0.22f, 0, main);
    const float thread = ramp(0.025f, 0, fine) * ramp(0.5f, -0.4f, cloud);
    return (Texel){.tone = (0.96f + 0.05f * cloud) * (1 - 0.6f * vein) * (1 - 0.24f * haze * haze) *
                           (1 - 0.36f * thread),
                   .warmth = 0.02f + 0.1f * thread - 0.05f * haze,
                   .roughness = 0.16f + 0.14f * vein};
}

static Texel paint_slate(float u, float v) {
    const float bed = 4.5f * fractal(u + v, v, 2, 4, 5, 1) + 20, grit = noise(u + v, v, 64, 256, 7);
    const float step = ramp(0, 0.16f, fraction(bed)); // up from one cleft layer to the next
    const int layer = whole(bed);
    const float shade = mix(chance(layer - 1, 0, 8), chance(layer, 0, 8), step),
                riser = 4 * step * (1 - step);
    return (Texel){.tone = (0.68f + 0.22f * shade + 0.07f * grit) * (1 - 0.22f * riser),
                   .warmth = 0.07f * shade - 0.07f,
                   .height = 0.012f * ((float)layer + step) + 0.008f * bed + 0.0018f * grit,
                   .roughness = 0.58f + 0.14f * shade,
                   .hollow = 0.3f * riser};
}

const Recipe recipe_brick = {512, 6, paint_brick, .overlay = {0.5f, 0.47f, 0.42f}};
const Recipe recipe_cobblestone = {512, 8, paint_cobblestone, .overlay = {0.13f, 0.105f, 0.075f}};
const Recipe recipe_concrete = {512, 8, paint_concrete};
const Recipe recipe_granite = {512, 5, paint_granite};
const Recipe recipe_marble = {512, 8, paint_marble};
const Recipe recipe_slate = {512, 8, paint_slate};

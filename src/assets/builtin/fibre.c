// Wood and cloth.
#include "assets/builtin/recipes.h"

// A flat-sawn board with its grain along u. Each `board` is cut from another log.
static Texel paint_board(float u, float v, uint32_t board) {
    const float figure = noise(u, v, 2, 8, board) + 1.6f * noise(u + 0.2f, v, 2, 4, board + 1);
    const float fibre = noise(u, v, 16, 256, board + 2), streak = noise(u, v, 2, 64, board + 3);
    const float year = fraction(26 * v + 2.1f * figure + 0.1f * fibre + 0.15f * streak);
    const float late = ramp(0.3f, 0.85f, year) * ramp(1, 0.85f, year); // summer wood is darker and harder
    return (Texel){.tone = 0.9f - 0.3f * late + 0.1f * fibre + 0.08f * streak,
                   .warmth = 0.1f + 0.16f * late,
                   .height = 0.0012f * late + 0.0009f * fibre,
                   .roughness = 0.66f - 0.1f * late};
}

static Texel paint_wood(float u, float v) {
    return paint_board(u, v, 1);
}

static Texel paint_wood_planks(float u, float v) {
    enum { PLANKS = 8 }; // each is a stud wide and as long as the tile
    const int plank = whole(v * PLANKS);
    const float along = fraction(u + (float)(plank * 3 % PLANKS) / PLANKS + 0.06f);
    const float to_end = (0.5f - fabsf(along - 0.5f)) * PLANKS;
    const float to_side = 0.5f - fabsf(fraction(v * PLANKS) - 0.5f), edge = MIN(to_end, to_side);
    const float gap = ramp(0.034f, 0.012f, edge);
    const float nail = ramp(0.045f, 0.025f, length(to_end - 0.17f, to_side - 0.25f));
    Texel texel = paint_board(along, v, 10 + 4 * plank);
    texel.tone *= (1.05f - 0.32f * chance(plank, 0, 1)) * (1 - 0.8f * gap) * (1 - 0.7f * nail);
    texel.warmth += 0.08f * chance(plank, 0, 2);
    texel.height += 0.022f * ramp(0, 0.06f, edge) - 0.004f * nail;
    texel.hollow = 0.7f * gap;
    return texel;
}

// How high a thread stands: round across its width, and arching over every other thread that it crosses.
static float thread_height(float across, float along) {
    const float offset = 2 * fraction(across) - 1;
    const float arch = fabsf(2 * fraction(0.5f * (along + (float)whole(across)) - 0.25f) - 1);
    return sqrtf(MAX(1 - 1.15f * offset * offset, 0.0f)) * (0.35f + 0.65f * ramp(0, 1, arch));
}

static Texel paint_fabric(float u, float v) {
    enum { THREADS = 32 };
    const float warp = thread_height(u * THREADS, v * THREADS),
                weft = thread_height(v * THREADS, u * THREADS + 1);
    const float top = MAX(warp, weft);
    const float slub = warp > weft ? noise(u, v, 32, 4, 1) - 0.4f : noise(u, v, 4, 32, 2) + 0.4f;
    const float fuzz = warp > weft ? noise(u, v, 128, 32, 3) : noise(u, v, 32, 128, 4);
    return (Texel){.tone = mix(0.45f, 0.92f, top) + 0.1f * slub + 0.06f * fuzz,
                   .height = 0.022f * top + 0.002f * fuzz,
                   .roughness = 0.95f,
                   .hollow = 0.4f * (1 - top)};
}

const Recipe recipe_wood = {512, 6, paint_wood};
const Recipe recipe_wood_planks = {512, 8, paint_wood_planks};
const Recipe recipe_fabric = {256, 3, paint_fabric};

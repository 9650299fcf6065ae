// SMAA's two tables (Jimenez et al. 2012, sections 3.2 to 3.4), worked out in closed form.
// The pixel that holds the edge spans x from 0 to 1, and lies under the edge, which is at y = 0.
#include "render/post/stages.h"

#define ROUNDED_BUMP_LENGTH 32.0f // pixels; a shorter bump is rounded more than its outline asks

typedef struct Point {
    float x, y;
} Point;

// What a line cuts off the pixel that holds the edge, and off its neighbour.
typedef struct Areas {
    float own, other;
} Areas;

// The mean of the positive part of a value that runs evenly from a to b.
static float mean_positive(float a, float b) {
    const float high = MAX(a, b), low = MIN(a, b);
    if (high <= 0)
        return 0;
    return low >= 0 ? (a + b) / 2 : high * high / (2 * (high - low));
}

// Adds the areas between a segment and the edge, over the pixel's width.
static void add_segment(Areas *areas, Point from, Point to) {
    const float left = MAX(from.x, 0), right = MIN(to.x, 1);
    if (left >= right)
        return;
    const float slope = (to.y - from.y) / (to.x - from.x);
    const float a = from.y + slope * (left - from.x), b = from.y + slope * (right - from.x);
    areas->own += (right - left) * mean_positive(-a, -b);
    areas->other += (right - left) * mean_positive(a, b);
}

// The true line passes through the middle of the edge that crosses its end. Where edges cross on both
// sides, it is taken to carry on the way that the far end leans.
static float end_height(int crossing, int far_crossing) {
    static const float HEIGHTS[4] = {[SMAA_CROSS_OWN] = -0.5f, [SMAA_CROSS_OTHER] = 0.5f};
    return crossing == (SMAA_CROSS_OWN | SMAA_CROSS_OTHER) ? -HEIGHTS[far_crossing] : HEIGHTS[crossing];
}

static Areas straight_areas(int tile, int before, int after) {
    const Point start = {-before, end_height(tile & 3, tile >> 2)};
    const Point end = {after + 1, end_height(tile >> 2, tile & 3)};
    const Point middle = {(start.x + end.x) / 2, 0};
    Areas areas = {0};
    add_segment(&areas, start, middle);
    add_segment(&areas, middle, end);
    if (start.y == end.y) {
        const float rounding = MAX(1 - (end.x - start.x) / ROUNDED_BUMP_LENGTH, 0);
        areas.own += rounding * (sqrtf(areas.own / 2) - areas.own);
        areas.other += rounding * (sqrtf(areas.other / 2) - areas.other);
    }
    return areas;
}

// Where the true line leaves a staircase that climbs `count` edges from (1, 0): through its last corner if
// the outline runs straight on from there, and otherwise through the middle of its last edge.
static Point stair_end(int count, bool runs_on) {
    const int risers = (count + 1) / 2, treads = count / 2;
    const float back = runs_on ? 0 : 0.5f;
    return risers > treads ? (Point){1 + treads, risers - back} : (Point){1 + treads - back, risers};
}

static Areas diagonal_areas(int tile, int low_count, int high_count) {
    const Point low = stair_end(low_count, tile & 1), high = stair_end(high_count, tile & 2);
    Areas areas = {0};
    add_segment(&areas, (Point){1 - low.x, -low.y}, high);
    return areas;
}

void smaa_make_area_table(
    uint8_t texels[SMAA_TILE_SIDE][SMAA_STRAIGHT_TILES + SMAA_DIAGONAL_TILES][SMAA_TILE_SIDE][2]) {
    for (int after = 0; after < SMAA_TILE_SIDE; after++)
        for (int tile = 0; tile < SMAA_STRAIGHT_TILES + SMAA_DIAGONAL_TILES; tile++)
            for (int before = 0; before < SMAA_TILE_SIDE; before++) {
                const Areas areas = tile < SMAA_STRAIGHT_TILES
                                        ? straight_areas(tile, before, after)
                                        : diagonal_areas(tile - SMAA_STRAIGHT_TILES, before, after);
                texels[after][tile][before][0] = (uint8_t)lrintf(255 * areas.own);
                texels[after][tile][before][1] = (uint8_t)lrintf(255 * areas.other);
            }
}

// An entry holds how many of the step's two pixels are on the line, and above those two bits, the edges
// that cross its end. A pixel's crossing edges are on its left: before it going forward, after it going back.
static uint8_t search_entry(int code, bool forward) {
    for (int count = 0; count < 2; count++) {
        const int edges = code >> 3 * count, crossing = edges & (SMAA_CROSS_OWN | SMAA_CROSS_OTHER);
        if (forward && (crossing || !(edges & SMAA_LINE)))
            return count | crossing << 2;
        if (!(edges & SMAA_LINE))
            return count;
        if (crossing)
            return (count + 1) | crossing << 2;
    }
    return 2;
}

void smaa_make_search_table(uint8_t texels[2][SMAA_SEARCH_CODES]) {
    for (int forward = 0; forward < 2; forward++)
        for (int code = 0; code < SMAA_SEARCH_CODES; code++)
            texels[forward][code] = search_entry(code, forward);
}

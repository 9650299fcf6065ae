// The parameters of the passes that turn radiance into a picture, as C and GLSL both see them.
#ifndef RENDER_POST_SHARED_H
#define RENDER_POST_SHARED_H

#include "base/glsl.h"

// A light full-size pass gives each invocation a column of this many pixels: on a CPU, starting an invocation
// costs as much as three fetches.
#define POST_COLUMN 4

// ---- Exposure ----

#define METER_BINS 128
#define METER_GROUP_SIDE 16

STRUCT(MeterPass) {
    UintBuffer histogram;
    FloatBuffer ev;
    uint hdr;
    uvec2 samples; // across and down
    float min_ev, max_ev;
    float seconds; // since the last frame; negative to go straight to the target
};

// ---- Bloom, flare and the tone curve ----

STRUCT(BloomPass) {
    UintBuffer glows; // one word, set if any pixel is bright enough to bloom
    uint source, finer, target;
    uvec2 size;        // the target's
    vec2 source_texel; // 1 / the source's size
    float source_weight;
};

STRUCT(Flare) {
    FloatBuffer sun_seen; // the share of the sun that nothing hides
    vec2 sun_pixel;
    vec3 color; // zero for no flare
    float scale, ghost;
    uint depth;
};

STRUCT(TonemapPass) {
    Flare flare;
    FloatBuffer ev;
    UintBuffer glows;
    uint hdr, unlit, bloom, target;
    vec2 bloom_texel; // 1 / its size
    float bloom_weight;
    uint unused; // rounds the size to the addresses' alignment, as C would
};

    // ---- SMAA ----

#define SMAA_GROUP_SIZE 64
#define SMAA_MAX_SEARCH_STEPS 32   // of two pixels each
#define SMAA_MAX_DIAGONAL_STEPS 16 // of two edges each

// The area table is a row of square tiles, each indexed by how far a line runs to either side of a pixel.
// Sixteen tiles for the crossing edges at a straight line's ends come first, then four for diagonals.
#define SMAA_TILE_SIDE (2 * SMAA_MAX_SEARCH_STEPS + 1)
#define SMAA_STRAIGHT_TILES 16
#define SMAA_DIAGONAL_TILES 4

// Which edges cross a line at one of its ends.
#define SMAA_CROSS_OWN 1   // on the side of the pixel that holds the edge
#define SMAA_CROSS_OTHER 2 // on its neighbour's

// The search table has a row for each direction, indexed by the edges of the two pixels of one step.
// The nearer pixel's are the low three bits: its crossing edges, and this one for the line itself.
#define SMAA_LINE 4
#define SMAA_SEARCH_CODES 64

STRUCT(SmaaPass) {
    UintBuffer count, pixels; // of the pixels that hold an edge
    uint color, edges, weights, area_table, search_table;
    uint target, edges_target;
    float threshold;
    uint search_steps, diagonal_steps;
    float corner_rounding; // the share of its blending that a sharp corner keeps
    uint unused;           // rounds the size to the addresses' alignment, as C would
};

#endif

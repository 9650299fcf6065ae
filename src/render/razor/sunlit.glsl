// Razor's result: one word a pixel, in masks of four samples.
//
// The first round tests one sample of each surface in a pixel, which answers for the others. Where those
// answers differ between nearby pixels there is a shadow's edge, and a second round tests the others for
// themselves.
#ifndef RENDER_RAZOR_SUNLIT_GLSL
#define RENDER_RAZOR_SUNLIT_GLSL

#include "render/visibility/samples.glsl"

// Where each mask starts. The second round changes none of the first three, so it can read its neighbours'.
const uint DARK = 0;   // by the first round
const uint TESTED = 4; // on a surface that may be lit
const uint SHARED = 8; // took another sample's answer
const uint RETESTED = 12;
const uint RETESTED_DARK = 16;

uint mask_at(uint word, uint start) {
    return word >> start & ALL_SAMPLES;
}

uint sunlit_samples(uint word) {
    return ~((mask_at(word, DARK) & ~mask_at(word, RETESTED)) | mask_at(word, RETESTED_DARK)) & ALL_SAMPLES;
}

// The sample of `mask` to test first. Any five pixels along a row, a column or a diagonal take all four, so
// that a shadow much thinner than a pixel is found within two pixels of wherever it falls.
uint first_to_test(uvec2 pixel, uint mask) {
    uint turn = frame.samples == 1 ? 0 : (pixel.x + 2 * pixel.y) % 5 % 4;
    return (findLSB((mask | mask << 4) >> turn) + turn) % 4;
}

#endif

// Holds pictures to the oracle and to each other. A failure saves a picture under the build folder, in
// tests/failures, with the wrong pixels in red and those that lie by an edge in yellow.
#pragma once

#include "stage/oracle.h"

// Razor's promise: no pixel wrong farther than this from a true edge, and no more than this share wrong.
#define PROMISED_PIXELS 1.0
#define PROMISED_SHARE 0.0005

typedef enum Mark { MARK_RIGHT, MARK_BY_EDGE, MARK_WRONG } Mark;

// The true shadows of the stage as it is now, at its frame's size and samples.
typedef struct Truth {
    Oracle *oracle;
    const gn_light *light; // null for the sun
    bool sky_is_lit;       // otherwise the sky is not judged
    struct Range *pixels;
    size_t lit, shadowed; // pixels that show a surface facing the light
} Truth;

Truth truth_create(const gn_light *light, bool transparent);
void truth_destroy(Truth *truth);
// Fails unless `seen`, each pixel's share of lit samples, is wrong only within `reach` pixels of a true
// edge and in at most `share` of all pixels. It also fails if NaNs in `seen` leave much unjudged.
void check_shadows(const Truth *truth, const float *seen, double reach, double share, const char *name);

// Draws the stage with the frame as it stands, and holds the sun's shadows to the promise.
void check_promise_once(const char *name);
// The same on each of Razor's paths and each visibility path, at 1 and 4 samples. The scene must show both
// light and shadow, since one without an edge would prove little.
void check_promise(const char *name);

// Fails unless the last frame's IDs and depths are the ray cast's, to within `reach` pixels at outlines.
void check_surfaces(double reach, const char *name);

// Fails if a channel differs by more than `tolerance`, in more than `share` of the pixels.
void check_same_color(const uint8_t *a, const uint8_t *b, int tolerance, double share, const char *name);
void check_finite(const float *hdr);

// 1 where the green of `hdr` is over `share` of that of `unshadowed`, else 0; NaN where no light would fall.
const float *lit_pixels(const float *hdr, const float *unshadowed, float share);

// Fails if any pixel is marked wrong, or more than `share` are marked at all. `grey` is the backdrop.
void check_marks(const Mark *marks, const float *grey, double share, const char *name);

// Text as textured rectangles, in the built-in monospaced font.
#pragma once

#include <locale.h>

#include "base/array.h"
#include "base/error.h"

typedef Array(gn_quad) Quads;

// One size of the font, covering Latin, Greek and Cyrillic.
typedef struct BakedFont {
    gn_texture_desc atlas; // white, with coverage in alpha
    gn_texture texture;    // what laid-out quads name; set by whoever uploads the atlas
    float advance;         // pixels from one character to the next
    float line_height;     // pixels from one line to the next
    float ascent;          // pixels from a line's top to its baseline
    void *glyphs;
    locale_t utf8; // its own, since the process may have any
} BakedFont;

bool font_create(BakedFont *font, float line_height, Error *error);
void font_destroy(BakedFont *font);

// Pixels across the longest line of UTF-8 `text`.
float font_measure(const BakedFont *font, const char *text);
// Appends a quad for each character, from the top left corner (x, y). `color` is sRGB and alpha.
// A quad covers whole pixels, one for each texel. False when memory runs out.
bool font_layout(const BakedFont *font, const char *text, float x, float y, const float color[4],
                 Quads *quads);

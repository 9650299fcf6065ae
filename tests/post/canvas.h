// Runs the post passes alone, on pictures that a test paints.
#pragma once

#include "render/post/stages.h"
#include "support/files.h"
#include "support/test.h"

typedef struct Rgba8 {
    uint8_t r, g, b, a;
} Rgba8;

typedef struct Canvas {
    Gpu *gpu;
    Post post;
    gn_frame settings;
    vec4 *hdr;
    float ev; // of the last canvas_develop
} Canvas;

extern Canvas canvas;

// cmocka's group set-up and tear-down.
int canvas_open(void **state);
int canvas_close(void **state);

// Black and opaque, with default settings but no SMAA.
void canvas_reset(uint32_t width, uint32_t height);
// Sets a rectangle to one grey radiance. The far edges are left out, and may lie outside the picture.
void canvas_paint(uint32_t left, uint32_t top, uint32_t right, uint32_t bottom, double radiance);
void canvas_fill(double radiance);
// Runs all the passes on canvas.hdr.
const Rgba8 *canvas_develop(void);
// Runs only SMAA, on a picture of the canvas's size.
const Rgba8 *canvas_smooth(const Rgba8 *picture);

// The grey radiance, in HDR units, that meters as `ev`.
static inline double radiance_at(double ev) {
    return exp2(ev) * 12.5 / 100 / 1024;
}

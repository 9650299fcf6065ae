// Pictures that the command wrote.
#pragma once

#include "assets/image.h"

const Image *read_picture(const char *path);
// The share of pixels in which some channel differs by more than `tolerance`. Different sizes give 1.
double share_different(const Image *a, const Image *b, int tolerance);
// Runs `gnomon render` with these words, which must succeed, and returns its picture.
#define render_picture(...) render_with((const char *const[]){__VA_ARGS__, NULL})
const Image *render_with(const char *const words[]);

static inline const uint8_t *pixel_at(const Image *image, double across, double down) {
    return &image
                ->rgba[4 * ((size_t)(down * image->height) * image->width + (size_t)(across * image->width))];
}

// How many pixels are mostly of one primary: 0 for red, 1 for green or 2 for blue.
size_t count_primary(const Image *image, int primary);

// Pictures in host memory, and the file formats that hold them. Every call is safe on any thread.
#pragma once

#include "base/array.h"
#include "base/error.h"

enum { IMAGE_MAX_SIDE = 16384 }; // the largest texture that desktop GPUs take

// One allocation, which free() releases.
typedef struct Image {
    uint32_t width, height;
    uint8_t rgba[]; // top row first, straight alpha
} Image;

// The pixels are left for the caller to fill.
Image *image_create(uint32_t width, uint32_t height, Error *error);

// Reads only the size from a PNG, JPEG or WebP file.
bool image_measure(const uint8_t *data, size_t size, uint32_t *width, uint32_t *height, Error *error);
// Decodes such a file. Colour profiles and orientation tags are ignored, as glTF requires.
Image *image_decode(const uint8_t *data, size_t size, Error *error);

// These take rows from the top, and fill `file`, which the caller frees.
// The PNG has an alpha channel only if some pixel needs one.
bool image_encode_png(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error);
// The same PNG with an alpha channel always.
bool image_encode_png_rgba(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error);
// The JPEG drops alpha.
bool image_encode_jpeg(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error);
// `channels` interleaved floats a pixel, kept at full precision: 1 is written as Y, 3 as RGB and 4 as RGBA.
bool image_encode_exr(const float *pixels, uint32_t width, uint32_t height, uint32_t channels, Bytes *file,
                      Error *error);
// One channel of whole numbers, which floats would round.
bool image_encode_exr_ids(const uint32_t *ids, uint32_t width, uint32_t height, Bytes *file, Error *error);

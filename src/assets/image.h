// Pictures in host memory, and the file formats that hold them. Every call is safe on any thread.
#pragma once

#include "base/array.h"
#include "base/error.h"

enum { IMAGE_MAX_SIDE = 16384 }; // the largest texture that desktop GPUs take

// One allocation, which free() releases.
typedef struct Image {
    uint32_t width, height;
    gn_texture_format format;
    uint8_t rgba[]; // top row first, straight alpha
} Image;

static inline size_t texel_bytes(gn_texture_format format) {
    return format == GN_TEXTURE_RGBA16F ? 8 : 4;
}

static inline size_t image_bytes(const Image *image) {
    return (size_t)image->width * image->height * texel_bytes(image->format);
}

// In GN_TEXTURE_RGBA8. The pixels are left for the caller to fill.
Image *image_create(uint32_t width, uint32_t height, Error *error);

// Reads only the size and the format from a PNG, JPEG, WebP or Radiance HDR file.
bool image_measure(const uint8_t *data, size_t size, uint32_t *width, uint32_t *height,
                   gn_texture_format *format, Error *error);
// Decodes such a file: the last kind to half floats, and the others to bytes. Colour profiles and orientation
// tags are ignored, as glTF requires.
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

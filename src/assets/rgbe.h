// Radiance's .hdr files (Ward 1991, "Real Pixels"), for image.c.
#pragma once

#include "assets/image.h"

// Reads the size, and with an `image` of that size in GN_TEXTURE_RGBA16F, the pixels too.
bool rgbe_decode(const uint8_t *data, size_t size, uint32_t *width, uint32_t *height, Image *image,
                 Error *error);

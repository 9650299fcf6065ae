// An output of the renderer in host memory, and its encoding as a file.
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef enum Format { FORMAT_PNG, FORMAT_JPEG, FORMAT_EXR, FORMAT_NPY, FORMAT_RAW } Format;

// By the name's extension, in any case. False if it has none that is known.
bool format_of_path(const char *path, Format *format);

typedef struct Picture {
    gn_output source; // decides the type of `pixels`
    uint32_t width, height;
    void *pixels;
    uint8_t *color;   // GN_OUTPUT_COLOR, whose alpha goes with GN_OUTPUT_HDR; may be null
    bool transparent; // so a PNG has alpha, even where every pixel is covered
} Picture;

static inline size_t picture_area(const Picture *picture) {
    return (size_t)picture->width * picture->height;
}

// The pixels are zero. The caller frees the picture, even after a failure.
bool picture_create(Picture *picture, gn_output source, uint32_t width, uint32_t height, Error *error);
// Creates it from the frame that was last drawn.
bool picture_read(Picture *picture, gn_renderer *renderer, const gn_frame *frame, gn_output source,
                  Error *error);
bool picture_copy(Picture *picture, const Picture *original, Error *error);
void picture_free(Picture *picture);

// Fills `file`, which the caller frees. PNG and JPEG show data as colours, to look at. Safe on any thread.
bool picture_encode(const Picture *picture, Format format, Bytes *file, Error *error);

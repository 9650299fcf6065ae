#include "output/picture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "assets/image.h"
#include "base/color.h"
#include "base/map.h"

bool picture_create(Picture *picture, gn_output source, uint32_t width, uint32_t height, Error *error) {
    *picture = (Picture){source, width, height, calloc((size_t)width * height, gn_output_stride(source))};
    return picture->pixels || error_memory(error);
}

static size_t byte_size(const Picture *picture) {
    return picture_area(picture) * gn_output_stride(picture->source);
}

bool picture_read(Picture *picture, gn_renderer *renderer, const gn_frame *frame, gn_output source,
                  Error *error) {
    if (!picture_create(picture, source, frame->width, frame->height, error))
        return false;
    picture->transparent = frame->transparent && source == GN_OUTPUT_COLOR;
    return gn_read(renderer, source, picture->pixels, byte_size(picture), error);
}

bool picture_copy(Picture *picture, const Picture *original, Error *error) {
    return picture_create(picture, original->source, original->width, original->height, error) &&
           memcpy(picture->pixels, original->pixels, byte_size(picture));
}

void picture_free(Picture *picture) {
    free(picture->pixels);
    free(picture->color);
    *picture = (Picture){0};
}

static uint32_t channel_count(const Picture *picture) {
    return picture->source == GN_OUTPUT_COLOR ? 4 : gn_output_stride(picture->source) / sizeof(float);
}

// ---- Data as colours ----

// The range of the picture's positive, finite values, as logarithms.
typedef struct Spread {
    float low, mean, high;
} Spread;

static Spread measure(const float *values, size_t count) {
    Spread spread = {INFINITY, 0, -INFINITY};
    double sum = 0, counted = 0;
    for (size_t i = 0; i < count; i++) {
        if (values[i] <= 0 || !isfinite(values[i]))
            continue;
        const float level = logf(values[i]);
        spread.low = fminf(spread.low, level), spread.high = fmaxf(spread.high, level);
        sum += level, counted++;
    }
    spread.mean = (float)(sum / fmax(counted, 1));
    return spread;
}

// How bright one value is shown, 0..1.
static float shade(gn_output source, float value, const Spread *spread) {
    switch (source) {
    case GN_OUTPUT_HDR:
        return srgb_from_linear(value / (value + 4 * expf(spread->mean)));
    case GN_OUTPUT_DEPTH: // near is white and the sky is black
        return 1 - 0.85f * (logf(value) - spread->low) / fmaxf(spread->high - spread->low, 1e-3f);
    case GN_OUTPUT_NORMAL:
        return 0.5f + 0.5f * value;
    default:
        return value;
    }
}

static void show_values(const Picture *picture, uint8_t *rgba) {
    const float *values = picture->pixels;
    const uint32_t channels = channel_count(picture);
    const Spread spread = measure(values, picture_area(picture) * channels);
    for (size_t i = 0; i < picture_area(picture); i++)
        for (uint32_t c = 0; c < 4; c++) {
            const float level =
                c == 3 ? 1 : shade(picture->source, values[i * channels + c % channels], &spread);
            rgba[4 * i + c] = (uint8_t)lroundf(255 * fminf(fmaxf(level, 0), 1));
        }
}

static void show_ids(const Picture *picture, uint8_t *rgba) {
    const uint32_t *ids = picture->pixels;
    for (size_t i = 0; i < picture_area(picture); i++) {
        const uint64_t color = ids[i] ? hash_bytes(&ids[i], sizeof ids[i], 0) | 0x202020 : 0;
        memcpy(rgba + 4 * i, (uint8_t[]){color, color >> 8, color >> 16, 255}, 4);
    }
}

// ---- Formats ----

bool format_of_path(const char *path, Format *format) {
    static const struct {
        const char *extension;
        Format format;
    } known[] = {{".png", FORMAT_PNG},
                 {".jpg", FORMAT_JPEG},
                 {".jpeg", FORMAT_JPEG},
                 {".exr", FORMAT_EXR},
                 {".npy", FORMAT_NPY}};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(known); i++)
        if (strcasecmp(dot, known[i].extension) == 0)
            return *format = known[i].format, true;
    return false;
}

static bool encode_colors(const Picture *picture, Format format, Bytes *file, Error *error) {
    uint8_t *shown = NULL;
    if (picture->source != GN_OUTPUT_COLOR) {
        if (!(shown = malloc(picture_area(picture) * 4)))
            return error_memory(error);
        (picture->source == GN_OUTPUT_ID ? show_ids : show_values)(picture, shown);
    }
    const bool ok = (format == FORMAT_JPEG  ? image_encode_jpeg
                     : picture->transparent ? image_encode_png_rgba
                                            : image_encode_png)(shown ? shown : picture->pixels,
                                                                picture->width, picture->height, file, error);
    free(shown);
    return ok;
}

static bool encode_exr(const Picture *picture, Bytes *file, Error *error) {
    if (picture->source == GN_OUTPUT_ID)
        return image_encode_exr_ids(picture->pixels, picture->width, picture->height, file, error);
    if (!picture->color)
        return image_encode_exr(picture->pixels, picture->width, picture->height, channel_count(picture),
                                file, error);
    float *rgba = malloc(picture_area(picture) * 4 * sizeof *rgba);
    if (!rgba)
        return error_memory(error);
    for (size_t i = 0; i < picture_area(picture); i++) {
        memcpy(rgba + 4 * i, (const float *)picture->pixels + 3 * i, 3 * sizeof *rgba);
        rgba[4 * i + 3] = picture->color[4 * i + 3] / 255.0f;
    }
    const bool ok = image_encode_exr(rgba, picture->width, picture->height, 4, file, error);
    free(rgba);
    return ok;
}

// Version 1.0 of NumPy's format: a signature, the length of the text, and a Python dictionary.
static bool append_npy_header(const Picture *picture, Bytes *file) {
    static const char signature[] = "\x93NUMPY\x01\x00\x76\x00";
    const char *type = picture->source == GN_OUTPUT_COLOR ? "|u1"
                       : picture->source == GN_OUTPUT_ID  ? "<u4"
                                                          : "<f4";
    static const char *const depths[] = {[1] = "", [3] = ", 3", [4] = ", 4"};
    char dictionary[0x76], line[0x76 + 1];
    snprintf(dictionary, sizeof dictionary, "{'descr': '%s', 'fortran_order': False, 'shape': (%u, %u%s), }",
             type, picture->height, picture->width, depths[channel_count(picture)]);
    snprintf(line, sizeof line, "%-*s\n", (int)sizeof dictionary - 1, dictionary);
    return bytes_append(file, signature, sizeof signature - 1) && bytes_append(file, line, sizeof line - 1);
}

bool picture_encode(const Picture *picture, Format format, Bytes *file, Error *error) {
    *file = (Bytes){0};
    if (format == FORMAT_PNG || format == FORMAT_JPEG)
        return encode_colors(picture, format, file, error);
    if (format == FORMAT_EXR)
        return encode_exr(picture, file, error);
    return ((format == FORMAT_RAW || append_npy_header(picture, file)) &&
            bytes_append(file, picture->pixels, byte_size(picture))) ||
           error_memory(error);
}

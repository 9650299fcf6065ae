#include "assets/rgbe.h"

#include <math.h>
#include <stdlib.h>

#include "base/half.h"

enum {
    RUN = 128,               // a count above this repeats one byte, and any other copies that many
    MAX_PIXELS_A_BYTE = 16,  // the longest runs, in all four channels
    EXPONENT_BIAS = 128 + 8, // with the mantissa's eight bits
};

typedef struct Input {
    const uint8_t *at, *end;
} Input;

static bool take_text(Input *input, const char *text) {
    const size_t length = strlen(text);
    const bool found = (size_t)(input->end - input->at) >= length && memcmp(input->at, text, length) == 0;
    input->at += found ? length : 0;
    return found;
}

// It stops before it could overflow.
static uint32_t take_number(Input *input) {
    uint32_t number = 0;
    while (input->at < input->end && *input->at >= '0' && *input->at <= '9' && number < UINT32_MAX / 100)
        number = 10 * number + *input->at++ - '0';
    return number;
}

// Lines up to an empty one, and then the size. EXPOSURE is ignored, as viewers ignore it.
static bool read_header(Input *input, uint32_t *width, uint32_t *height, Error *error) {
    while (!take_text(input, "\n")) {
        if (take_text(input, "FORMAT=32-bit_rle_xyze"))
            return error_input(error, "bad HDR: its colours are XYZ, and not RGB");
        const uint8_t *newline = memchr(input->at, '\n', input->end - input->at);
        if (!newline)
            return error_input(error, "bad HDR: it is truncated");
        input->at = newline + 1;
    }
    *height = take_text(input, "-Y ") ? take_number(input) : 0;
    *width = take_text(input, " +X ") ? take_number(input) : 0;
    return take_text(input, "\n") ||
           error_input(error, "bad HDR: its size is not given as -Y HEIGHT +X WIDTH");
}

// Fills every fourth byte.
static bool read_runs(Input *input, uint8_t *channel, size_t width) {
    for (size_t x = 0; x < width;) {
        const size_t code = input->at < input->end ? *input->at++ : 0;
        const size_t count = code > RUN ? code - RUN : code, bytes = code > RUN ? 1 : count;
        if (!count || count > width - x || bytes > (size_t)(input->end - input->at))
            return false;
        for (size_t i = 0; i < count; i++)
            channel[4 * x++] = input->at[code > RUN ? 0 : i];
        input->at += bytes;
    }
    return true;
}

// A row is either plain pixels, or a mark and then the runs of each channel.
static bool read_row(Input *input, uint8_t *rgbe, size_t width) {
    const size_t left = input->end - input->at;
    if (width >= 8 && left >= 4 && memcmp(input->at, (uint8_t[]){2, 2, width >> 8, width & 0xFF}, 4) == 0) {
        input->at += 4;
        for (int channel = 0; channel < 4; channel++)
            if (!read_runs(input, rgbe + channel, width))
                return false;
        return true;
    }
    if (left < 4 * width)
        return false;
    memcpy(rgbe, input->at, 4 * width);
    input->at += 4 * width;
    return true;
}

static void store_pixel(const uint8_t rgbe[4], uint8_t *pixel) {
    const float scale = rgbe[3] ? ldexpf(1, rgbe[3] - EXPONENT_BIAS) : 0;
    const uint16_t halves[] = {half_from_float(rgbe[0] * scale), half_from_float(rgbe[1] * scale),
                               half_from_float(rgbe[2] * scale), HALF_ONE};
    memcpy(pixel, halves, sizeof halves);
}

static bool read_pixels(Input *input, Image *image, Error *error) {
    const size_t width = image->width;
    uint8_t *row = calloc(width, 4);
    if (!row)
        return error_memory(error);
    bool ok = true;
    for (size_t y = 0; ok && y < image->height; y++) {
        ok = read_row(input, row, width);
        for (size_t x = 0; x < width; x++)
            store_pixel(row + 4 * x, image->rgba + (y * width + x) * texel_bytes(image->format));
    }
    free(row);
    return ok || error_input(error, "bad HDR: it is truncated or corrupt");
}

bool rgbe_decode(const uint8_t *data, size_t size, uint32_t *width, uint32_t *height, Image *image,
                 Error *error) {
    Input input = {data, data + size};
    if (!read_header(&input, width, height, error))
        return false;
    if (MAX(*width, *height) <= IMAGE_MAX_SIDE && (size_t)*width * *height / MAX_PIXELS_A_BYTE > size)
        return error_input(error, "bad HDR: it is truncated");
    return !image || read_pixels(&input, image, error);
}

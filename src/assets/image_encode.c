// Encodes image files. PNG is framed here (ISO/IEC 15948) round libdeflate, which is thrice zlib's speed.
#include <arpa/inet.h>
#include <libdeflate.h>
#include <string.h>
#include <tinyexr.h>
#include <turbojpeg.h>

#include "assets/guard.h"
#include "assets/image.h"

enum { PNG_RGB = 2, PNG_RGBA = 6, PNG_FILTER_UP = 2, DEFLATE_LEVEL = 1, JPEG_QUALITY = 92 };

static bool append_word(Bytes *file, uint32_t value) {
    return bytes_append(file, &(uint32_t){htonl(value)}, 4);
}

static bool append_chunk(Bytes *file, const char type[4], const void *data, size_t size) {
    return append_word(file, size) && bytes_append(file, type, 4) && bytes_append(file, data, size) &&
           append_word(file, libdeflate_crc32(0, file->items + file->count - size - 4, size + 4));
}

static bool is_opaque(const uint8_t *rgba, size_t pixels) {
    uint8_t alpha = 255;
    for (size_t i = 0; i < pixels; i++)
        alpha &= rgba[4 * i + 3];
    return alpha == 255;
}

// Stores each pixel as its difference from the one above. It writes one byte past the end.
static void filter_rows(const uint8_t *rgba, size_t width, size_t height, size_t channels, uint8_t *out) {
    typedef uint8_t Pixel __attribute__((vector_size(4)));
    for (size_t y = 0; y < height; y++) {
        *out++ = PNG_FILTER_UP;
        for (size_t x = 0; x < width; x++, rgba += 4, out += channels) {
            Pixel pixel, above = {0};
            memcpy(&pixel, rgba, 4);
            if (y > 0)
                memcpy(&above, rgba - 4 * width, 4);
            pixel -= above;
            memcpy(out, &pixel, 4);
        }
    }
}

// Leaves nothing in `file` after a failure.
static bool conclude(bool ok, Bytes *file, Error *error) {
    if (!ok)
        array_free(file);
    return ok || error_memory(error);
}

static bool encode_png(const uint8_t *rgba, uint32_t width, uint32_t height, size_t channels, Bytes *file,
                       Error *error) {
    const size_t size = (width * channels + 1) * height, room = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    uint8_t *rows = malloc(size + 1), *packed = malloc(room);
    *file = (Bytes){0};
    bool ok = compressor && rows && packed;
    if (ok) {
        filter_rows(rgba, width, height, channels, rows);
        const size_t packed_size = libdeflate_zlib_compress(compressor, rows, size, packed, room);
        const struct __attribute__((packed)) {
            uint32_t width, height;
            uint8_t bit_depth, color_type, compression, filtering, interlacing;
        } header = {htonl(width), htonl(height), 8, channels == 3 ? PNG_RGB : PNG_RGBA};
        ok = bytes_append(file, "\x89PNG\r\n\x1A\n", 8) &&
             append_chunk(file, "IHDR", &header, sizeof header) &&
             append_chunk(file, "IDAT", packed, packed_size) && append_chunk(file, "IEND", NULL, 0);
    }
    libdeflate_free_compressor(compressor);
    free(rows);
    free(packed);
    return conclude(ok, file, error);
}

bool image_encode_png(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error) {
    return encode_png(rgba, width, height, is_opaque(rgba, (size_t)width * height) ? 3 : 4, file, error);
}

bool image_encode_png_rgba(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error) {
    return encode_png(rgba, width, height, 4, file, error);
}

bool image_encode_jpeg(const uint8_t *rgba, uint32_t width, uint32_t height, Bytes *file, Error *error) {
    tjhandle jpeg = tjInitCompress();
    unsigned long size = tjBufSize(width, height, TJSAMP_444);
    *file = (Bytes){0};
    const bool ok = jpeg && array_reserve(file, size) &&
                    tjCompress2(jpeg, rgba, width, 0, height, TJPF_RGBA, &file->items, &size, TJSAMP_444,
                                JPEG_QUALITY, TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT) == 0;
    file->count = size;
    if (jpeg)
        tjDestroy(jpeg);
    return conclude(ok, file, error);
}

typedef struct ExrJob {
    const EXRImage *image;
    const EXRHeader *header;
    Bytes *file;
} ExrJob;

static void save_exr(void *context) {
    const ExrJob *job = context;
    job->file->count = job->file->capacity =
        SaveEXRImageToMemory(job->image, job->header, &job->file->items, NULL);
}

// Both of the types that it takes have four bytes a value.
static bool encode_exr(const void *pixels, int type, uint32_t width, uint32_t height, uint32_t channels,
                       Bytes *file, Error *error) {
    *file = (Bytes){0};
    if (channels != 1 && channels != 3 && channels != 4)
        return error_set(error, GN_ERROR_USAGE, "an EXR image has 1, 3 or 4 channels, not %u", channels);
    const size_t count = (size_t)width * height;
    uint32_t *planar = calloc(count * channels, sizeof *planar);
    if (!planar)
        return error_memory(error);

    // EXR keeps its channels apart and in alphabetical order, which is RGBA backwards.
    unsigned char *planes[4];
    EXRChannelInfo infos[4] = {0};
    int types[4];
    for (uint32_t plane = 0; plane < channels; plane++) {
        const uint32_t channel = channels - 1 - plane;
        for (size_t i = 0; i < count; i++)
            memcpy(&planar[plane * count + i], (const uint32_t *)pixels + i * channels + channel,
                   sizeof *planar);
        planes[plane] = (unsigned char *)(planar + plane * count);
        infos[plane].name[0] = (channels == 1 ? "Y" : "RGBA")[channel];
        types[plane] = type;
    }
    const EXRHeader header = {.num_channels = channels,
                              .channels = infos,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    const EXRImage image = {.num_channels = channels, .images = planes, .width = width, .height = height};
    const bool ok = guard_memory(save_exr, &(ExrJob){&image, &header, file});
    free(planar);
    return conclude(ok && file->count > 0, file, error);
}

bool image_encode_exr(const float *pixels, uint32_t width, uint32_t height, uint32_t channels, Bytes *file,
                      Error *error) {
    return encode_exr(pixels, TINYEXR_PIXELTYPE_FLOAT, width, height, channels, file, error);
}

bool image_encode_exr_ids(const uint32_t *ids, uint32_t width, uint32_t height, Bytes *file, Error *error) {
    return encode_exr(ids, TINYEXR_PIXELTYPE_UINT, width, height, 1, file, error);
}

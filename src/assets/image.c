// Decodes image files, with one library for each format that has one.
#include "assets/image.h"

#include <spng.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include "assets/rgbe.h"

enum { MAX_DEFLATE_RATIO = 1032 };

// With no `image`, a decoder only finds the size and the format.
typedef struct Decoding {
    const uint8_t *data;
    size_t size;
    uint32_t width, height;
    gn_texture_format format;
    Image *image;
} Decoding;

typedef bool Decoder(Decoding *job, Error *error);

static size_t pixel_bytes(const Decoding *job) {
    return (size_t)job->width * job->height * 4;
}

static bool decode_png(Decoding *job, Error *error) {
    spng_ctx *png = spng_ctx_new(0);
    if (!png)
        return error_memory(error);
    struct spng_ihdr header = {0};
    spng_set_png_buffer(png, job->data, job->size);
    int fault = spng_get_ihdr(png, &header);
    job->width = header.width, job->height = header.height;
    if (!fault && header.width <= IMAGE_MAX_SIDE && header.height <= IMAGE_MAX_SIDE &&
        pixel_bytes(job) / 32 * header.bit_depth / MAX_DEFLATE_RATIO > job->size)
        fault = SPNG_IO_EOF;
    if (!fault && job->image)
        fault = spng_decode_image(png, job->image->rgba, pixel_bytes(job), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    spng_ctx_free(png);
    if (fault == SPNG_EMEM)
        return error_memory(error);
    return !fault ||
           error_input(error, "bad PNG: %s", fault == SPNG_IO_EOF ? "it is truncated" : spng_strerror(fault));
}

// JPEG stores inks inverted, so each colour is the light that its ink and black both leave.
static void rgba_from_cmyk(uint8_t *pixels, size_t size) {
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
        for (int i = 0; i < 3; i++)
            pixel[i] = (pixel[i] * pixel[3] + 127) / 255;
        pixel[3] = 255;
    }
}

// Cameras and old editors cause these warnings, which lose no pixel.
static bool is_harmless(const char *warning) {
    return strstr(warning, "extraneous bytes") || strstr(warning, "JFIF revision") ||
           strstr(warning, "Invalid SOS parameters for sequential");
}

static bool decode_jpeg(Decoding *job, Error *error) {
    tjhandle jpeg = tjInitDecompress();
    if (!jpeg)
        return error_memory(error);
    int width = 0, height = 0, sampling, space = TJCS_RGB;
    // This call fails on chroma sampling that it has no name for, which decodes all the same.
    tjDecompressHeader3(jpeg, job->data, job->size, &width, &height, &sampling, &space);
    job->width = width, job->height = height;
    bool ok = width > 0 && height > 0;
    if (ok && job->image) {
        const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
        ok = tjDecompress2(jpeg, job->data, job->size, job->image->rgba, width, 0, height,
                           inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) == 0 ||
             is_harmless(tjGetErrorStr2(jpeg));
        if (ok && inks)
            rgba_from_cmyk(job->image->rgba, pixel_bytes(job));
    }
    if (!ok)
        error_format(error, GN_ERROR_INPUT, "bad JPEG: %s", tjGetErrorStr2(jpeg));
    tjDestroy(jpeg);
    return ok;
}

static bool decode_webp(Decoding *job, Error *error) {
    int width = 0, height = 0;
    const bool ok = WebPGetInfo(job->data, job->size, &width, &height) &&
                    (!job->image ||
                     WebPDecodeRGBAInto(job->data, job->size, job->image->rgba, pixel_bytes(job), width * 4));
    job->width = width, job->height = height;
    return ok || error_input(error, "bad WebP: it is truncated, corrupt or animated");
}

static bool decode_hdr(Decoding *job, Error *error) {
    job->format = GN_TEXTURE_RGBA16F;
    return rgbe_decode(job->data, job->size, &job->width, &job->height, job->image, error);
}

static Decoder *decoder_for(const uint8_t *data, size_t size) {
    if (size >= 4 && memcmp(data, "\x89PNG", 4) == 0)
        return decode_png;
    if (size >= 3 && memcmp(data, "\xFF\xD8\xFF", 3) == 0)
        return decode_jpeg;
    if (size >= 12 && memcmp(data, "RIFF", 4) == 0 && memcmp(data + 8, "WEBP", 4) == 0)
        return decode_webp;
    if (size >= 2 && memcmp(data, "#?", 2) == 0)
        return decode_hdr;
    return NULL;
}

static bool check_size(uint32_t width, uint32_t height, Error *error) {
    return (width > 0 && height > 0 && width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE) ||
           error_input(error, "an image of %ux%u is outside the limit of 1 to %d a side", width, height,
                       IMAGE_MAX_SIDE);
}

static Image *allocate(uint32_t width, uint32_t height, gn_texture_format format, Error *error) {
    if (!check_size(width, height, error))
        return NULL;
    Image *image = calloc(1, sizeof *image + (size_t)width * height * texel_bytes(format));
    if (image)
        *image = (Image){width, height, format};
    else
        error_format(error, GN_ERROR_MEMORY, "out of memory for an image of %ux%u", width, height);
    return image;
}

Image *image_create(uint32_t width, uint32_t height, Error *error) {
    return allocate(width, height, GN_TEXTURE_RGBA8, error);
}

static bool decode(Decoding *job, Error *error) {
    Decoder *decoder = decoder_for(job->data, job->size);
    return decoder ? decoder(job, error) : error_input(error, "not a PNG, JPEG, WebP or Radiance HDR image");
}

bool image_measure(const uint8_t *data, size_t size, uint32_t *width, uint32_t *height,
                   gn_texture_format *format, Error *error) {
    Decoding job = {data, size};
    if (!decode(&job, error))
        return false;
    *width = job.width, *height = job.height, *format = job.format;
    return check_size(job.width, job.height, error);
}

Image *image_decode(const uint8_t *data, size_t size, Error *error) {
    Decoding job = {data, size};
    if (decode(&job, error))
        job.image = allocate(job.width, job.height, job.format, error);
    if (job.image && decode(&job, error))
        return job.image;
    free(job.image);
    return NULL;
}

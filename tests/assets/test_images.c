// Pictures as other programs write them.
#include "base/half.h"
#include "support/pictures.h"
#include "support/process.h"
#include "support/test.h"

TEST(every_kind_of_png_jpeg_and_webp_has_the_right_colours) {
    if (run_program("sh", "-c", "command -v convert").status != 0)
        skip();
    static const struct {
        const char *size, *color, *option, *value, *file;
        uint8_t rgba[4];
    } cases[] = {
        {"37x22", "#c86432", "-depth", "16", "PNG48:a.png", {200, 100, 50, 255}},
        {"37x22", "#c8643280", "-depth", "16", "PNG64:a.png", {200, 100, 50, 128}},
        {"5x3", "#c86432", "-depth", "8", "PNG8:a.png", {200, 100, 50, 255}},
        {"5x3", "#646464", "-type", "Grayscale", "PNG:a.png", {100, 100, 100, 255}},
        {"1x1", "white", "-depth", "1", "PNG:a.png", {255, 255, 255, 255}},
        {"33x9", "#c86432", "-interlace", "PNG", "PNG24:a.png", {200, 100, 50, 255}},
        {"33x9", "#c86432", "-interlace", "Plane", "JPEG:a.png", {200, 100, 50, 255}},
        {"33x9", "#646464", "-type", "Grayscale", "JPEG:a.png", {100, 100, 100, 255}},
        {"33x9", "#c86432", "-define", "webp:lossless=true", "WEBP:a.png", {200, 100, 50, 255}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_status(run_program("convert", "-size", cases[i].size, format_text("xc:%s", cases[i].color),
                                  cases[i].option, cases[i].value, cases[i].file),
                      0);
        const Image *image = read_picture(temp_path("a.png"));
        assert_string_equal(format_text("%ux%u", image->width, image->height), cases[i].size);
        for (int channel = 0; channel < 4; channel++)
            assert_near(pixel_at(image, 0.99, 0.99)[channel], cases[i].rgba[channel], 2);
    }
}

TEST(a_picture_past_the_limit_is_refused_before_it_is_decoded) {
    Bytes file;
    Error error;
    assert_ok(image_encode_jpeg(keep_zeroed(IMAGE_MAX_SIDE + 1, 4), IMAGE_MAX_SIDE + 1, 1, &file, &error),
              error);
    assert_null(image_decode(file.items, file.count, &error));
    assert_contains(error.message, "16384");
    array_free(&file);
}

// Narrow rows are plain, and wide ones have both runs and literal bytes.
TEST(a_radiance_file_has_the_right_light_and_a_damaged_one_is_refused) {
    if (run_program("sh", "-c", "command -v convert").status != 0)
        skip();
    for (uint32_t width = 5; width < 400; width *= 60) {
        assert_status(run_program("convert", "-size", format_text("%ux3", width), "xc:", "-fx",
                                  "i < w / 2 ? 0.25 : (i % 4 + j + 1) / 8", "-set", "colorspace", "RGB",
                                  "a.hdr"),
                      0);
        const Image *image = read_picture(temp_path("a.hdr"));
        assert_true(image->format == GN_TEXTURE_RGBA16F && image->width == width && image->height == 3);
        for (size_t i = 0; i < (size_t)width * 3 * 4; i++) {
            const size_t x = i / 4 % width, y = i / 4 / width;
            assert_near(float_from_half(half_at(image->rgba, i)),
                        i % 4 == 3      ? 1
                        : 2 * x < width ? 0.25
                                        : (x % 4 + y + 1) / 8.0,
                        0.005);
        }
        size_t size;
        const uint8_t *file = (const uint8_t *)read_whole(temp_path("a.hdr"), &size);
        while (size-- > 0)
            assert_null(image_decode(file, size, NULL));
    }
    const char *const bad[][2] = {{"#?RADIANCE\n\n-Y 16384 +X 16384\n", "truncated"},
                                  {"#?RADIANCE\n\n-Y 1 +X 16385\n", "16384"},
                                  {"#?RADIANCE\n\n+Y 1 +X 1\nabcd", "-Y HEIGHT"},
                                  {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd", "XYZ"},
                                  {"#?RADIANCE\n\n-Y 1 +X 257\n\2\2\1\1\377a\377a\377a", "corrupt"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        Error error;
        assert_null(image_decode((const uint8_t *)bad[i][0], strlen(bad[i][0]), &error));
        assert_contains(error.message, bad[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_jpeg_and_webp_has_the_right_colours),
        cmocka_unit_test(a_radiance_file_has_the_right_light_and_a_damaged_one_is_refused),
        cmocka_unit_test(a_picture_past_the_limit_is_refused_before_it_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

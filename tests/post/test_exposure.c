// The meter, adaptation, the tone curve and bloom, against their formulas.
#include "base/color.h"
#include "post/canvas.h"

static double meter(void) {
    canvas_develop();
    return canvas.ev;
}

TEST(an_evenly_lit_frame_meters_its_log_average) {
    canvas_reset(400, 225);
    canvas_fill(radiance_at(13.3));
    assert_near(meter(), 13.3, 0.005);

    // Stripes one pixel wide, as far apart as coal and snow.
    for (uint32_t x = 0; x < 400; x += 2)
        canvas_paint(x, 0, x + 1, 225, radiance_at(8.3));
    assert_near(meter(), 10.8, 0.05);
}

TEST(neither_black_nor_a_glint_drags_the_meter) {
    canvas_reset(128, 72);
    const double backdrops[] = {0, radiance_at(-2)};
    for (size_t i = 0; i < COUNT_OF(backdrops); i++) {
        canvas_fill(backdrops[i]);
        canvas_paint(0, 64, 128, 72, radiance_at(12));
        assert_near(meter(), 12, 0.01);
    }
    canvas_fill(radiance_at(6));
    canvas_paint(10, 10, 14, 14, MAX_RADIANCE);
    assert_near(meter(), 6, 0.05);
}

TEST(the_limits_bind_the_meter_but_not_a_fixed_exposure) {
    canvas_reset(16, 16);
    canvas.settings.lighting.exposure.min_ev = 4, canvas.settings.lighting.exposure.max_ev = 9;
    assert_near(meter(), 4, 0);
    canvas_fill(radiance_at(15));
    assert_near(meter(), 9, 0);
    canvas.settings.exposure = GN_EXPOSURE_FIXED, canvas.settings.exposure_ev = 11.5f;
    assert_near(meter(), 11.5, 0);
}

// Runs for `seconds`, checking each frame against a steady slide from the current EV to `target`.
static void follow(int fps, int seconds, double rate, double target) {
    const double start = canvas.ev;
    for (int i = 1; i <= seconds * fps; i++) {
        canvas.settings.time += 1.0 / fps;
        const double slid = start + rate * i / fps;
        assert_near(meter(), rate > 0 ? MIN(slid, target) : MAX(slid, target), 0.01);
    }
}

TEST(a_room_fades_to_black_and_is_lit_again) {
    for (int fps = 6; fps <= 24; fps *= 4) {
        canvas_reset(8, 8);
        canvas.settings.exposure = GN_EXPOSURE_ADAPT;
        canvas.settings.time = 100;
        canvas.settings.lighting.exposure.min_ev = 5;
        canvas_fill(radiance_at(7.5));
        assert_near(meter(), 7.5, 0.01);
        canvas_fill(0);
        follow(fps, 3, -1, 5);
        canvas_fill(radiance_at(10));
        follow(fps, 2, 3, 10);

        canvas.settings.time = 0; // a restart
        canvas_fill(radiance_at(6));
        assert_near(meter(), 6, 0.01);
    }
}

static double aces(double x) {
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

TEST(the_tone_curve_is_aces_and_dither_keeps_its_mean) {
    canvas_reset(256, 40);
    canvas.settings.exposure = GN_EXPOSURE_FIXED, canvas.settings.exposure_ev = 10;
    double exposed[40] = {0};
    for (int y = 1; y < 40; y++) {
        exposed[y] = exp2(y / 2.5 - 11);
        canvas_paint(0, y, 256, y + 1, exposed[y] * 1.2);
    }
    const Rgba8 *picture = canvas_develop();
    for (int y = 0; y < 40; y++) {
        const double expected = 255 * srgb_from_linear(aces(MIN(exposed[y], 11.2)) / aces(11.2));
        double sum = 0;
        for (int x = 0; x < 256; x++) {
            assert_near(picture[y * 256 + x].g, expected, 0.999);
            sum += picture[y * 256 + x].g;
        }
        assert_near(sum / 256, expected, 0.06);
    }
}

TEST(bloom_starts_at_sunlit_white_and_fades_evenly) {
    canvas_reset(128, 128);
    canvas.settings.exposure = GN_EXPOSURE_FIXED, canvas.settings.exposure_ev = 12;
    canvas_paint(56, 56, 72, 72, 0.99 * SUNLIT_WHITE);
    assert_int_equal(canvas_develop()[64 * 128 + 72].r, 0);

    // Blue has little luminance, but it is the largest channel that counts.
    for (int i = 0; i < 16 * 16; i++)
        canvas.hdr[(56 + i / 16) * 128 + 56 + i % 16] = (vec4){0, 0, 4 * SUNLIT_WHITE, 1};
    const Rgba8 *picture = canvas_develop(), *row = &picture[64 * 128];
    assert_true(row[74].b > 128 && row[74].r == 0 && row[127].b < 8);
    for (int x = 72; x < 127; x++) {
        assert_true(row[x + 1].b <= row[x].b + 1);
        assert_near(row[127 - x].b, row[x].b, 1);
        assert_near(picture[x * 128 + 64].b, row[x].b, 1);
    }

    canvas.settings.off = GN_FEATURE_BLOOM;
    assert_int_equal(canvas_develop()[64 * 128 + 72].b, 0);
}

TEST(the_brightest_pixel_leaves_no_blotch) {
    canvas_reset(128, 72);
    canvas_fill(radiance_at(15));
    const int plain = canvas_develop()[0].g;
    canvas_paint(64, 36, 65, 37, MAX_RADIANCE);
    const Rgba8 *picture = canvas_develop();
    int white = 0;
    for (int i = 0; i < 128 * 72; i++) {
        assert_true(picture[i].g >= plain - 1);
        white += picture[i].g >= 250;
    }
    assert_in_range(white, 1, 9);
}

TEST(a_transparent_picture_meters_what_is_there_and_has_straight_alpha) {
    canvas_reset(3, 1);
    canvas.settings.transparent = true;
    const float grey = radiance_at(14);
    canvas.hdr[0] = (vec4){0};
    canvas.hdr[1] = (vec4){grey / 4, grey / 4, grey / 4, 0.25f};
    canvas.hdr[2] = (vec4){grey, grey, grey, 1};
    const Rgba8 *picture = canvas_develop();
    assert_near(canvas.ev, 14, 0.01);
    assert_true(picture[0].a == 0 && picture[1].a == 64 && picture[2].a == 255);
    assert_near(picture[1].g, picture[2].g, 1);
}

TEST(any_size_gives_an_even_picture) {
    const uvec2 sizes[] = {{1, 1}, {7, 5}, {1, 67}, {301, 1}, {65, 51}};
    int first = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        canvas_reset(sizes[i].x, sizes[i].y);
        canvas.settings.smaa = GN_SMAA_HIGH;
        canvas_fill(2 * SUNLIT_WHITE);
        const Rgba8 *picture = canvas_develop();
        first = i == 0 ? picture[0].g : first;
        for (uint32_t p = 0; p < sizes[i].x * sizes[i].y; p++)
            assert_near(picture[p].g, first, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_evenly_lit_frame_meters_its_log_average),
        cmocka_unit_test(neither_black_nor_a_glint_drags_the_meter),
        cmocka_unit_test(the_limits_bind_the_meter_but_not_a_fixed_exposure),
        cmocka_unit_test(a_room_fades_to_black_and_is_lit_again),
        cmocka_unit_test(the_tone_curve_is_aces_and_dither_keeps_its_mean),
        cmocka_unit_test(bloom_starts_at_sunlit_white_and_fades_evenly),
        cmocka_unit_test(the_brightest_pixel_leaves_no_blotch),
        cmocka_unit_test(a_transparent_picture_meters_what_is_there_and_has_straight_alpha),
        cmocka_unit_test(any_size_gives_an_even_picture),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

// SMAA against supersampled pictures of the same shapes.
#include "post/canvas.h"

enum { SIDE = 128, PIXELS = SIDE * SIDE, DARK = 20, LIGHT = 235, SUPERSAMPLES = 8 };

// A light square on a dark ground, a little off the picture's centre.
typedef struct Square {
    double degrees, half_side;
} Square;

static Rgba8 *draw_square(Square square, int samples) {
    const double c = cos(square.degrees * RADIANS_PER_DEGREE), s = sin(square.degrees * RADIANS_PER_DEGREE);
    Rgba8 *picture = keep_array(Rgba8, PIXELS);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            int inside = 0;
            for (int j = 0; j < samples; j++)
                for (int i = 0; i < samples; i++) {
                    const double x = column + (i + 0.5) / samples - 63.8,
                                 y = row + (j + 0.5) / samples - 64.13;
                    inside += MAX(fabs(c * x + s * y), fabs(c * y - s * x)) < square.half_side;
                }
            const uint8_t grey = lround(DARK + (LIGHT - DARK) * (double)inside / (samples * samples));
            picture[row * SIDE + column] = (Rgba8){grey, grey, grey, 255};
        }
    return picture;
}

static double total_error(const Rgba8 *picture, const Rgba8 *truth) {
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += fabs((double)picture[i].g - truth[i].g);
    return sum;
}

static const Rgba8 *smooth(const Rgba8 *picture, gn_smaa preset) {
    canvas_reset(SIDE, SIDE);
    canvas.settings.smaa = preset;
    return canvas_smooth(picture);
}

// The share of the aliased picture's error that SMAA leaves.
static double error_left(double degrees, gn_smaa preset) {
    const Square square = {degrees, 42};
    const Rgba8 *aliased = draw_square(square, 1), *truth = draw_square(square, SUPERSAMPLES);
    const double share = total_error(smooth(aliased, preset), truth) / total_error(aliased, truth);
    print_message("preset %d at %g degrees leaves %.2f of the error\n", preset, degrees, share);
    return share;
}

TEST(slanted_edges_lose_at_least_half_their_error) {
    const double angles[] = {3, 7, 13, 20, 29, 33, 37, 41, 43, 48, 55, 70, 85};
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        assert_true(error_left(angles[i], GN_SMAA_HIGH) <= 0.5);
    for (gn_smaa preset = GN_SMAA_LOW; preset <= GN_SMAA_ULTRA; preset++)
        assert_true(error_left(11, preset) <= 0.5);
}

TEST(higher_presets_follow_longer_edges_and_diagonals) {
    assert_true(error_left(2, GN_SMAA_HIGH) < 0.7 * error_left(2, GN_SMAA_LOW));
    assert_true(error_left(42, GN_SMAA_HIGH) < 0.7 * error_left(42, GN_SMAA_MEDIUM));
}

TEST(corners_stay_sharp) {
    const Rgba8 *upright = draw_square((Square){0, 10}, 1);
    const double rounded = total_error(smooth(upright, GN_SMAA_MEDIUM), upright);
    assert_near(total_error(smooth(upright, GN_SMAA_HIGH), upright) / rounded, 0.25, 0.02);
}

TEST(faint_edges_are_left_to_the_ultra_preset) {
    Rgba8 *faint = draw_square((Square){10, 42}, 1);
    for (int i = 0; i < PIXELS; i++)
        faint[i] = (Rgba8){100, faint[i].g == LIGHT ? 120 : 100, 100, 255};
    assert_memory_equal(smooth(faint, GN_SMAA_HIGH), faint, PIXELS * sizeof *faint);
    assert_true(total_error(smooth(faint, GN_SMAA_ULTRA), faint) > 100);
}

TEST(a_silhouette_fades_in_alpha_and_keeps_its_colour) {
    Rgba8 *cutout = draw_square((Square){10, 42}, 1);
    for (int i = 0; i < PIXELS; i++)
        cutout[i] = cutout[i].g == LIGHT ? (Rgba8){200, 100, 50, 255} : (Rgba8){0};
    const Rgba8 *picture = smooth(cutout, GN_SMAA_HIGH);
    int partial = 0;
    for (int i = 0; i < PIXELS; i++) {
        partial += picture[i].a > 0 && picture[i].a < 255;
        assert_true(picture[i].a == 0 || (picture[i].r == 200 && picture[i].g == 100 && picture[i].b == 50));
    }
    assert_true(partial > 200);
}

TEST(a_picture_that_is_all_edges_is_smoothed_everywhere) {
    Rgba8 *checks = keep_array(Rgba8, PIXELS);
    for (int i = 0; i < PIXELS; i++)
        checks[i] = (Rgba8){0, (i + i / SIDE) % 2 ? LIGHT : DARK, 0, 255};
    const Rgba8 *picture = smooth(checks, GN_SMAA_ULTRA);
    for (int i = 0; i < PIXELS; i++)
        assert_in_range(picture[i].g, DARK, LIGHT);
    const int middle = PIXELS / 2 + SIDE / 2;
    assert_int_not_equal(picture[middle].g, checks[middle].g);
    for (int step = -30; step <= 30; step++)
        assert_int_equal(picture[middle + step * (SIDE + 1)].g, picture[middle].g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slanted_edges_lose_at_least_half_their_error),
        cmocka_unit_test(higher_presets_follow_longer_edges_and_diagonals),
        cmocka_unit_test(corners_stay_sharp),
        cmocka_unit_test(faint_edges_are_left_to_the_ultra_preset),
        cmocka_unit_test(a_silhouette_fades_in_alpha_and_keeps_its_colour),
        cmocka_unit_test(a_picture_that_is_all_edges_is_smoothed_everywhere),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

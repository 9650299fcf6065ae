// Ambient occlusion against rays cast over the hemisphere.
#include "stage/oracle.h"

static void begin(void) {
    stage_reset();
    stage.frame.off &= ~GN_FEATURE_GTAO;
}

// The cosine-weighted share of rays from a point that run `reach` studs without a hit.
static double cast_ao(const Oracle *oracle, const RayHit *hit, double reach) {
    enum { RAYS = 128 };
    const Vec3 u = vec3_normalize(vec3_cross(hit->normal, V(0.3, 0.5, 0.8))), v = vec3_cross(hit->normal, u);
    int open = 0;
    for (int i = 0; i < RAYS; i++) {
        const double radius = sqrt((i + 0.5) / RAYS), angle = i * M_PI * (3 - sqrt(5));
        const Vec3 along = vec3_add(vec3_scale(u, radius * cos(angle)), vec3_scale(v, radius * sin(angle)));
        const Vec3 direction = vec3_add(along, vec3_scale(hit->normal, sqrt(1 - radius * radius)));
        open += !oracle_blocked(oracle, hit, direction, reach, hit->prop->desc.id);
    }
    return (double)open / RAYS;
}

// It sees `ortho_height` studs, unless that is 0.
static void check_crease(double scale, Vec3 eye, float ortho_height) {
    begin();
    stage.frame.camera.ortho_height = ortho_height;
    stage.frame.width = 480, stage.frame.height = 360;
    stage.frame.camera.near_z *= scale;
    add_block(V(0, -scale, 0), vec3_scale(V(200, 2, 200), scale));
    add_block(V(0, 0, -scale), vec3_scale(V(200, 200, 2), scale));
    look(vec3_scale(eye, scale), V(0, 0, 0));
    const float *ao = draw(GN_OUTPUT_AO);

    // The search spans a tenth of the picture's height, and occluders fade out round four fifths of that.
    const double reach_pixels = 0.08 * stage.frame.height;
    Oracle *oracle = oracle_create(false);
    double sum = 0, darkest = 1;
    int count = 0;
    for (int y = 120; y < 240; y++)
        for (int x = 200; x < 280; x += 13) {
            const RayHit hit = oracle_look(oracle, x + 0.5, y + 0.5);
            const double cast = cast_ao(oracle, &hit, reach_pixels * pixel_height(hit.depth)),
                         drawn = ao[y * 480 + x];
            assert_near(drawn, cast, 0.2);
            darkest = MIN(darkest, drawn);
            if (cast < 1)
                sum += fabs(drawn - cast), count++;
        }
    oracle_destroy(oracle);
    print_message("scale %g: mean error %.3f in the crease, darkest %.2f\n", scale, sum / count, darkest);
    assert_true(sum / count < 0.05);
    assert_near(darkest, 0.55, 0.1);
}

TEST(a_right_angled_crease_matches_a_ray_cast_at_any_scale) {
    check_crease(1, V(0, 10, 10), 0);
    check_crease(0.03, V(6, 7, 10), 0);
    check_crease(40, V(-5, 12, 8), 0);
    check_crease(1, V(12, 30, 25), 20);
}

TEST(sky_open_ground_and_a_pole_against_the_sky_are_unoccluded) {
    const uint32_t sizes[][2] = {{320, 180}, {127, 71}, {7, 5}, {1, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        begin();
        stage.frame.width = sizes[i][0], stage.frame.height = sizes[i][1];
        add_ground(4000);
        look(V(0, 3, 10), V(1, 3.5, 0));
        const float *ao = draw(GN_OUTPUT_AO);
        for (size_t p = 0; p < stage_pixels(); p++)
            assert_near(ao[p], 1, 0);

        add_block(V(0, 10, 0), V(0.3, 20, 0.3));
        ao = draw(GN_OUTPUT_AO);
        for (size_t p = 0; p < stage_pixels() / 2; p++)
            assert_near(ao[p], 1, 0);
    }
}

TEST(what_is_far_behind_a_block_gets_no_rim) {
    begin();
    add_block(V(0, 0, -10), V(3, 3, 1));
    add_block(V(0, 0, -14), V(100, 100, 1));
    const float *ao = draw(GN_OUTPUT_AO);
    for (size_t p = 0; p < stage_pixels(); p++)
        assert_near(ao[p], 1, 0);
}

TEST(a_sunken_block_is_shaded_and_the_tops_round_it_are_not) {
    begin();
    const Prop *sunken = add_block(V(0, -1, 0), V(4, 2, 4));
    for (int side = -1; side <= 1; side += 2) {
        add_block(V(6 * side, 0, 0), V(8, 2, 20));
        add_block(V(0, 0, 6 * side), V(4, 2, 8));
    }
    look(V(2, 12, 5), V(0, 0, 0));
    const float *ao = draw(GN_OUTPUT_AO), *normal = stage_read(GN_OUTPUT_NORMAL);
    const uint32_t *ids = stage_read(GN_OUTPUT_ID);
    double darkest = 1;
    int dimmed = 0;
    for (size_t p = 0; p < stage_pixels(); p++) {
        if (ids[p] == sunken->desc.id)
            darkest = MIN(darkest, ao[p]);
        else if (normal[3 * p + 1] > 0.9)
            dimmed += ao[p] < 0.95;
    }
    assert_in_range(dimmed, 0,
                    8); // of about 160 round the rim; those on its very edge may borrow from the wall
    assert_true(darkest < 0.7);
}

// The darkest pixel of each row, along the edge of a panel that lies on a wall or is sunk into it.
TEST(thin_edges_are_shaded_evenly) {
    const double widths[] = {0.3, 0.5, 0.7, 1.1, 1.5, 2, 2.5, 3.3, 5};
    for (size_t i = 0; i < 2 * COUNT_OF(widths); i++) {
        const double pixels = widths[i / 2], thickness = pixels / 10 / M_SQRT1_2, buried = i % 2;
        begin();
        stage.frame.msaa = 4;
        stage.frame.camera.ortho_height = 18; // ten pixels to a stud
        add_block(V(0, 0, -1), V(100, 100, 2));
        add_part(GN_SHAPE_BLOCK, V(-20, -2, (thickness - buried) / 2), V(40, 60, thickness + buried),
                 turn(V(0, 0, 1), 7));
        look(V(30, 0, 30), V(0, 0, 0));
        const float *ao = draw(GN_OUTPUT_AO);
        double low = 1, high = 0;
        for (int y = 30; y < 150; y++) {
            double darkest = 1;
            for (int x = 120; x < 200; x++)
                darkest = MIN(darkest, ao[320 * y + x]);
            low = MIN(low, darkest), high = MAX(high, darkest);
        }
        assert_near(low, high, 0.2); // a dash is 0.5 deep
        assert_true(pixels < 3 || high < 0.75);
    }
}

TEST(a_floating_ball_leaves_no_smudge) {
    begin();
    stage.frame.width = 640, stage.frame.height = 360;
    const Prop *ceiling = add_block(V(0, 4, 0), V(60, 1, 60));
    add_part(GN_SHAPE_SPHERE, V(-2, 1.8, -13), V(0.9, 0.9, 0.9), QUAT_IDENTITY);
    const float *ao = draw(GN_OUTPUT_AO);
    const uint32_t *ids = stage_read(GN_OUTPUT_ID);
    size_t judged = 0;
    for (size_t p = 0; p < stage_pixels(); p++) {
        judged += ids[p] == ceiling->desc.id;
        assert_near(ao[p], 1, ids[p] == ceiling->desc.id ? 0.02 : 0.1);
    }
    assert_true(judged > stage_pixels() / 4);
}

TEST(occlusion_scales_ambient_light_only) {
    begin();
    add_ground(100);
    add_block(V(0, 2, 0), V(4, 4, 4));
    look(V(6, 5, 8), V(0, 0, 0));
    for (int ambient = 0; ambient < 2; ambient++) {
        stage.frame.lighting.ambient.source = ambient ? GN_AMBIENT_SKY : GN_AMBIENT_NONE;
        stage.frame.lighting.sun.intensity = !ambient;
        stage.frame.off = GN_FEATURE_GTAO;
        const float *open = draw(GN_OUTPUT_HDR);
        stage.frame.off = 0;
        const float *occluded = draw(GN_OUTPUT_HDR), *ao = stage_read(GN_OUTPUT_AO);
        for (size_t p = 0; p < stage_pixels(); p++)
            assert_near(occluded[3 * p], open[3 * p] * (ambient ? ao[p] : 1), 0.03 * open[3 * p]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_angled_crease_matches_a_ray_cast_at_any_scale),
        cmocka_unit_test(sky_open_ground_and_a_pole_against_the_sky_are_unoccluded),
        cmocka_unit_test(what_is_far_behind_a_block_gets_no_rim),
        cmocka_unit_test(a_sunken_block_is_shaded_and_the_tops_round_it_are_not),
        cmocka_unit_test(thin_edges_are_shaded_evenly),
        cmocka_unit_test(a_floating_ball_leaves_no_smudge),
        cmocka_unit_test(occlusion_scales_ambient_light_only),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

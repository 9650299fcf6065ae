// Choices that must not change the picture: culling, clusters, the two shading paths, history, place and
// order.
#include "stage/meshes.h"
#include "stage/verdict.h"

// Where two surfaces cross, a sample may tie in depth.
static const double TIES = 0.0001;

// Parts, meshes, a cutout, lamps and a spot, with every effect on.
static void build_fair(void) {
    stage_reset();
    stage.frame.off = 0;
    stage.frame.msaa = 4;
    stage.frame.lighting.sky.mode = GN_SKY_ATMOSPHERE;
    add_ground(400);
    add_clutter(60, 70);
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 32, 16, true);
    add_copy(add_mesh(&torus, V(5, 6, 20), V(9, 9, 9), turn(V(1, 0, 0), 60)), V(-20, 6, -10));
    add_fence(V(-8, 4, 25), V(10, 8, 1));
    for (int i = 0; i < 40; i++) {
        const Vec3 position = random_vector(V(-40, 2, -40), V(40, 12, 40));
        gn_light *light = i % 2 ? add_lamp(position, 20, 16)
                                : add_spot(position, V(0, -20, 0), 40, 30, random_between(0.1, 1.5));
        light->casts_shadow = i < 2;
    }
    look(V(10, 16, 45), V(0, 2, 0));
}

static void add_glass(void) {
    for (int i = 0; i < 6; i++) {
        const Vec3 position = random_vector(V(-8, 4, 15), V(14, 12, 30));
        Prop *pane = add_part(i % 5, position, V(9, 9, 2), random_rotation());
        pane->desc.opacity = random_between(0.2, 0.9);
        vec3_to_floats(random_vector(V(0, 0, 0), V(1, 1, 1)), pane->desc.color);
    }
}

TEST(culling_changes_nothing_through_a_slit_while_the_camera_moves_and_cuts) {
    enum { FRAMES = 5 };
    stage_reset();
    stage.frame.width = 1279, stage.frame.height = 719;
    stage.frame.lighting.shadows.enabled = false;
    add_clutter(400, 60);
    const double slit = 2 * tan(stage.frame.camera.fov_y / 2.0) / 719 * 10; // one pixel, ten studs away
    add_block(V(-50 - slit / 2, 0, 40), V(100, 100, 0.001));
    add_block(V(50 + slit / 2, 0, 40), V(100, 100, 0.001));
    const Vec3 eyes[FRAMES] = {{0, 4, 50}, {0.7, 4, 50}, {1.9, 5, 50}, {-40, 20, -45}, {-2.3, 3, 50}};

    const uint32_t *expected[FRAMES];
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++)
        for (int i = 0; i < 2 * FRAMES; i++) {
            stage.frame.visibility = path;
            stage.frame.off = (stage.frame.off & ~GN_FEATURE_CULLING) | (i < FRAMES ? GN_FEATURE_CULLING : 0);
            look(eyes[i % FRAMES], V(0.3, 4, 0));
            const uint32_t *ids = draw(GN_OUTPUT_ID);
            if (i < FRAMES)
                expected[i] = ids;
            size_t behind = 0, different = 0;
            for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
                behind += ids[pixel] >= 1 && ids[pixel] <= 400;
                different += ids[pixel] != expected[i % FRAMES][pixel];
            }
            assert_true(behind > 20);
            assert_in_range(different, 0, behind / 10000);
        }
}

TEST(culling_changes_nothing_as_things_move_and_vanish) {
    enum { FRAMES = 4 };
    const uint8_t *expected[FRAMES];
    for (int round = 0; round < 3; round++) {
        build_fair();
        Prop *wall = add_block(V(6, 10, 32), V(30, 20, 1));
        stage.frame.off = round == 0 ? GN_FEATURE_CULLING : 0;
        stage.frame.visibility = round == 2 ? GN_PATH_COMPUTE : GN_PATH_RASTER;
        for (int i = 0; i < FRAMES; i++) {
            prop_move(wall, V(-7, 0, 0));
            wall->removed = i == FRAMES - 1;
            const uint8_t *color = draw(GN_OUTPUT_COLOR);
            if (round == 0)
                expected[i] = color;
            // The two visibility paths may round an outline differently.
            check_same_color(expected[i], color, round == 2 ? 1 : 0, round == 2 ? 0.01 : TIES, "culling");
        }
    }
}

TEST(clusters_change_nothing) {
    build_fair();
    add_glass();
    set_sun(0, -20);
    stage.frame.exposure_ev = 13;
    stage.frame.width = 331, stage.frame.height = 173; // tiles overhang the picture
    for (int view = 0; view < 2; view++) {
        stage.frame.off = 0;
        const uint8_t *clustered = draw(GN_OUTPUT_COLOR);
        stage.frame.off = GN_FEATURE_CLUSTERS;
        check_same_color(clustered, draw(GN_OUTPUT_COLOR), 0, 0, "clusters");
        look(V(1, 9, 2), V(-30, 3, -30)); // among the lights
    }
}

TEST(raster_and_compute_shading_agree) {
    build_fair();
    add_glass();
    stage.frame.smaa = GN_SMAA_OFF;
    for (stage.frame.msaa = 1; stage.frame.msaa <= 4; stage.frame.msaa *= 4) {
        stage.frame.shading = GN_PATH_RASTER;
        const uint8_t *raster = draw(GN_OUTPUT_COLOR);
        assert_int_equal(gn_get_stats(stage.renderer).shading, GN_PATH_RASTER);
        stage.frame.shading = GN_PATH_COMPUTE;
        check_same_color(raster, draw(GN_OUTPUT_COLOR), 1, 0, format_text("shading, %ux", stage.frame.msaa));
        assert_int_equal(gn_get_stats(stage.renderer).shading, GN_PATH_COMPUTE);
    }
}

TEST(a_frame_does_not_depend_on_the_ones_before) {
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        const uint8_t *pictures[2];
        for (int i = 0; i < 2; i++) {
            build_fair(); // in other slots, the second time
            stage.frame.visibility = path;
            stage.frame.exposure = GN_EXPOSURE_INSTANT;
            stage.frame.smaa = GN_SMAA_HIGH;
            pictures[i] = draw(GN_OUTPUT_COLOR);
            check_same_color(pictures[i], draw(GN_OUTPUT_COLOR), 0, 0, "drawn twice");
            stage.frame.width = 77;
            look(V(-30, 5, 0), V(0, 0, 0));
            set_sun(10, 5);
            stage_draw();
        }
        stage.frame.width = 320;
        check_same_color(pictures[0], pictures[1], 0, TIES, "built twice");
    }
}

TEST(a_scene_moved_by_100000_studs_looks_the_same) {
    build_fair();
    add_glass();
    const uint8_t *near = draw(GN_OUTPUT_COLOR);
    const Vec3 offset = V(100000, 0, -100000);
    array_each (prop, &stage.props)
        prop_move(*prop, offset);
    array_each (light, &stage.lights)
        (*light)->position[0] += offset.x, (*light)->position[2] += offset.z;
    look(vec3_add(V(10, 16, 45), offset), vec3_add(V(0, 2, 0), offset));
    check_same_color(near, draw(GN_OUTPUT_COLOR), 1, 0.001, "far from the origin");
}

TEST(transparency_does_not_depend_on_order) {
    build_fair();
    const uint8_t *without = draw(GN_OUTPUT_COLOR);
    const size_t first = stage.props.count;
    add_glass();
    const uint8_t *forward = draw(GN_OUTPUT_COLOR);
    assert_memory_not_equal(without, forward, 4 * stage_pixels());

    for (Prop **a = &stage.props.items[first], **b = &stage.props.items[stage.props.count - 1]; a < b;
         a++, b--) {
        const gn_instance_desc held = (*a)->desc;
        (*a)->desc = (*b)->desc;
        (*b)->desc = held;
    }
    check_same_color(forward, draw(GN_OUTPUT_COLOR), 1, 0, "order of glass");
}

TEST(the_automatic_paths_are_compute_on_every_device) {
    build_fair();
    const uint8_t *automatic = draw(GN_OUTPUT_COLOR);
    stage.frame.shading = stage.frame.visibility = GN_PATH_COMPUTE;
    check_same_color(automatic, draw(GN_OUTPUT_COLOR), 0, 0, "automatic paths");
}

TEST(culling_and_clusters_change_nothing_through_any_camera) {
    for (int lens = 0; lens < LENS_COUNT; lens++) {
        build_fair();
        add_glass();
        set_lens(lens, 50);
        const uint8_t *picture = draw(GN_OUTPUT_COLOR);
        stage.frame.off = GN_FEATURE_CULLING | GN_FEATURE_CLUSTERS;
        check_same_color(picture, draw(GN_OUTPUT_COLOR), 0, TIES, format_text("lens %d", lens));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_changes_nothing_through_a_slit_while_the_camera_moves_and_cuts),
        cmocka_unit_test(culling_changes_nothing_as_things_move_and_vanish),
        cmocka_unit_test(clusters_change_nothing),
        cmocka_unit_test(raster_and_compute_shading_agree),
        cmocka_unit_test(a_frame_does_not_depend_on_the_ones_before),
        cmocka_unit_test(a_scene_moved_by_100000_studs_looks_the_same),
        cmocka_unit_test(transparency_does_not_depend_on_order),
        cmocka_unit_test(the_automatic_paths_are_compute_on_every_device),
        cmocka_unit_test(culling_and_clusters_change_nothing_through_any_camera),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

// Razor's promise on parts: a visible point is shadowed exactly when a ray from it to the sun hits a caster.
#include "render/renderer.h"
#include "stage/verdict.h"

static Vec3 to_sun(void) {
    return sun_direction(stage.frame.lighting.sun.azimuth, stage.frame.lighting.sun.elevation);
}

static void build_yard(uint64_t seed) {
    stage_reset();
    stage.random = seed;
    add_ground(300);
    add_clutter(40, 60);
    const Vec3 eye = sun_direction(random_between(0, 360), random_between(15, 50));
    look(vec3_scale(eye, random_between(35, 55)), V(0, 0, 0));
    set_sun(random_between(0, 360), 35);
}

TEST(random_scenes_under_every_height_of_sun) {
    const double elevations[] = {0.2, 2, 11, 40, 75, 90};
    for (size_t i = 0; i < COUNT_OF(elevations); i++) {
        build_yard(100 + i);
        stage.frame.lighting.sun.elevation = elevations[i];
        check_promise(format_text("random scene at %g degrees", elevations[i]));
    }
}

TEST(a_camera_a_fifth_of_a_stud_from_the_edge) {
    stage_reset();
    add_ground(300);
    set_sun(63, 31);
    const Vec3 corner = vec3_scale(to_sun(), 40);
    add_block(vec3_add(corner, V(2, 2, 2)), V(4, 4, 4));
    look(V(0.03, 0.17, 0.1), V(0, 0, 0));
    check_promise("close to the shadow of a corner");

    stage.props.items[1]->removed = true;
    add_part(GN_SHAPE_SPHERE, vec3_add(corner, vec3_scale(vec3_normalize(vec3_cross(to_sun(), UP)), 3)),
             V(6, 6, 6), QUAT_IDENTITY);
    check_promise("close to the shadow of a sphere");
}

TEST(casters_off_screen_and_2000_studs_away) {
    stage_reset();
    add_ground(300);
    set_sun(170, 25); // behind the camera
    add_clutter(20, 50);
    for (size_t i = 1; i < stage.props.count; i++)
        prop_move(stage.props.items[i], vec3_scale(to_sun(), i % 2 ? 2000 : 80));
    look(V(0, 25, 30), V(0, 0, 0));
    check_promise("far casters");
}

TEST(a_hidden_caster_still_casts) {
    stage_reset();
    add_ground(300);
    add_block(V(0, 10, 10), V(14, 20, 1))->desc.casts_shadow = false;
    add_part(GN_SHAPE_WEDGE, V(0, 6, 0), V(8, 8, 8), turn(UP, 20));
    set_sun(280, 20);
    look(V(0, 14, 30), V(0, 4, 0));
    check_promise("hidden caster");
}

TEST(touching_and_overlapping_blocks_let_no_light_through) {
    const double elevations[] = {0.2, 5, 45, 89.5};
    for (size_t i = 0; i < COUNT_OF(elevations); i++) {
        stage_reset();
        add_ground(200);
        for (int layer = 0; layer < 2; layer++) { // one row stands on the slab and one roofs it
            const double y = 2 + 4 * layer, depth = 2 + 8 * layer;
            add_block(V(-4, y, 0), V(4, 4, depth));
            add_block(V(0, y, 0), V(4, 4, depth));
            add_block(V(3.5, y, 0), V(4, 4, depth));
        }
        set_sun(0, elevations[i]); // along the joints
        stage.frame.width = 321;   // so that a column of centres lies in one
        look(V(-2, 10, 18), V(-2, 1, 0));
        check_promise(format_text("joints at %g degrees", elevations[i]));
    }
}

TEST(coplanar_faces_never_shadow_each_other) {
    const Quat tilts[] = {QUAT_IDENTITY, turn(V(1, 0.3, 0.5), 6)};
    for (size_t i = 0; i < COUNT_OF(tilts); i++) {
        stage_reset();
        for (int tile = 0; tile < 60; tile++) {
            const Vec3 size = random_vector(V(6, 1, 6), V(20, 1, 20));
            const Vec3 position = quat_rotate(tilts[i], random_vector(V(-20, 0, -20), V(20, 0, 20)));
            add_part(tile % 3 ? GN_SHAPE_BLOCK : GN_SHAPE_CYLINDER, position, size,
                     quat_mul(tilts[i], turn(UP, random_between(0, 90))));
        }
        add_block(V(0, 3, 0), V(3, 6, 3));
        set_sun(120, i ? 9 : 1);
        look(V(5, 22, 30), V(0, 0, 0));
        check_promise(format_text("coplanar tiles %zu", i));
    }
}

TEST(parts_a_hundredth_of_a_stud_thick) {
    stage_reset();
    add_ground(100);
    for (int i = 0; i < 25; i++) {
        const Vec3 position = random_vector(V(-3, 0, -3), V(3, 1.5, 3));
        add_part(i % 5, position, V(1.5, 0.01, 1), random_rotation());
    }
    add_block(V(0, 0.005, 2.5), V(2, 0.01, 1)); // a sheet lying on the ground
    set_sun(250, 12);
    look(V(1, 3, 5), V(0, 0, 0));
    check_promise("thin parts");
}

TEST(a_small_model_keeps_its_contact_shadows) {
    build_yard(7);
    const Affine shrink = affine_from_parts(V(0, 0, 0), QUAT_IDENTITY, V(0.002, 0.002, 0.002));
    array_each (prop, &stage.props) {
        const Affine map = prop_map(*prop);
        prop_set_map(*prop, affine_mul(&shrink, &map));
    }
    look(V(0.05, 0.04, 0.06), V(0, 0, 0));
    stage.frame.camera.near_z = 0.001f;
    check_promise("small model");
}

TEST(a_long_wall_has_one_edge_across_all_cascades) {
    stage_reset();
    add_ground(100000);
    add_block(V(3, 4, -240), V(1, 8, 480));
    set_sun(80, 50);
    look(V(-3, 3, 1), V(-2, 0, -30));
    check_promise("long wall");
}

TEST(a_shadowed_post_before_a_sunlit_slope) {
    stage_reset();
    add_part(GN_SHAPE_WEDGE, V(0, 10, -40), V(120, 20, 70), turn(UP, 180));
    add_ground(300);
    add_part(GN_SHAPE_BLOCK, V(0, 5, 0), V(1, 10, 1), turn(V(0.2, 1, 0.3), 30));
    add_block(V(0, 12, 10), V(8, 14, 1));
    set_sun(180, 35);
    look(V(0.5, 5, 7), V(0, 4, 0));
    check_promise("post");
}

TEST(mirrored_and_sheared_parts) {
    build_yard(11);
    for (size_t i = 1; i < stage.props.count; i++) {
        Affine map = prop_map(stage.props.items[i]);
        map.axes[0] = vec3_add(vec3_scale(map.axes[0], i % 2 ? -1 : 1), vec3_scale(map.axes[1], 0.5));
        prop_set_map(stage.props.items[i], map);
    }
    check_promise("mirrored and sheared");
}

TEST(receivers_end_at_the_shadow_distance) {
    build_yard(12);
    stage.frame.lighting.shadows.distance = vec3_length(vec3_from_doubles(stage.frame.camera.position));
    check_promise("short distance");
    stage.frame.lighting.shadows.enabled = false;
    check_promise_once("shadows off");
}

TEST(only_casting_parts_that_are_over_half_opaque_cast) {
    build_yard(13);
    for (size_t i = 1; i + 2 < stage.props.count; i += 4) {
        stage.props.items[i]->desc.casts_shadow = false;
        stage.props.items[i + 1]->desc.opacity = (float[]){0.98f, 0.51f, 0.5f, 0.1f}[i / 4 % 4];
        stage.props.items[i + 2]->desc.opacity = 0;
    }
    check_promise("some cast");
}

// The wires' shadows are a third of a pixel wide, and run almost along the picture's rows and columns.
TEST(each_sample_is_tested_on_an_edge_and_under_a_wire) {
    stage_reset();
    add_ground(100);
    add_part(GN_SHAPE_BLOCK, V(-9, 30, 0), V(9, 1, 9), turn(UP, 20));
    for (int i = 0; i < 8; i++)
        add_part(GN_SHAPE_BLOCK, V(4 + i, 30, i - 4), V(20, 0.05, 0.05), turn(UP, 45 * i + 0.7));
    set_sun(0, 90);
    look(V(0, 20, 0.01), V(0, 0, 0));
    check_promise("wires");
    stage.frame.msaa = 4;
    const float *sun = draw(GN_OUTPUT_SUN), *hdr = stage_read(GN_OUTPUT_HDR);
    size_t partial = 0;
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++)
        if (sun[pixel] > 0 && sun[pixel] < 1 && sun[pixel - 3] == 1) {
            assert_true(hdr[3 * pixel] < 0.92 * hdr[3 * (pixel - 3)]);
            partial++;
        }
    assert_true(partial > 400);
}

TEST(the_first_frame_after_a_cut_or_a_change_is_right) {
    build_yard(14);
    for (int cut = 0; cut < 8; cut++) {
        stage.frame.off ^= cut % 4 ? 0 : GN_FEATURE_RAZOR_PARTS;
        stage.frame.visibility = cut / 2 % 2 ? GN_PATH_COMPUTE : GN_PATH_RASTER;
        look(random_vector(V(-40, 13, -40), V(40, 30, 40)), V(0, 0, 0));
        set_sun(random_between(0, 360), 30);
        prop_move(stage.props.items[1 + cut], V(3, 2, 1));
        stage.props.items[20 + cut]->removed = true;
        add_clutter(2, 60);
        check_promise_once(format_text("cut %d", cut));
    }
}

TEST(odd_sizes) {
    const uint32_t sizes[][2] = {{1, 1}, {7, 5}, {257, 3}, {2, 131}, {333, 187}, {1, 1}};
    build_yard(15);
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        stage.frame.width = sizes[i / 2][0], stage.frame.height = sizes[i / 2][1];
        stage.frame.camera.fov_y = MIN(1, 2.0 * stage.frame.height / stage.frame.width);
        stage.frame.msaa = i % 2 ? 4 : 1;
        stage.frame.visibility = i % 4 < 2 ? GN_PATH_RASTER : GN_PATH_COMPUTE;
        stage.frame.off ^= i % 3 ? 0 : GN_FEATURE_RAZOR_PARTS;
        check_promise_once(format_text("%u by %u", stage.frame.width, stage.frame.height));
    }
}

// Lavapipe ends a shader's loops silently after 65,535 rounds.
enum { LONG_LIST = 70000 };

TEST(more_receivers_than_a_loop_can_walk_under_one_texel) {
    stage_reset();
    stage.frame.width = 400, stage.frame.height = 225;
    // The wall fills most of the picture, but the sun sees it edge on; the ground stretches the cascade.
    add_ground(1000);
    add_block(V(0, 0.5, -0.5), V(1.4, 1, 1));
    add_part(GN_SHAPE_BLOCK, V(0.3, 3, 0), V(0.4, 0.4, 0.4), turn(UP, 30));
    set_sun(180, 89.99);
    look(V(0, 0.5, 0.5), V(0, 0.5, 0));
    check_promise("crowded texel");
}

TEST(more_casters_than_a_loop_can_walk_over_one_cell) {
    stage_reset();
    stage.frame.width = 48, stage.frame.height = 27;
    add_ground(100);
    set_sun(0, 90);
    // A stack of needles shades next to nothing. The blocks that matter come first, midway and last.
    for (int i = 0; i <= LONG_LIST; i++)
        if (i % (LONG_LIST / 2) == 0)
            add_block(V(4.0 * i / LONG_LIST - 2, 20 + 0.01 * i, 0), V(1.3, 1, 2.1));
        else
            add_part(GN_SHAPE_BLOCK, V(0, 20 + 0.01 * i, 0), V(6, 0.005, 0.001), turn(UP, 7));
    look(V(0, 12, 3), V(0, 0, 0));
    check_promise_once("crowded cell, parts");
    stage.frame.off |= GN_FEATURE_RAZOR_PARTS;
    check_promise_once("crowded cell, triangles");
}

TEST(full_buffers_are_slow_but_never_wrong) {
    build_yard(16);
    stage.frame.width = 160, stage.frame.height = 90;
    renderer_limit_buffers(stage.renderer, 16);
    check_promise("tiny buffers");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_under_every_height_of_sun),
        cmocka_unit_test(a_camera_a_fifth_of_a_stud_from_the_edge),
        cmocka_unit_test(casters_off_screen_and_2000_studs_away),
        cmocka_unit_test(a_hidden_caster_still_casts),
        cmocka_unit_test(touching_and_overlapping_blocks_let_no_light_through),
        cmocka_unit_test(coplanar_faces_never_shadow_each_other),
        cmocka_unit_test(parts_a_hundredth_of_a_stud_thick),
        cmocka_unit_test(a_small_model_keeps_its_contact_shadows),
        cmocka_unit_test(a_long_wall_has_one_edge_across_all_cascades),
        cmocka_unit_test(a_shadowed_post_before_a_sunlit_slope),
        cmocka_unit_test(mirrored_and_sheared_parts),
        cmocka_unit_test(receivers_end_at_the_shadow_distance),
        cmocka_unit_test(only_casting_parts_that_are_over_half_opaque_cast),
        cmocka_unit_test(each_sample_is_tested_on_an_edge_and_under_a_wire),
        cmocka_unit_test(the_first_frame_after_a_cut_or_a_change_is_right),
        cmocka_unit_test(odd_sizes),
        cmocka_unit_test(more_receivers_than_a_loop_can_walk_under_one_texel),
        cmocka_unit_test(more_casters_than_a_loop_can_walk_over_one_cell),
        cmocka_unit_test(full_buffers_are_slow_but_never_wrong), // last, as the limit stays
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

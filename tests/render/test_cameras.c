// Orthographic and off-centre cameras: what they see, and Razor's promise through them.
#include "stage/meshes.h"
#include "stage/verdict.h"

static void build_yard(void) {
    stage_reset();
    add_ground(300);
    add_clutter(30, 60);
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 48, 20, true);
    add_copy(add_mesh(&torus, V(5, 9, 10), V(12, 12, 12), turn(V(1, 0, 0), 50)), V(-14, 12, -8));
    add_fence(V(-8, 6, 22), V(12, 12, 1));
    set_sun(250, 28);
    look(V(20, 40, 55), V(0, 2, 0));
}

static void check_camera(const char *name) {
    check_promise(name);
    const gn_frame frame = stage.frame;
    stage.frame.off |= GN_FEATURE_LOD;
    for (stage.frame.visibility = GN_PATH_RASTER; stage.frame.visibility <= GN_PATH_COMPUTE;
         stage.frame.visibility++) {
        stage_draw();
        check_surfaces(0.25, format_text("%s, surfaces %d", name, stage.frame.visibility));
    }
    stage.frame = frame;
}

TEST(surfaces_and_shadows_through_each_lens) {
    build_yard();
    for (int lens = 0; lens < LENS_COUNT; lens++) {
        set_lens(lens, 50);
        check_camera(format_text("lens %d", lens));
    }
}

// Walls lie along the rays, where nothing may divide by zero.
TEST(a_plan_and_an_elevation) {
    build_yard();
    add_block(V(20.1, 5, 0), V(6, 10, 30.3));
    add_block(V(0, 10, -40), V(70.3, 20.2, 1));
    set_lens(LENS_ORTHOGRAPHIC, 50);
    look(V(0, 30, 0), V(0, 0, 0));
    check_camera("plan");
    set_sun(200, 20);
    look(V(0, 10.05, 60), V(0, 10.05, 0));
    check_camera("elevation");
}

TEST(the_planes_of_an_orthographic_camera_cut_a_section) {
    build_yard();
    set_lens(LENS_ORTHOGRAPHIC, 50);
    look(V(0, 7, 0), V(1, 0, -2));
    stage.frame.camera.far_z = 14;
    check_camera("section");
}

TEST(a_view_axis_outside_the_picture) {
    build_yard();
    look(V(0, 30, 40), V(0, 30, 0)); // level, as an architect would keep it
    stage.frame.camera.shift[1] = 0.6f;
    check_camera("shifted lens");
}

TEST(an_orthographic_picture_does_not_depend_on_the_cameras_distance) {
    build_yard();
    stage.frame.off = GN_FEATURE_AERIAL;
    stage.frame.msaa = 4;
    add_lamp(V(0, 14, 0), 300, 40);
    add_block(V(8, 12, 20), V(10, 10, 1))->desc.opacity = 0.4f;
    set_lens(LENS_ORTHOGRAPHIC, 50);
    const uint8_t *near = draw(GN_OUTPUT_COLOR);
    look(V(80, 154, 220), V(0, 2, 0));
    check_same_color(near, draw(GN_OUTPUT_COLOR), 3, 0.005, "distance");
}

TEST(lenses_out_of_range_are_refused) {
    const gn_camera faults[] = {
        {.ortho_height = -1}, {.ortho_height = NAN}, {.shift = {0, INFINITY}}, {.pixel_aspect = -2}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        gn_frame frame = gn_default_frame();
        frame.camera.ortho_height = faults[i].ortho_height, frame.camera.shift[1] = faults[i].shift[1];
        frame.camera.pixel_aspect = faults[i].pixel_aspect;
        Error error;
        assert_false(gn_render(stage.renderer, &frame, &error));
        assert_int_equal(error.status, GN_ERROR_INPUT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_and_shadows_through_each_lens),
        cmocka_unit_test(a_plan_and_an_elevation),
        cmocka_unit_test(the_planes_of_an_orthographic_camera_cut_a_section),
        cmocka_unit_test(a_view_axis_outside_the_picture),
        cmocka_unit_test(an_orthographic_picture_does_not_depend_on_the_cameras_distance),
        cmocka_unit_test(lenses_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

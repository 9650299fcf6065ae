// What the camera sees, against a ray cast: outlines, depths and normals.
#include "stage/meshes.h"
#include "stage/verdict.h"

static void check_both_paths(double reach, const char *name) {
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.visibility = path;
        stage_draw();
        check_surfaces(reach, format_text("%s, %s", name, path == GN_PATH_RASTER ? "raster" : "compute"));
    }
}

// Round shapes are judged where they face the camera: towards an outline, a quarter pixel turns them far.
static void check_normals(const char *name) {
    const float *normals = draw(GN_OUTPUT_NORMAL);
    const uint32_t *ids = stage_read(GN_OUTPUT_ID);
    Oracle *oracle = oracle_create(false);
    Mark *marks = keep_array(Mark, stage_pixels());
    for (size_t y = 0, pixel = 0; y < stage.frame.height; y++)
        for (size_t x = 0; x < stage.frame.width; x++, pixel++) {
            const RayHit hit = oracle_look(oracle, x + 0.5, y + 0.5);
            const bool grazing = vec3_dot(hit.normal, hit.to_eye) < 0.3;
            const Vec3 error = vec3_sub(vec3_from_floats(&normals[3 * pixel]), hit.smooth_normal);
            if (hit.prop && hit.prop->desc.id == ids[pixel] && !(hit.curved && grazing) &&
                !(vec3_length(error) < (hit.curved ? 0.05 : 0.005)))
                marks[pixel] = MARK_BY_EDGE;
        }
    oracle_destroy(oracle);
    check_marks(marks, stage_read(GN_OUTPUT_SUN), 0.002, name);
}

TEST(all_five_shapes) {
    stage_reset();
    add_ground(100000);
    add_clutter(40, 50);
    look(V(10, 14, 36), V(0, 3, 0));
    check_both_paths(0.25, "shapes");
}

TEST(round_shapes_are_drawn_within_a_quarter_pixel_at_any_size) {
    const double sizes[] = {0.5, 6, 200, 5000};
    stage_reset();
    stage.frame.width = 640, stage.frame.height = 360;
    stage.frame.lighting.shadows.enabled = false;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const double size = sizes[i];
        array_each (prop, &stage.props)
            (*prop)->removed = true;
        add_part(GN_SHAPE_SPHERE, V(-size / 2 - 0.5, 0, -8), V(size, size, size), random_rotation());
        add_part(GN_SHAPE_CYLINDER, V(size / 2 + 0.5, 0, -8), V(size, 4, size), turn(V(1, 0, 0), 70));
        check_both_paths(0.25, format_text("round, %g studs", size));
    }
}

TEST(the_near_and_far_planes_cut_surfaces) {
    stage_reset();
    add_ground(1000);
    add_clutter(30, 60);
    stage.frame.camera.near_z = 16, stage.frame.camera.far_z = 50;
    look(V(0, 12, 28), V(0, 0, 0));
    check_both_paths(0.25, "clipped");
}

TEST(flattened_and_mirrored_shapes_keep_true_normals) {
    stage_reset();
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 32, 16, true);
    for (int i = 0; i < 12; i++) {
        const Vec3 position = V(9 * (i % 6) - 22, i < 6 ? 5 : -5, 0), size = V(i < 6 ? 8 : -8, 0.4, 8);
        const Quat rotation = turn(V(1, 0.2, 0.3), 55);
        if (i % 6 == 5)
            add_mesh(&torus, position, size, rotation);
        else
            add_part(i % 6, position, size, rotation);
    }
    look(V(0, 0, 24), V(0, 0, 0));
    check_normals("flattened");
    check_both_paths(0.25, "flattened");
}

static Vec3 rock_surface(double u, double v) {
    const Vec3 point = ball_surface(u, v);
    return vec3_scale(point, 0.9 + 0.06 * sin(21 * point.x) * sin(17 * point.y) + 0.02 * sin(90 * point.z));
}

TEST(levels_of_detail_stay_within_a_pixel) {
    stage_reset();
    const gn_mesh_desc rock = mesh_from_surface(rock_surface, 192, 96, true);
    const Prop *first = add_mesh(&rock, V(-8, 0, -12), V(8, 8, 8), QUAT_IDENTITY);
    for (int i = 1; i < 6; i++)
        add_copy(first, V(ldexp(2.5 * i - 4, i), 0, ldexp(-12, i)));
    stage.frame.off |= GN_FEATURE_LOD;
    const float *full = draw(GN_OUTPUT_DEPTH);
    stage.frame.off &= ~GN_FEATURE_LOD;
    check_both_paths(1, "levels of detail");
    assert_memory_not_equal(full, stage_read(GN_OUTPUT_DEPTH), stage_pixels() * sizeof *full);
}

// A mesh casts as the level that is drawn, so a convex one never shades its own sunny side.
TEST(a_coarser_level_does_not_shadow_itself) {
    stage_reset();
    const gn_mesh_desc ball = mesh_from_surface(ball_surface, 128, 64, true);
    add_mesh(&ball, V(0, 0, -30), V(14, 14, 14), QUAT_IDENTITY);
    set_sun(160, 20);
    const float *sun = draw(GN_OUTPUT_SUN), *normals = stage_read(GN_OUTPUT_NORMAL);
    size_t sunny = 0;
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++)
        if (vec3_dot(vec3_from_floats(&normals[3 * pixel]), sun_direction(160, 20)) > 0.3) {
            assert_near(sun[pixel], 1, 0);
            sunny++;
        }
    assert_true(sunny > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_five_shapes),
        cmocka_unit_test(round_shapes_are_drawn_within_a_quarter_pixel_at_any_size),
        cmocka_unit_test(the_near_and_far_planes_cut_surfaces),
        cmocka_unit_test(flattened_and_mirrored_shapes_keep_true_normals),
        cmocka_unit_test(levels_of_detail_stay_within_a_pixel),
        cmocka_unit_test(a_coarser_level_does_not_shadow_itself),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

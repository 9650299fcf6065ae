// Misuse of the public calls: each gets the error that the header states, and changes nothing.
#include "stage/meshes.h"
#include "stage/verdict.h"

static Error error;

#define assert_refused(call, expected) \
    do { \
        error = (Error){0}; \
        assert_false(call); \
        assert_int_equal(error.status, expected); \
        assert_true(error.message[0]); \
    } while (0)

// Gives one field of a copy of `good` a bad value, and passes the copy to `call` as `bad`.
#define assert_field_refused(good, field, value, call, expected) \
    do { \
        __auto_type bad = good; \
        bad.field = value; \
        assert_refused(call, expected); \
    } while (0)

static const uint8_t *picture;

static void build_and_draw(void) {
    stage_reset();
    stage.frame.width = 64, stage.frame.height = 36;
    add_ground(100);
    add_clutter(5, 20);
    add_lamp(V(0, 12, 0), 75, 40)->casts_shadow = false;
    look(V(0, 10, 20), V(0, 0, 0));
    picture = draw(GN_OUTPUT_COLOR);
}

static void check_unchanged(void) {
    assert_ok(gn_render(stage.renderer, &stage.frame, &error), error);
    check_same_color(picture, stage_read(GN_OUTPUT_COLOR), 0, 0, "after misuse");
}

TEST(nothing_can_be_read_before_a_frame) {
    uint8_t pixel[4];
    assert_refused(gn_read(stage.renderer, GN_OUTPUT_COLOR, pixel, sizeof pixel, &error), GN_ERROR_USAGE);
    assert_false(gn_read(stage.renderer, GN_OUTPUT_COLOR, pixel, sizeof pixel, NULL));
    assert_ok(gn_wait(stage.renderer, &error), error);
}

TEST(a_read_must_name_an_output_and_its_size) {
    build_and_draw();
    void *pixels = keep_zeroed(stage_pixels(), 4);
    assert_refused(gn_read(stage.renderer, GN_OUTPUT_HDR, pixels, 4 * stage_pixels(), &error),
                   GN_ERROR_USAGE);
    assert_refused(gn_read(stage.renderer, GN_OUTPUT_COUNT, pixels, 4 * stage_pixels(), &error),
                   GN_ERROR_USAGE);
    check_unchanged();
}

TEST(bad_frames) {
    build_and_draw();
#define REFUSE(field, value) \
    assert_field_refused(stage.frame, field, value, gn_render(stage.renderer, &bad, &error), GN_ERROR_INPUT)
    REFUSE(width, 16385);
    REFUSE(height, UINT32_MAX);
    REFUSE(msaa, 2);
    REFUSE(smaa, 99);
    REFUSE(exposure, 99);
    REFUSE(shading, 99);
    REFUSE(visibility, 99);
    REFUSE(debug, GN_DEBUG_COUNT);
    REFUSE(time, NAN);
    REFUSE(exposure_ev, NAN);
    REFUSE(quad_count, 1);
    REFUSE(camera.position[1], INFINITY);
    REFUSE(camera.rotation[0], NAN);
    REFUSE(camera.fov_y, 0);
    REFUSE(camera.fov_y, 4);
    REFUSE(camera.near_z, 0);
    REFUSE(camera.far_z, 0.01f);
    REFUSE(lighting.sun.elevation, NAN);
    REFUSE(lighting.sun.intensity, INFINITY);
    REFUSE(lighting.ambient.source, 99);
    REFUSE(lighting.shadows.distance, NAN);
    REFUSE(lighting.shadows.max_point_lights, 17);
    REFUSE(lighting.shadows.max_spot_lights, 65);
#undef REFUSE
    check_unchanged();
}

TEST(bad_instances) {
    build_and_draw();
    const Prop *ground = stage.props.items[0];
#define REFUSE(field, value, status) \
    assert_field_refused(ground->desc, field, value, gn_instance_create(stage.renderer, &bad, &error).id, \
                         status); \
    assert_field_refused(ground->desc, field, value, \
                         gn_instance_update(stage.renderer, ground->handle, &bad, &error), status)
    REFUSE(position[2], NAN, GN_ERROR_INPUT);
    REFUSE(axes[1][1], INFINITY, GN_ERROR_INPUT);
    REFUSE(color[0], NAN, GN_ERROR_INPUT);
    REFUSE(opacity, NAN, GN_ERROR_INPUT);
    REFUSE(shape, 99, GN_ERROR_INPUT);
    REFUSE(mesh.id, 12345, GN_ERROR_USAGE);
    REFUSE(material.id, UINT64_MAX, GN_ERROR_USAGE);
#undef REFUSE
    check_unchanged();
}

TEST(bad_textures_meshes_materials_and_lights) {
    build_and_draw();
    gn_renderer *renderer = stage.renderer;
    const gn_texture_desc texture = {1, 1, (const uint8_t[4]){0}};
    assert_field_refused(texture, width, 0, gn_texture_create(renderer, &bad, &error).id, GN_ERROR_INPUT);
    assert_field_refused(texture, height, 16385, gn_texture_create(renderer, &bad, &error).id,
                         GN_ERROR_INPUT);
    assert_field_refused(texture, rgba, NULL, gn_texture_create(renderer, &bad, &error).id, GN_ERROR_INPUT);

    const gn_mesh_desc mesh = mesh_from_surface(sheet_surface, 1, 1, false);
    const float not_finite[12] = {[7] = NAN};
    assert_field_refused(mesh, vertex_count, 3, gn_mesh_create(renderer, &bad, &error).id, GN_ERROR_INPUT);
    assert_field_refused(mesh, positions, not_finite, gn_mesh_create(renderer, &bad, &error).id,
                         GN_ERROR_INPUT);
    assert_field_refused(mesh, positions, NULL, gn_mesh_create(renderer, &bad, &error).id, GN_ERROR_INPUT);

    const gn_material_desc material = gn_default_material();
    assert_field_refused(material, roughness, NAN, gn_material_create(renderer, &bad, &error).id,
                         GN_ERROR_INPUT);
    assert_field_refused(material, pipeline, 99, gn_material_create(renderer, &bad, &error).id,
                         GN_ERROR_INPUT);
    assert_field_refused(material, maps[GN_MAP_NORMAL].texture.id, 777,
                         gn_material_create(renderer, &bad, &error).id, GN_ERROR_USAGE);

    const gn_light light = gn_default_light();
    assert_field_refused(light, range, NAN, gn_set_lights(renderer, &bad, 1, &error), GN_ERROR_INPUT);
    assert_field_refused(light, position[0], INFINITY, gn_set_lights(renderer, &bad, 1, &error),
                         GN_ERROR_INPUT);
    check_unchanged();
}

TEST(a_pose_must_be_long_enough_and_finite) {
    build_and_draw();
    gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 1, 1, false);
    sheet.joints = (const uint16_t[16]){2};
    sheet.weights = (const float[16]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    const Prop *prop = add_mesh(&sheet, V(0, 4, 8), V(5, 5, 5), QUAT_IDENTITY);
    picture = draw(GN_OUTPUT_COLOR);
    const float rows[3][3][4] = {[2][0][0] = NAN};
    for (uint32_t count = 2; count <= 3; count++) {
        const gn_pose pose = {.joints = rows, .joint_count = count};
        assert_refused(gn_instance_pose(stage.renderer, prop->handle, &pose, &error), GN_ERROR_INPUT);
    }
    check_unchanged();
}

TEST(a_stale_handle_never_names_the_next_object) {
    build_and_draw();
    Prop *part = stage.props.items[1];
    const gn_instance stale = part->handle;
    gn_instance_destroy(stage.renderer, stale);
    assert_ok((part->handle = gn_instance_create(stage.renderer, &part->desc, &error)).id, error);

    const gn_instance_desc block = gn_default_instance();
    assert_refused(gn_instance_update(stage.renderer, stale, &block, &error), GN_ERROR_USAGE);
    assert_refused(gn_instance_pose(stage.renderer, stale, &(gn_pose){0}, &error), GN_ERROR_USAGE);
    gn_instance_destroy(stage.renderer, stale);
    gn_instance_destroy(stage.renderer, (gn_instance){0});
    gn_mesh_destroy(stage.renderer, (gn_mesh){UINT64_MAX});
    gn_texture_destroy(stage.renderer, (gn_texture){0});
    gn_material_destroy(stage.renderer, (gn_material){0});
    gn_renderer_destroy(NULL);
    check_unchanged();
}

TEST(what_an_instance_uses_outlives_its_handles) {
    build_and_draw();
    const Prop *fence = add_fence(V(0, 5, 8), V(10, 8, 1));
    picture = draw(GN_OUTPUT_COLOR);
    gn_mesh_destroy(stage.renderer, fence->desc.mesh);
    gn_material_destroy(stage.renderer, fence->desc.material);
    add_fence(V(0, -50, 0), V(1, 1, 1)); // takes whatever was freed
    for (int frame = 0; frame < 4; frame++)
        stage_draw();
    check_unchanged();
    assert_refused(gn_instance_create(stage.renderer, &fence->desc, &error).id, GN_ERROR_USAGE);
}

TEST(frames_with_no_pixels_are_skipped) {
    build_and_draw();
    const uint32_t sizes[][2] = {{0, 0}, {800, 0}, {1, 1}, {7, 5}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        gn_frame frame = gn_default_frame(); // every pass is on
        frame.camera = stage.frame.camera;
        frame.width = sizes[i][0], frame.height = sizes[i][1];
        assert_ok(gn_render(stage.renderer, &frame, &error), error);
    }
    check_unchanged();
}

TEST(an_unknown_device_is_named_in_the_error) {
    gn_renderer_desc desc = gn_default_renderer();
    desc.device = "abacus";
    assert_refused(gn_renderer_create(&desc, &error), GN_ERROR_DEVICE);
    assert_contains(error.message, "abacus");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_can_be_read_before_a_frame),
        cmocka_unit_test(a_read_must_name_an_output_and_its_size),
        cmocka_unit_test(bad_frames),
        cmocka_unit_test(bad_instances),
        cmocka_unit_test(bad_textures_meshes_materials_and_lights),
        cmocka_unit_test(a_pose_must_be_long_enough_and_finite),
        cmocka_unit_test(a_stale_handle_never_names_the_next_object),
        cmocka_unit_test(what_an_instance_uses_outlives_its_handles),
        cmocka_unit_test(frames_with_no_pixels_are_skipped),
        cmocka_unit_test(an_unknown_device_is_named_in_the_error),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

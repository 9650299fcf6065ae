// Razor's promise on triangles: plain, skinned, morphed and cutout meshes, and other people's models.
#include "render/renderer.h"
#include "stage/meshes.h"
#include "stage/models.h"
#include "stage/verdict.h"

static void build_ground(void) {
    stage_reset();
    add_ground(300);
    set_sun(130, 35);
    look(V(6, 16, 24), V(0, 2, 0));
}

static void build_tori(bool smooth) {
    build_ground();
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 48, 20, smooth);
    const Prop *first = add_mesh(&torus, V(0, 4, 0), V(12, 12, 12), turn(V(1, 0, 1), 40));
    for (int i = 0; i < 10; i++) {
        const Vec3 position = random_vector(V(-20, 1, -20), V(20, 7, 10));
        const Vec3 size = random_vector(V(4, 4, 4), V(9, 9, 9));
        prop_set_map(add_copy(first, position),
                     affine_from_parts(position, random_rotation(), vec3_mul(size, V(i % 2 ? -1 : 1, 1, 1))));
    }
    add_clutter(5, 40);
}

TEST(flat_shaded_meshes_among_parts) {
    build_tori(false);
    check_promise("flat tori");
    set_sun(300, 1);
    check_promise("flat tori, low sun");
}

TEST(smooth_meshes_away_from_their_terminator) {
    build_tori(true);
    check_promise("smooth tori");
}

TEST(a_coarse_smooth_ball_has_no_jagged_terminator) {
    stage_reset();
    const gn_mesh_desc ball = mesh_from_surface(ball_surface, 16, 8, true);
    add_mesh(&ball, V(0, 0, 0), V(10, 10, 10), turn(V(1, 0, 0.4), 30));
    set_sun(100, 20);
    look(V(0, 0, 11), V(0, 0, 0));
    const float *sun = draw(GN_OUTPUT_SUN), *normals = stage_read(GN_OUTPUT_NORMAL);
    Mark *marks = keep_array(Mark, stage_pixels());
    size_t judged[2] = {0};
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
        const double cosine = vec3_dot(vec3_from_floats(&normals[3 * pixel]), sun_direction(100, 20));
        if (cosine < 0.1 && cosine > -0.3) // a face may still see the sun where its normals have turned away
            continue;
        judged[cosine > 0]++;
        marks[pixel] = sun[pixel] == (cosine > 0) ? MARK_RIGHT : MARK_BY_EDGE;
    }
    assert_true(judged[0] > 1000 && judged[1] > 1000);
    check_marks(marks, sun, PROMISED_SHARE, "terminator");
}

TEST(a_roof_of_many_triangles_is_watertight) {
    build_ground();
    const gn_mesh_desc fine = mesh_from_surface(sheet_surface, 150, 150, false);
    add_mesh(&fine, V(0, 30, 0), V(25, 25, 1), turn(V(1, 0, 0), 90));
    set_sun(0, 90);
    check_promise("roof");
}

TEST(triangles_far_larger_than_the_view) {
    stage_reset();
    const gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 1, 1, false);
    add_mesh(&sheet, V(0, 0, 0), V(20000, 20000, 1), turn(V(1, 0, 0), -90));
    add_mesh(&sheet, V(1500, 0, -40), V(3000, 80, 1), QUAT_IDENTITY);
    set_sun(10, 30);
    look(V(0, 6, 20), V(0, 0, 0));
    check_promise("huge triangles");
}

TEST(mirrored_sheets_cast_from_either_side) {
    build_ground();
    const gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 2, 2, false);
    gn_material_desc two_sided = gn_default_material();
    two_sided.two_sided = true;
    for (int i = 0; i < 8; i++) {
        Prop *prop =
            add_mesh(&sheet, V(4.5 * i - 16, 3, 0), V(i & 1 ? -4 : 4, 6, 1), turn(UP, i & 2 ? 180 : 0));
        if (i & 4)
            prop_set_material(prop, &two_sided);
    }
    check_promise("sheets, sun in front");
    set_sun(20, 35);
    check_promise("sheets, sun behind");
    stage_draw();
    check_surfaces(0.01, "sheets");
}

static gn_mesh_desc jointed_tube(void) {
    gn_mesh_desc tube = mesh_from_surface(tube_surface, 12, 16, false);
    uint16_t *joints = keep_array(uint16_t, 4 * tube.vertex_count);
    float *weights = keep_array(float, 4 * tube.vertex_count);
    for (uint32_t i = 0; i < tube.vertex_count; i++) {
        joints[4 * i + 1] = 1;
        weights[4 * i + 1] = tube.positions[3 * i + 1] + 0.5f;
        weights[4 * i] = 1 - weights[4 * i + 1];
    }
    tube.joints = joints, tube.weights = weights;
    return tube;
}

static void bend(Prop *prop, const gn_mesh_desc *tube, double degrees, Vec3 offset) {
    float rows[2][3][4];
    for (int i = 0; i < 2; i++) {
        const Affine joint = affine_from_parts(offset, turn(V(0.3, 0, 1), i * degrees), V(3, 12, 3));
        joint_rows(&joint, rows[i]);
    }
    pose_mesh(prop, tube, &(gn_pose){.joints = rows, .joint_count = 2});
}

TEST(skinned_meshes_cast_as_posed) {
    build_ground();
    const gn_mesh_desc tube = jointed_tube();
    Prop *arm = add_mesh(&tube, V(0, 6, 0), V(1, 1, 1), QUAT_IDENTITY);
    Prop *stray = add_copy(arm, V(400, 6, 0));
    bend(arm, &tube, 70, V(0, 0, 0));
    bend(stray, &tube, -50, V(-408, 0, 3)); // its pose brings it into view
    check_promise("skinned");
    bend(arm, &tube, -80, V(2, 0, 0));
    check_promise_once("skinned, next pose");
}

TEST(morphed_meshes_cast_as_posed) {
    build_ground();
    gn_mesh_desc torus = mesh_from_surface(torus_surface, 24, 12, false);
    float *offsets = keep_array(float, 2 * 3 * torus.vertex_count);
    for (uint32_t i = 0; i < torus.vertex_count; i++) {
        offsets[3 * i + 1] = 0.3f * sinf(9 * torus.positions[3 * i]);
        offsets[3 * (torus.vertex_count + i)] = 2 * torus.positions[3 * i + 2];
    }
    torus.morph_count = 2, torus.morph_positions = offsets;
    Prop *prop = add_mesh(&torus, V(0, 5, 0), V(10, 10, 10), QUAT_IDENTITY);
    pose_mesh(prop, &torus, &(gn_pose){.morph_weights = (float[]){0.8f, -1.2f}, .morph_count = 2});
    check_promise("morphed");
}

TEST(a_fence_has_holes_in_its_shadow_and_in_depth) {
    build_ground();
    add_fence(V(0, 8, 0), V(24, 16, 1));
    set_sun(20, 40);
    look(V(0, 22, 10), V(-4, 0, 11));
    check_promise("fence's shadow");

    look(V(3, 10, 16), V(0, 6, 0));
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.visibility = path;
        check_promise_once("fence in view");
        check_surfaces(0.25, "fence's depth");
    }
}

TEST(the_flight_helmet) {
    stage_reset();
    add_model(shared_path("models/FlightHelmet/FlightHelmet.gltf"), NULL, 0);
    add_ground(4);
    stage.frame.width = 400, stage.frame.height = 400;
    stage.frame.camera.near_z = 0.01f;
    set_sun(140, 40);
    look(V(0.3, 0.6, 0.6), V(0, 0.33, 0));
    check_promise("flight helmet");
}

// From far off the mesh is a few pixels tall, but its shadow reaches the camera.
static void check_long_shadow(const char *name) {
    add_ground(4000);
    set_sun(0, 10);
    look(V(0, 20, 25), V(0, 0, -20));
    check_promise(name);
    const float *simplified = draw(GN_OUTPUT_DEPTH);
    stage.frame.off |= GN_FEATURE_LOD;
    assert_memory_not_equal(simplified, draw(GN_OUTPUT_DEPTH), stage_pixels() * sizeof *simplified);
}

TEST(a_distant_mesh_casts_in_full_detail) {
    stage_reset();
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 96, 32, true);
    add_mesh(&torus, V(0, 56, -330), V(14, 14, 14), turn(V(1, 0, 0.2), 80));
    check_long_shadow("distant torus");
}

// Here the shadows are as far off as the meshes, so coarser levels may cast them.
TEST(a_field_of_simplified_meshes) {
    stage_reset();
    add_ground(1000);
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 96, 32, true);
    const Prop *first = add_mesh(&torus, V(0, 6, 0), V(12, 12, 12), QUAT_IDENTITY);
    for (int i = 0; i < 30; i++) {
        const Vec3 position = random_vector(V(-90, 8, -60), V(90, 20, 40));
        prop_set_map(add_copy(first, position),
                     affine_from_parts(position, random_rotation(), V(12, 12, 12)));
    }
    look(V(0, 90, 50), V(0, 0, 0));
    for (int elevation = 70; elevation > 0; elevation -= 30) {
        set_sun(110, elevation);
        check_promise_once(format_text("field at %d degrees", elevation));
    }
}

TEST(a_distant_flight_helmet_casts_in_full_detail) {
    stage_reset();
    add_model(shared_path("models/FlightHelmet/FlightHelmet.gltf"), NULL, 0);
    const Affine move = affine_from_parts(V(0, 98, -600), QUAT_IDENTITY, V(14, 14, 14));
    array_each (prop, &stage.props) {
        const Affine map = prop_map(*prop);
        prop_set_map(*prop, affine_mul(&move, &map));
    }
    stage.frame.width = 640, stage.frame.height = 360;
    check_long_shadow("distant helmet");
}

TEST(a_simplified_mesh_still_shades_itself) {
    stage_reset();
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 192, 64, true);
    add_mesh(&torus, V(0, 0, 0), V(16, 16, 16), QUAT_IDENTITY);
    set_sun(270, 12);
    look(V(-7, 10, 4), V(0, 0, 0));
    const float *sun = draw(GN_OUTPUT_SUN);
    stage.frame.off |= GN_FEATURE_LOD;
    Truth truth = truth_create(NULL, false);
    assert_true(truth.shadowed > 400);
    check_shadows(&truth, sun, 4, 0.004, "simplified torus");
    truth_destroy(&truth);
}

TEST(the_fox_in_mid_stride) {
    stage_reset();
    add_model(shared_path("models/Fox/Fox.glb"), "Run", 0.3);
    add_ground(1000);
    set_sun(40, 35);
    look(V(-90, 80, 60), V(0, 25, 0));
    check_promise("fox");
}

// The casters are off screen, and the ground behind the pane is black metal: only a lit pane is bright.
TEST(transparent_surfaces_receive_at_their_own_place) {
    build_tori(false);
    add_fence(V(14, 12, 12), V(16, 12, 1));
    for (size_t i = 1; i < stage.props.count; i++)
        prop_move(stage.props.items[i], vec3_scale(sun_direction(130, 35), 90));
    gn_material_desc black = gn_default_material();
    black.metallic = 1, black.roughness = 0, black.tint[0] = black.tint[1] = black.tint[2] = 0;
    prop_set_material(stage.props.items[0], &black);
    prop_move(stage.props.items[0], V(0, -12, 0));
    add_part(GN_SHAPE_BLOCK, V(0, 0, -5), V(50, 0.1, 40), turn(V(1, 0, 0.3), 8))->desc.opacity = 0.5f;
    stage_darken();

    Truth truth = truth_create(NULL, true);
    assert_true(truth.lit > 1000 && truth.shadowed > 1000);
    stage.frame.lighting.shadows.enabled = false;
    const float *unshadowed = draw(GN_OUTPUT_HDR);
    stage.frame.lighting.shadows.enabled = true;
    for (int path = 0; path < 2; path++, stage.frame.off |= GN_FEATURE_RAZOR_PARTS)
        check_shadows(&truth, lit_pixels(draw(GN_OUTPUT_HDR), unshadowed, 0.5f), PROMISED_PIXELS,
                      PROMISED_SHARE, "transparent receiver");
    truth_destroy(&truth);

    stage.frame.msaa = 4;
    const float *smooth = draw(GN_OUTPUT_HDR), *over_a_tenth = lit_pixels(smooth, unshadowed, 0.1f),
                *nearly_all = lit_pixels(smooth, unshadowed, 0.9f);
    size_t partial = 0;
    for (size_t pixel = 0; pixel < stage_pixels(); pixel++)
        partial += over_a_tenth[pixel] > nearly_all[pixel];
    assert_true(partial > 600);
}

TEST(full_buffers_are_slow_but_never_wrong) {
    build_tori(false);
    stage.frame.width = 160, stage.frame.height = 90;
    renderer_limit_buffers(stage.renderer, 16);
    check_promise("tori, tiny buffers");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_shaded_meshes_among_parts),
        cmocka_unit_test(smooth_meshes_away_from_their_terminator),
        cmocka_unit_test(a_coarse_smooth_ball_has_no_jagged_terminator),
        cmocka_unit_test(a_roof_of_many_triangles_is_watertight),
        cmocka_unit_test(triangles_far_larger_than_the_view),
        cmocka_unit_test(mirrored_sheets_cast_from_either_side),
        cmocka_unit_test(skinned_meshes_cast_as_posed),
        cmocka_unit_test(morphed_meshes_cast_as_posed),
        cmocka_unit_test(a_fence_has_holes_in_its_shadow_and_in_depth),
        cmocka_unit_test(the_flight_helmet),
        cmocka_unit_test(a_distant_mesh_casts_in_full_detail),
        cmocka_unit_test(a_field_of_simplified_meshes),
        cmocka_unit_test(a_distant_flight_helmet_casts_in_full_detail),
        cmocka_unit_test(a_simplified_mesh_still_shades_itself),
        cmocka_unit_test(the_fox_in_mid_stride),
        cmocka_unit_test(transparent_surfaces_receive_at_their_own_place),
        cmocka_unit_test(full_buffers_are_slow_but_never_wrong), // last, as the limit stays
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

// Shadow maps against a ray cast to the light. They have texels, so their edges may stray.
#include "stage/meshes.h"
#include "stage/verdict.h"

static const double STRAY_PIXELS = 1.5, STRAY_SHARE = 0.02, SOFT_PIXELS = 2.5;

static void build_night(void) {
    stage_reset();
    stage_darken();
    set_sun(0, -30);
    stage.frame.width = 256, stage.frame.height = 144;
    add_ground(200);
    look(V(4, 26, 24), V(0, 0, 0));
}

static void build_ring(void) {
    build_night();
    for (int i = 0; i < 10; i++)
        add_part(i % 5, vec3_add(vec3_scale(sun_direction(36 * i, 0), 7), V(0, 2, 0)), V(3, 3, 3),
                 random_rotation());
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 24, 12, false);
    add_mesh(&torus, V(1, 4, 1), V(4, 4, 4), turn(V(1, 0, 0), 20));
}

// Draws one frame with the maps as the last frame left them, and then the same with no shadows.
static void check_light(const gn_light *light, const char *name) {
    const float *hdr = draw(GN_OUTPUT_HDR);
    const gn_lighting lighting = stage.frame.lighting;
    stage.frame.lighting.shadows.max_point_lights = stage.frame.lighting.shadows.max_spot_lights = 0;
    const float *unshadowed = draw(GN_OUTPUT_HDR);
    stage.frame.lighting = lighting;
    stage_draw();

    Truth truth = truth_create(light, false);
    assert_true(truth.lit > 200 && truth.shadowed > 200);
    check_shadows(&truth, lit_pixels(hdr, unshadowed, 0.5f), STRAY_PIXELS, STRAY_SHARE, name);
    // Away from their soft edges, lit faces have no acne and shadows no leak.
    check_shadows(&truth, lit_pixels(hdr, unshadowed, 0.99f), SOFT_PIXELS, 1, format_text("%s, acne", name));
    check_shadows(&truth, lit_pixels(hdr, unshadowed, 0.01f), SOFT_PIXELS, 1, format_text("%s, leaks", name));
    truth_destroy(&truth);
}

static double total_radiance(void) {
    const float *hdr = draw(GN_OUTPUT_HDR);
    double sum = 0;
    for (size_t i = 0; i < 3 * stage_pixels(); i++)
        sum += hdr[i];
    return sum;
}

TEST(a_point_light_casts_all_round) {
    build_ring();
    add_block(V(0, 8, -12), V(30, 16, 1));
    add_block(V(-1, 11, -5), V(3, 1, 3));
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.visibility = path;
        stage.lights.count = 0;
        check_light(add_lamp(V(0, 7 + path, 0), 100, 40), "point light");
    }
}

TEST(narrow_and_wide_spots_cast) {
    build_ring();
    gn_light *spot = add_spot(V(-2, 14, 3), V(1, 0, 0), 100, 40, 0.7f);
    check_light(spot, "narrow spot");
    spot->position[1] = 8;
    spot->outer_angle = 1.55f;
    check_light(spot, "wide spot");
}

TEST(a_shadow_touches_its_caster_whatever_the_range) {
    build_night();
    add_block(V(0, 1, 0), V(2, 2, 2));
    stage.frame.camera.fov_y = 0.6f;
    look(V(-3, 5, 7), V(0, 0, 0));
    gn_light *lamp = add_lamp(V(4, 7, -1), 75, 20);
    for (; lamp->range < 1e5; lamp->range *= 50)
        check_light(lamp, format_text("contact, range %g", lamp->range));
}

TEST(a_lamp_that_grazes_the_floor_leaves_no_acne) {
    build_night();
    add_part(GN_SHAPE_CYLINDER, V(4, 1, 2), V(2, 2, 2), QUAT_IDENTITY);
    add_part(GN_SHAPE_BLOCK, V(-5, 1, 3), V(2, 2, 2), turn(UP, 30));
    check_light(add_lamp(V(0, 0.3, 0), 1000, 100), "grazing lamp");
}

TEST(a_fence_has_holes_in_its_shadows) {
    build_night();
    add_fence(V(0, 4, -6), V(16, 8, 1));
    check_light(add_lamp(V(0, 14, -16), 400, 60), "fence, point light");
    stage.lights.count = 0;
    check_light(add_spot(V(0, 14, -16), V(0, 0, 0), 400, 60, 0.7f), "fence, spot");
}

TEST(maps_are_redrawn_whenever_they_would_differ) {
    build_night();
    Prop *block = add_block(V(-5, 3, 0), V(5, 1, 5)), *other = add_block(V(0, 7, -5), V(5, 1, 5));
    gn_light *lamp = add_lamp(V(0, 12, 0), 100, 40);
    stage_draw();
    prop_move(block, V(9, 0, 2));
    check_light(lamp, "a caster moved");
    prop_move(block, V(500, 0, 0));
    check_light(lamp, "a caster left");
    prop_move(block, V(-503, 0, 3));
    check_light(lamp, "a caster came");
    block->desc.casts_shadow = false;
    check_light(lamp, "a caster stopped casting");
    add_block(V(-6, 4, 2), V(4, 1, 4));
    other->removed = true;
    check_light(lamp, "one caster for another");
    lamp->position[0] = -3;
    check_light(lamp, "the light moved");
    look(V(-20, 24, -12), V(0, 0, 0));
    check_light(lamp, "the camera moved");
}

TEST(a_new_pose_redraws_the_map) {
    build_night();
    gn_mesh_desc ball = mesh_from_surface(ball_surface, 12, 8, false);
    ball.morph_count = 1, ball.morph_positions = ball.positions;
    Prop *prop = add_mesh(&ball, V(0, 6, 0), V(2, 2, 2), QUAT_IDENTITY);
    const gn_light *lamp = add_lamp(V(-5, 16, 0), 100, 40);
    stage_draw();
    pose_mesh(prop, &ball, &(gn_pose){.morph_weights = (float[]){2}, .morph_count = 1});
    check_light(lamp, "a caster swelled");
}

TEST(a_light_inside_its_own_part_lights_a_closed_room_and_nothing_outside) {
    build_night();
    for (int side = -1; side <= 1; side += 2) {
        add_block(V(10 * side, 5, 0), V(1, 10, 21));
        add_block(V(0, 5, 10 * side), V(21, 10, 1));
    }
    add_block(V(0, 10.5, 0), V(21, 1, 21));
    const Prop *bulb = add_block(V(0, 7, 0), V(2, 1, 2));
    gn_light *lamp = add_lamp(V(0, 7, 0), 75, 40);
    lamp->owner = bulb->desc.id;
    assert_near(total_radiance(), 0, 0);

    look(V(8, 5, 8), V(0, 0, 0));
    const double lit = total_radiance();
    lamp->casts_shadow = false;
    assert_true(lit > stage_pixels());
    assert_near(lit, total_radiance(), 0.01 * lit);
}

// The lights are above a roof that shades the whole view, so only one with no map reaches the floor.
TEST(the_first_lights_of_each_kind_cast) {
    for (int spot = 0; spot < 2; spot++) {
        build_night();
        stage.frame.width = 32, stage.frame.height = 18;
        add_block(V(0, 10, 0), V(100, 1, 100));
        look(V(0, 5, 3), V(0, 0, 0));
        uint32_t *most = spot ? &stage.frame.lighting.shadows.max_spot_lights
                              : &stage.frame.lighting.shadows.max_point_lights;
        assert_int_equal(*most, spot ? 8 : 4);
        for (uint32_t i = 0; i <= *most; i++) {
            assert_near(total_radiance(), 0, 0);
            add_spot(V(i, 14, 0), V(0, 0, 0), 75, 40, 0.6f)->spot = spot;
        }
        assert_true(total_radiance() > 1);
        ++*most;
        assert_near(total_radiance(), 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_light_casts_all_round),
        cmocka_unit_test(narrow_and_wide_spots_cast),
        cmocka_unit_test(a_shadow_touches_its_caster_whatever_the_range),
        cmocka_unit_test(a_lamp_that_grazes_the_floor_leaves_no_acne),
        cmocka_unit_test(a_fence_has_holes_in_its_shadows),
        cmocka_unit_test(maps_are_redrawn_whenever_they_would_differ),
        cmocka_unit_test(a_new_pose_redraws_the_map),
        cmocka_unit_test(a_light_inside_its_own_part_lights_a_closed_room_and_nothing_outside),
        cmocka_unit_test(the_first_lights_of_each_kind_cast),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

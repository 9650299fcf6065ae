// Blended surfaces against the "over" operator, and what counts as opaque.
#include "base/color.h"
#include "stage/meshes.h"
#include "stage/radiance.h"
#include "stage/verdict.h"

static const Vec3 COLORS[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 1, 1}};

// In the dark, with the default four samples, looking along -Z.
static void begin(void) {
    stage_reset();
    stage_darken();
    set_sun(0, -30);
    stage.frame.msaa = 4;
    stage.frame.width = 96, stage.frame.height = 54;
    look(V(0, 0, 10), V(0, 0, 0));
}

// It shows `color` times WHITE.
static Prop *make_glow(Prop *prop, Vec3 color, float opacity) {
    gn_material_desc material = gn_default_material();
    vec3_to_floats(color, material.emission);
    material.two_sided = true;
    prop_set_material(prop, &material);
    prop->desc.opacity = opacity;
    return prop;
}

static Prop *add_pane(double z, Vec3 color, float opacity) {
    return make_glow(add_block(V(0, 0, z - 0.005), V(8, 8, 0.01)), color, opacity);
}

static Vec3 over(Vec3 color, double opacity, Vec3 behind) {
    return vec3_lerp(behind, vec3_scale(color, WHITE), opacity);
}

// Four are kept in order, and a fifth is all the tail.
TEST(up_to_five_layers_match_the_over_operator_in_any_order) {
    const float opacities[] = {0.98f, 0.6f, 0.25f};
    for (size_t variant = 0; variant < 2 * COUNT_OF(opacities); variant++) {
        begin();
        const float opacity = opacities[variant / 2];
        Vec3 expected = vec3_scale(V(1, 1, 1), WHITE), in_front = {0};
        add_pane(-1, V(1, 1, 1), 1);
        for (int count = 1; count <= 5; count++) {
            const bool from_the_back = variant % 2;
            add_pane(0.02 * (from_the_back ? count : -count), COLORS[count - 1], opacity);
            if (from_the_back) {
                expected = over(COLORS[count - 1], opacity, expected);
            } else {
                in_front = vec3_add(
                    in_front, vec3_scale(COLORS[count - 1], WHITE * opacity * pow(1 - opacity, count - 1)));
                expected = vec3_add(in_front, vec3_scale(V(1, 1, 1), WHITE * pow(1 - opacity, count)));
            }
            const Vec3 seen = centre_radiance();
            for (int i = 0; i < 3; i++) // opacity is held as a half float
                assert_near(channel(seen, i), channel(expected, i),
                            0.01 * channel(expected, i) + 3e-4 * WHITE);
        }
    }
}

TEST(crossing_panes_are_in_order_on_each_side) {
    begin();
    for (int i = 0; i < 2; i++)
        make_glow(add_part(GN_SHAPE_BLOCK, V(0, 0, 0), V(12, 8, 0.01), turn(UP, i ? -30 : 30)), COLORS[i],
                  0.8f);
    const float *hdr = draw(GN_OUTPUT_HDR);
    assert_radiance(radiance_at(hdr, 0.4, 0.5), over(COLORS[0], 0.8, over(COLORS[1], 0.8, V(0, 0, 0))));
    assert_radiance(radiance_at(hdr, 0.6, 0.5), over(COLORS[1], 0.8, over(COLORS[0], 0.8, V(0, 0, 0))));
}

// A pixel holds up to four triangles of each sheet.
TEST(two_sheets_of_small_triangles_show_no_seams) {
    begin();
    stage.frame.off |= GN_FEATURE_LOD;
    const gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 40, 40, false);
    for (int i = 0; i < 2; i++)
        make_glow(add_mesh(&sheet, V(0, 0, -i), V(20, 20, 1), turn(V(0, 0, 1), 20 * i + 10)), COLORS[i],
                  0.6f);
    const float *hdr = draw(GN_OUTPUT_HDR);
    for (int y = 10; y < 44; y++)
        for (int x = 30; x < 66; x++)
            assert_radiance(vec3_from_floats(&hdr[3 * (96 * y + x)]),
                            over(COLORS[0], 0.6, over(COLORS[1], 0.6, V(0, 0, 0))));
}

TEST(one_pane_blends_by_its_opacity_and_a_hundred_do_not_overflow) {
    stage_reset();
    look(V(0, 0, 10), V(0, 0, 0));
    set_sun(180, 30);
    stage.frame.lighting.sun.intensity = 20;
    const double sky = centre_radiance().x;
    Prop *pane = add_block(V(0, 0, 0), V(4, 4, 0.01));
    const double solid = centre_radiance().x;
    pane->desc.opacity = 0.25f;
    assert_near(centre_radiance().x, 0.25 * solid + 0.75 * sky, 0.0025 * solid);

    pane->desc.opacity = 0.9f;
    pane->desc.casts_shadow = false; // or each would shade the next
    for (int i = 1; i < 100; i++)
        add_copy(pane, V(0, 0, -0.02 * i));
    assert_near(centre_radiance().x, solid, 0.01 * solid);
    check_finite(stage_read(GN_OUTPUT_HDR));
}

TEST(a_hundred_layers_in_a_bright_sun_do_not_overflow) {
    stage_reset();
    look(V(0, 0, 10), V(0, 0, 0));
    set_sun(180, 30);
    stage.frame.lighting.sun.intensity = 20;
    const Vec3 sky = centre_radiance();
    Prop *pane = add_block(V(0, 0, 0), V(4, 4, 0.01));
    const Vec3 solid = centre_radiance();
    pane->desc.opacity = 0.03f;
    check_centre(vec3_lerp(sky, solid, 0.03));
    for (int i = 1; i < 100; i++)
        add_copy(pane, V(0, 0, -0.0002 * i));
    check_centre(vec3_lerp(solid, sky, pow(0.97, 100)));
    check_finite(stage_read(GN_OUTPUT_HDR));
}

TEST(water_dims_glass_by_the_depth_over_it) {
    begin();
    gn_material_desc material = gn_default_material();
    material.pipeline = GN_PIPELINE_WATER;
    material.water.wave_amplitude = material.water.foam_depth = 0;
    prop_set_material(add_block(V(0, 0, -10), V(40, 40, 20)), &material);
    add_pane(-9, V(0.5, 0.5, 0.5), 1);
    Prop *pane = add_pane(2, V(1, 1, 1), 0.7f);
    const float *absorption = material.water.absorption;
    for (int depth = -2; depth < 8; depth += 3, prop_move(pane, V(0, 0, -3))) {
        float bottom[3], glass[3];
        for (int i = 0; i < 3; i++) { // 4% is reflected at the surface
            bottom[i] = 0.96 * 0.5 * WHITE * exp(-absorption[i] * 9.0);
            glass[i] = depth < 0 ? 1 : 0.96 * exp(-absorption[i] * (double)depth);
        }
        check_centre(over(vec3_from_floats(glass), 0.7, vec3_from_floats(bottom)));
    }
}

static void build_yard(void) {
    stage_reset();
    add_ground(300);
    set_sun(20, 40);
    look(V(4, 16, 22), V(0, 3, 0));
}

TEST(a_blended_material_with_full_alpha_is_opaque) {
    build_yard();
    stage.frame.msaa = 4;
    const gn_mesh_desc torus = mesh_from_surface(torus_surface, 32, 16, true);
    Prop *prop = add_mesh(&torus, V(0, 6, 0), V(14, 14, 14), turn(V(1, 0, 1), 50));
    gn_material_desc material = gn_default_material();
    material.two_sided = true;
    material.maps[GN_MAP_ALBEDO].texture =
        add_texture(&(gn_texture_desc){1, 1, (uint8_t[]){200, 90, 40, 255}, true});
    prop_set_material(prop, &material);
    const uint8_t *opaque = draw(GN_OUTPUT_COLOR);
    material.pipeline = GN_PIPELINE_TRANSPARENT;
    prop_set_material(prop, &material);
    check_same_color(opaque, draw(GN_OUTPUT_COLOR), 0, 0, "full alpha");
    check_promise("full alpha");
}

// Bands of alpha 0, 0.3, 0.8 and 1.
static Prop *add_banded_sheet(Vec3 position, Vec3 size) {
    enum { SIDE = 16 };
    static uint8_t rgba[SIDE][4];
    static const gn_texture_desc texture = {SIDE, 1, rgba[0], true};
    for (int x = 0; x < SIDE; x++)
        memset(rgba[x], 255, 3), rgba[x][3] = (uint8_t[]){255, 0, 77, 204}[(x + 2) / 4 % 4];
    const gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 1, 1, false);
    Prop *prop = add_mesh(&sheet, position, size, QUAT_IDENTITY);
    prop_blend(prop, &texture);
    return prop;
}

TEST(each_texel_is_opaque_blended_or_casting_by_its_own_alpha) {
    build_yard();
    Prop *sheet = add_banded_sheet(V(0, 5.1, 0), V(24, 10, 1));
    check_promise("bands");
    stage_draw();
    check_surfaces(0.25, "bands, depth");
    sheet->desc.opacity = 0.6f; // now only the solid bands cast
    check_promise("faded bands");

    begin();
    add_pane(-1, V(0, 1, 0), 1)->desc.axes[0][0] = 40;
    add_banded_sheet(V(0, 0, 0), V(24, 10, 1));
    stage.frame.lighting.ambient.source = GN_AMBIENT_COLOR;
    const float *hdr = draw(GN_OUTPUT_HDR);
    const double alphas[] = {1, 0, 77 / 255.0, 0.8}, places[] = {0.05, 0.26, 0.5, 0.74};
    for (int i = 0; i < 4; i++) // white under even light, over a glow
        assert_near(radiance_at(hdr, places[i], 0.5).y, FLAT_SKY + (1 - alphas[i]) * WHITE, 0.01 * WHITE);
}

TEST(a_nearly_opaque_part_shades_from_a_lamp_and_a_clear_one_does_not) {
    begin();
    add_block(V(0, 0, -1), V(40, 40, 1));
    add_lamp(V(0, 6, 6), 50, 40);
    const Vec3 lit = centre_radiance();
    assert_true(lit.x > 1);
    Prop *pane = add_block(V(0, 4, 4), V(3, 0.1, 3));
    pane->desc.opacity = 0.98f;
    check_centre(V(0, 0, 0));
    pane->desc.opacity = 0.5f;
    check_centre(lit);
}

static Prop *make_unlit(Prop *prop, Vec3 color, float opacity) {
    gn_material_desc material = gn_default_material();
    material.unlit = true;
    prop_set_material(prop, &material);
    vec3_to_floats(color, prop->desc.color);
    prop->desc.opacity = opacity;
    return prop;
}

static const uint8_t *centre_color(void) {
    return (const uint8_t *)draw(GN_OUTPUT_COLOR) + 4 * (27 * 96 + 48);
}

TEST(unlit_layers_blend_in_their_own_colours_at_any_exposure) {
    for (int ev = 2; ev <= 18; ev += 16) {
        begin();
        stage.frame.exposure_ev = ev;
        make_unlit(add_pane(-1, V(0, 0, 0), 1), V(0, 0, 1), 1);
        for (int count = 1; count <= 8; count++) {
            make_unlit(add_pane(0.1 * count, V(0, 0, 0), 1), V(1, 0, 0), 0.125f);
            const uint8_t *color = centre_color();
            assert_near(color[0], 255 * srgb_from_linear(1 - pow(0.875, count)), 1.5);
            assert_near(color[2], 255 * srgb_from_linear(pow(0.875, count)), 1.5);
        }
    }
}

TEST(unlit_white_does_not_bloom) {
    begin();
    stage.frame.off = 0;
    stage.frame.exposure_ev = 15;
    make_unlit(add_pane(0, V(0, 0, 0), 1), V(1, 1, 1), 1);
    assert_int_equal(centre_color()[0], 255);
    const uint8_t *color = stage_read(GN_OUTPUT_COLOR);
    for (int x = 0; x < 32; x++) // up to its edge
        assert_int_equal(color[4 * (27 * 96 + x)], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_to_five_layers_match_the_over_operator_in_any_order),
        cmocka_unit_test(crossing_panes_are_in_order_on_each_side),
        cmocka_unit_test(two_sheets_of_small_triangles_show_no_seams),
        cmocka_unit_test(one_pane_blends_by_its_opacity_and_a_hundred_do_not_overflow),
        cmocka_unit_test(a_hundred_layers_in_a_bright_sun_do_not_overflow),
        cmocka_unit_test(water_dims_glass_by_the_depth_over_it),
        cmocka_unit_test(a_blended_material_with_full_alpha_is_opaque),
        cmocka_unit_test(each_texel_is_opaque_blended_or_casting_by_its_own_alpha),
        cmocka_unit_test(a_nearly_opaque_part_shades_from_a_lamp_and_a_clear_one_does_not),
        cmocka_unit_test(unlit_layers_blend_in_their_own_colours_at_any_exposure),
        cmocka_unit_test(unlit_white_does_not_bloom),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

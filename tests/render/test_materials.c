// Textures and materials. An emissive map shows a texel as it is; other maps are held to a plain twin.
#include "stage/meshes.h"
#include "stage/radiance.h"
#include "stage/verdict.h"

static double linear(int byte) {
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static gn_texture one_texel(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha, bool srgb) {
    return add_texture(&(gn_texture_desc){1, 1, (uint8_t[]){red, green, blue, alpha}, srgb});
}

// Red and green over blue and white.
static gn_texture quarters(void) {
    static const uint8_t rgba[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    return add_texture(&(gn_texture_desc){2, 2, rgba, true});
}

static gn_texture black_and_white(uint32_t width, uint32_t height, bool (*is_white)(uint32_t x, uint32_t y)) {
    uint8_t(*rgba)[4] = keep_zeroed(width * height, 4);
    for (uint32_t i = 0; i < width * height; i++) {
        memset(rgba[i], is_white(i % width, i / width) ? 255 : 0, 3);
        rgba[i][3] = 255;
    }
    return add_texture(&(gn_texture_desc){width, height, rgba[0], true});
}

// Shows the texture at a hundredth of WHITE, in the dark.
static gn_material_desc glowing(gn_texture texture) {
    stage_darken();
    set_sun(0, -30);
    gn_material_desc material = gn_default_material();
    material.maps[GN_MAP_EMISSIVE].texture = texture;
    vec3_to_floats(V(0.01, 0.01, 0.01), material.emission);
    return material;
}

static Vec3 glow(double red, double green, double blue) {
    return vec3_scale(V(red, green, blue), 0.01 * WHITE);
}

// A square whose UVs start at its top left, as a picture's do.
static gn_mesh_desc screen_mesh(void) {
    gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 1, 1, true);
    static const float uv[] = {0, 1, 1, 1, 0, 0, 1, 0};
    sheet.uv[0] = uv;
    return sheet;
}

// The mesh fills a square picture exactly.
static Prop *build_screen(gn_mesh_desc mesh) {
    stage_reset();
    stage.frame.width = stage.frame.height = 48;
    stage.frame.camera.fov_y = M_PI / 2;
    look(V(0, 0, 4), V(0, 0, 0));
    set_sun(150, 35);
    return add_mesh(&mesh, V(0, 0, 0), V(8, 8, 8), QUAT_IDENTITY);
}

static Vec3 radiance_with(Prop *prop, const gn_material_desc *material) {
    prop_set_material(prop, material);
    return centre_radiance();
}

static void check_quarters(Prop *prop, const gn_material_desc *material, const char *expected) {
    prop_set_material(prop, material);
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = path;
        const float *hdr = draw(GN_OUTPUT_HDR);
        for (int i = 0; i < 4; i++) {
            const char color = expected[i];
            assert_radiance(radiance_at(hdr, i & 1 ? 0.7 : 0.3, i & 2 ? 0.7 : 0.3),
                            glow(color == 'R' || color == 'W', color == 'G' || color == 'W',
                                 color == 'B' || color == 'W'));
        }
    }
}

TEST(colors_are_made_linear_once_and_data_never) {
    Prop *screen = build_screen(screen_mesh());
    gn_material_desc material = glowing(one_texel(30, 128, 240, 255, true));
    assert_radiance(radiance_with(screen, &material), glow(linear(30), linear(128), linear(240)));
    material = glowing(one_texel(30, 128, 240, 255, false));
    assert_radiance(radiance_with(screen, &material), glow(30 / 255.0, 128 / 255.0, 240 / 255.0));
}

TEST(uv_sets_transforms_and_wrapping) {
    gn_mesh_desc mesh = screen_mesh();
    mesh.uv[1] = (const float[]){1, 0, 1, 1, 0, 0, 0, 1}; // u and v change places
    Prop *screen = build_screen(mesh);
    gn_material_desc material = glowing(quarters());
    gn_map *map = &material.maps[GN_MAP_EMISSIVE];
    map->nearest = true;
    check_quarters(screen, &material, "RGBW");
    map->uv_set = 1;
    check_quarters(screen, &material, "RBGW");

    map->uv_set = 0;
    map->transform[2] = 1;
    check_quarters(screen, &material, "RGBW");
    map->wrap_u = GN_WRAP_CLAMP;
    check_quarters(screen, &material, "GGWW");
    map->wrap_u = GN_WRAP_MIRROR;
    check_quarters(screen, &material, "GRWB");
    map->transform[5] = -1;
    map->wrap_v = GN_WRAP_CLAMP;
    check_quarters(screen, &material, "GRGR");
}

static bool is_checked(uint32_t x, uint32_t y) {
    return (x + y) & 1;
}

TEST(mips_of_any_size_average_in_linear_light) {
    const uint32_t sizes[][2] = {{64, 64}, {37, 22}, {1, 150}, {255, 6}};
    Prop *screen = build_screen(screen_mesh());
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        gn_material_desc material = glowing(black_and_white(sizes[i][0], sizes[i][1], is_checked));
        float *transform = material.maps[GN_MAP_EMISSIVE].transform;
        transform[0] = transform[4] = 3000;
        assert_near(radiance_with(screen, &material).y / glow(0, 1, 0).y, 0.5, 0.05);
    }
}

// Half floats, written out.
enum { ZERO = 0, QUARTER = 0x3400, ONE = 0x3C00, EIGHT = 0x4800, THOUSAND = 0x63D0 };

static gn_texture_desc two_halves(const uint16_t texels[8]) {
    return (gn_texture_desc){2, 1, (const uint8_t *)texels, .srgb = true, .format = GN_TEXTURE_RGBA16F};
}

TEST(a_float_emissive_map_holds_values_above_one_in_every_mip) {
    Prop *screen = build_screen(screen_mesh());
    const gn_texture_desc texture =
        two_halves((const uint16_t[]){THOUSAND, EIGHT, QUARTER, ONE, ZERO, ONE, QUARTER, ONE});
    gn_material_desc material = glowing(add_texture(&texture));
    gn_map *map = &material.maps[GN_MAP_EMISSIVE];
    map->nearest = true;
    prop_set_material(screen, &material);
    assert_radiance(radiance_at(draw(GN_OUTPUT_HDR), 0.25, 0.5), glow(1000, 8, 0.25));
    map->transform[0] = map->transform[4] = 3000;
    assert_radiance(radiance_with(screen, &material), glow(500, 4.5, 0.25));
}

TEST(a_float_albedo_map_cuts_holes_by_its_alpha) {
    Prop *screen = build_screen(screen_mesh());
    const gn_texture_desc texture =
        two_halves((const uint16_t[]){ONE, ONE, ONE, QUARTER, ONE, ONE, ONE, ONE});
    gn_material_desc material = gn_default_material();
    material.pipeline = GN_PIPELINE_CUTOUT;
    material.maps[GN_MAP_ALBEDO].texture = add_texture(&texture);
    prop_set_material(screen, &material);
    const uint32_t *ids = draw(GN_OUTPUT_ID);
    assert_int_equal(ids[24 * 48 + 12], 0);
    assert_int_equal(ids[24 * 48 + 36], screen->desc.id);
}

TEST(a_float_texture_that_is_negative_or_not_finite_is_refused) {
    const uint16_t bad[] = {0x7C00, 0x7E00, 0xBC00};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const gn_texture_desc texture = two_halves((const uint16_t[]){0x8000, 0, 0, 0, 0, bad[i], 0, 0});
        Error error;
        assert_false(gn_texture_create(stage.renderer, &texture, &error).id);
        assert_contains(error.message, "texel 1 is negative or not finite");
    }
}

static bool is_striped(uint32_t x, uint32_t y) {
    (void)y;
    return x & 4;
}

TEST(stripes_stay_sharp_at_a_grazing_angle) {
    Prop *screen = build_screen(screen_mesh());
    gn_material_desc material = glowing(black_and_white(64, 64, is_striped));
    prop_set_material(screen, &material);
    prop_set_map(screen, affine_from_parts(V(0, 0, 0), turn(V(1, 0, 0), -82), V(8, 8, 8)));
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = path;
        const float *hdr = draw(GN_OUTPUT_HDR);
        double low = INFINITY, high = 0;
        for (int x = 16; x < 32; x++) {
            const double green = radiance_at(hdr, (x + 0.5) / 48, 0.5).y / glow(0, 1, 0).y;
            low = MIN(low, green), high = MAX(high, green);
        }
        assert_true(high - low > 0.6);
    }
}

TEST(a_triplanar_map_repeats_by_the_stud_whatever_the_size) {
    build_screen(screen_mesh())->removed = true;
    Prop *block = add_block(V(0, 0, -0.5), V(16, 16, 1));
    gn_material_desc material = glowing(quarters());
    material.mapping = GN_MAPPING_TRIPLANAR;
    material.tile_size = 4; // half the picture
    prop_set_material(block, &material);
    const float *hdr = draw(GN_OUTPUT_HDR);
    assert_radiance(radiance_at(hdr, 0.63, 0.63), radiance_at(hdr, 0.13, 0.13));
    assert_true(vec3_length(vec3_sub(radiance_at(hdr, 0.38, 0.13), radiance_at(hdr, 0.13, 0.13))) > 0.1);

    prop_set_map(block, affine_from_parts(V(0, 0, -0.5), QUAT_IDENTITY, V(48, 32, 1)));
    assert_radiance(radiance_at(draw(GN_OUTPUT_HDR), 0.13, 0.13), radiance_at(hdr, 0.13, 0.13));
}

TEST(albedo_roughness_and_metallic_maps_equal_plain_values) {
    Prop *screen = build_screen(screen_mesh());
    gn_material_desc plain = gn_default_material(), mapped = plain;
    vec3_to_floats(V(linear(200), linear(90), linear(40)), plain.tint);
    plain.roughness = 0.5f * 180 / 255, plain.metallic = 100.0f / 255;
    mapped.roughness = 0.5f, mapped.metallic = 1;
    mapped.maps[GN_MAP_ALBEDO].texture = one_texel(200, 90, 40, 255, true);
    mapped.maps[GN_MAP_ROUGHNESS].texture = mapped.maps[GN_MAP_METALLIC].texture =
        one_texel(0, 180, 100, 255, false);
    const Vec3 expected = radiance_with(screen, &plain);
    assert_radiance(radiance_with(screen, &mapped), expected);

    vec3_to_floats(V(0.5, 0.2, 1), screen->desc.color);
    mapped.tinted = false;
    assert_radiance(radiance_with(screen, &mapped), expected);
    mapped.tinted = true;
    const Vec3 tinted = radiance_with(screen, &plain);
    assert_radiance(radiance_with(screen, &mapped), tinted);
}

TEST(vertex_colors_multiply_albedo) {
    vec3_to_floats(V(0.8, 0.4, 0.2), build_screen(screen_mesh())->desc.color);
    const Vec3 expected = centre_radiance();
    gn_mesh_desc mesh = screen_mesh();
    float colors[4][4];
    for (int i = 0; i < 4; i++)
        memcpy(colors[i], (float[]){0.8f, 0.4f, 0.2f, 1}, sizeof colors[i]);
    mesh.colors = colors[0];
    build_screen(mesh);
    check_centre(expected);
}

TEST(a_normal_map_equals_tilted_normals) {
    const Vec3 tilt = vec3_normalize(V(170 / 127.5 - 1, 190 / 127.5 - 1, 230 / 127.5 - 1));
    gn_mesh_desc tilted = screen_mesh();
    float normals[4][3];
    for (int i = 0; i < 4; i++)
        vec3_to_floats(tilt, normals[i]);
    tilted.normals = normals[0];
    build_screen(tilted);
    const Vec3 expected = centre_radiance();

    for (int given = 0; given < 2; given++) {
        gn_mesh_desc mesh = screen_mesh();
        static const float tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
        mesh.tangents = given ? tangents : NULL;
        Prop *screen = build_screen(mesh);
        gn_material_desc material = gn_default_material();
        material.maps[GN_MAP_NORMAL].texture = one_texel(170, 190, 230, 255, false);
        assert_radiance(radiance_with(screen, &material), expected);
    }
}

TEST(an_occlusion_map_dims_ambient_light_alone) {
    Prop *screen = build_screen(screen_mesh());
    gn_material_desc material = gn_default_material();
    material.maps[GN_MAP_OCCLUSION].texture = one_texel(0, 255, 255, 255, false);
    const Vec3 occluded = radiance_with(screen, &material);
    screen->desc.material = (gn_material){0};
    stage.frame.lighting.ambient.source = GN_AMBIENT_NONE;
    check_centre(occluded);
}

TEST(clothing_lies_over_the_underlay_over_the_skin) {
    Prop *screen = build_screen(screen_mesh());
    const double cloth = 51 / 255.0, under = 102 / 255.0;
    vec3_to_floats(V(cloth, (1 - cloth) * under, (1 - cloth) * (1 - under) * 0.5), screen->desc.color);
    const Vec3 expected = centre_radiance();

    vec3_to_floats(V(0, 0, 0.5), screen->desc.color);
    gn_material_desc material = gn_default_material();
    material.layered = true;
    material.maps[GN_MAP_ALBEDO].texture = one_texel(255, 0, 0, 51, true);
    material.maps[GN_MAP_UNDERLAY].texture = one_texel(0, 255, 0, 102, true);
    assert_radiance(radiance_with(screen, &material), expected);
}

TEST(stud_maps_multiply_the_top_face) {
    build_screen(screen_mesh())->desc.opacity = 0;
    Prop *ground = add_ground(20);
    look(V(0, 4, 1), V(0, 0, 0));
    vec3_to_floats(V(1, 0, 0), ground->desc.color);
    const Vec3 red = centre_radiance();
    vec3_to_floats(V(1, 1, 1), ground->desc.color);
    gn_material_desc material = gn_default_material();
    material.mapping = GN_MAPPING_STUD;
    material.maps[GN_MAP_TOP_COLOR].texture = one_texel(255, 0, 0, 255, true);
    material.maps[GN_MAP_BOTTOM_COLOR].texture = one_texel(0, 255, 0, 255, true);
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = path;
        assert_radiance(radiance_with(ground, &material), red);
    }
}

TEST(sections_have_their_own_color_and_id) {
    vec3_to_floats(V(0.1, 0.7, 0.3), build_screen(screen_mesh())->desc.color);
    const Vec3 expected = centre_radiance();
    gn_mesh_desc mesh = screen_mesh();
    mesh.sections = (const uint8_t[]){1, 1, 1, 1};
    const gn_section sections[] = {{.id = 7}, {.color = {0.1f, 0.7f, 0.3f}, .id = 8}};
    prop_pose(build_screen(mesh), &(gn_pose){.sections = sections, .section_count = 2});
    check_centre(expected);
    assert_int_equal(*(const uint32_t *)stage_read(GN_OUTPUT_ID), 8);
}

TEST(a_decal_paints_what_is_inside_its_box_and_is_lit_like_it) {
    Prop *screen = build_screen(screen_mesh());
    const float *bare = draw(GN_OUTPUT_HDR);
    vec3_to_floats(V(1, 0, 0), screen->desc.color);
    const float *red = draw(GN_OUTPUT_HDR);
    vec3_to_floats(V(1, 1, 1), screen->desc.color);

    gn_material_desc material = gn_default_material();
    material.pipeline = GN_PIPELINE_DECAL;
    material.maps[GN_MAP_ALBEDO].texture = one_texel(255, 0, 0, 255, true);
    Prop *decal = add_block(V(-2, 0, 0), V(2, 2, 1));
    prop_set_material(decal, &material);
    add_copy(decal, V(2, 0, 1)); // short of the surface
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = path;
        const float *hdr = draw(GN_OUTPUT_HDR);
        assert_radiance(radiance_at(hdr, 0.25, 0.5), radiance_at(red, 0.25, 0.5));
        assert_radiance(radiance_at(hdr, 0.25, 0.2), radiance_at(bare, 0.25, 0.2));
        assert_radiance(radiance_at(hdr, 0.75, 0.5), radiance_at(bare, 0.75, 0.5));
    }
}

TEST(water_absorbs_by_the_depth_crossed) {
    Prop *floor = build_screen(screen_mesh());
    gn_material_desc material = glowing(one_texel(255, 255, 255, 255, true));
    prop_set_material(floor, &material);
    material = gn_default_material();
    material.pipeline = GN_PIPELINE_WATER;
    material.water.wave_amplitude = material.water.refraction = material.water.foam_depth = 0;
    material.water.depth_scale = 1;
    vec3_to_floats(V(0.5, 0.2, 0.05), material.water.absorption);
    prop_set_material(add_block(V(0, 0, -8), V(20, 20, 20)), &material);

    const Vec3 shallow = centre_radiance();
    prop_move(floor, V(0, 0, -3));
    assert_true(shallow.z > 0.5 * glow(0, 0, 1).z);
    check_centre(vec3_mul(shallow, V(exp(-1.5), exp(-0.6), exp(-0.15))));
}

TEST(an_unlit_surface_ignores_light_and_exposure) {
    Prop *screen = build_screen(screen_mesh());
    gn_material_desc material = gn_default_material();
    material.unlit = true;
    material.maps[GN_MAP_ALBEDO].texture = one_texel(200, 120, 40, 255, true);
    prop_set_material(screen, &material);
    for (int night = 0; night < 2; night++) {
        const uint8_t *color = draw(GN_OUTPUT_COLOR);
        for (int i = 0; i < 3; i++)
            assert_near(color[i], 200 - 80 * i, 2);
        set_sun(0, -30);
        stage.frame.exposure_ev = 4;
    }
}

TEST(a_transparent_picture_has_its_coverage_as_alpha_and_no_dark_rim) {
    Prop *screen = build_screen(screen_mesh());
    prop_set_map(screen, affine_from_parts(V(0, 0, 0), turn(V(0, 0, 1), 20), V(4, 4, 4)));
    const gn_material_desc material = glowing(one_texel(255, 255, 255, 255, true));
    prop_set_material(screen, &material);
    vec3_to_floats(V(1, 0, 0), stage.frame.lighting.sky.color);
    stage.frame.transparent = true;
    stage.frame.exposure_ev = 11;
    stage.frame.msaa = 4;
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = path;
        const uint8_t(*color)[4] = draw(GN_OUTPUT_COLOR);
        const uint8_t *inside = color[24 * 48 + 24];
        double area = 0;
        for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
            area += color[pixel][3] / 255.0;
            for (int i = 0; i < 3 && color[pixel][3]; i++)
                assert_near(color[pixel][i], inside[i], 3);
        }
        assert_near(area, 24 * 24, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colors_are_made_linear_once_and_data_never),
        cmocka_unit_test(uv_sets_transforms_and_wrapping),
        cmocka_unit_test(mips_of_any_size_average_in_linear_light),
        cmocka_unit_test(a_float_emissive_map_holds_values_above_one_in_every_mip),
        cmocka_unit_test(a_float_albedo_map_cuts_holes_by_its_alpha),
        cmocka_unit_test(a_float_texture_that_is_negative_or_not_finite_is_refused),
        cmocka_unit_test(stripes_stay_sharp_at_a_grazing_angle),
        cmocka_unit_test(a_triplanar_map_repeats_by_the_stud_whatever_the_size),
        cmocka_unit_test(albedo_roughness_and_metallic_maps_equal_plain_values),
        cmocka_unit_test(vertex_colors_multiply_albedo),
        cmocka_unit_test(a_normal_map_equals_tilted_normals),
        cmocka_unit_test(an_occlusion_map_dims_ambient_light_alone),
        cmocka_unit_test(clothing_lies_over_the_underlay_over_the_skin),
        cmocka_unit_test(stud_maps_multiply_the_top_face),
        cmocka_unit_test(sections_have_their_own_color_and_id),
        cmocka_unit_test(a_decal_paints_what_is_inside_its_box_and_is_lit_like_it),
        cmocka_unit_test(water_absorbs_by_the_depth_crossed),
        cmocka_unit_test(an_unlit_surface_ignores_light_and_exposure),
        cmocka_unit_test(a_transparent_picture_has_its_coverage_as_alpha_and_no_dark_rim),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

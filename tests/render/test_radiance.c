// Radiance against the documented formulas, evaluated here in double precision at every pixel.
#include "stage/meshes.h"
#include "stage/radiance.h"
#include "stage/verdict.h"

typedef struct Paint {
    Vec3 albedo;
    double roughness, metallic;
} Paint;

static const Paint PLASTIC = {{0.8, 0.4, 0.1}, 0.4, 0};

static void set_paint(Prop *prop, Paint paint) {
    gn_material_desc material = gn_default_material();
    material.roughness = paint.roughness, material.metallic = paint.metallic;
    prop_set_material(prop, &material);
    vec3_to_floats(paint.albedo, prop->desc.color);
}

// Cook-Torrance with GGX, Schlick-Smith and Schlick's Fresnel, times the cosine.
static double reflectance(Paint paint, int index, const RayHit *hit, Vec3 to_light) {
    const Vec3 normal = hit->normal, to_eye = hit->to_eye;
    const Vec3 half = vec3_normalize(vec3_add(to_eye, to_light));
    const double n_l = vec3_dot(normal, to_light), n_v = vec3_dot(normal, to_eye),
                 n_h = vec3_dot(normal, half);
    if (n_l <= 0)
        return 0;
    const double albedo = channel(paint.albedo, index), roughness = MAX(paint.roughness, 0.04);
    const double alpha2 = pow(roughness, 4), k = pow(roughness + 1, 2) / 8;
    const double d = alpha2 / (M_PI * pow(n_h * n_h * (alpha2 - 1) + 1, 2));
    const double g = n_v / (n_v * (1 - k) + k) * n_l / (n_l * (1 - k) + k);
    const double f0 = 0.04 + (albedo - 0.04) * paint.metallic;
    const double f = f0 + (1 - f0) * pow(1 - vec3_dot(half, to_eye), 5);
    return ((1 - f) * (1 - paint.metallic) * albedo / M_PI + d * g * f / (4 * n_l * n_v)) * n_l;
}

static double lamp_radiance(const gn_light *light, Paint paint, int index, const RayHit *hit) {
    const Vec3 offset = hit_to_light(hit, light), to_light = vec3_normalize(offset);
    const double distance = vec3_length(offset);
    if (distance >= light->range)
        return 0;
    double strength = light->intensity * SUN * light->color[index] * pow(1 - distance / light->range, 2) /
                      MAX(distance * distance, 1);
    if (light->spot) {
        const double outer = cos((double)light->outer_angle), inner = cos((double)light->inner_angle);
        const double cosine = -vec3_dot(to_light, vec3_from_floats(light->direction));
        const double t = CLAMP((cosine - outer) / (inner - outer), 0, 1);
        strength *= t * t * (3 - 2 * t);
    }
    return strength * reflectance(paint, index, hit, to_light);
}

// What the air leaves of a sun straight overhead: Hillaire's coefficients times their layers' thickness.
static double zenith_transmittance(int index) {
    const double rayleigh = channel(V(5.802, 13.558, 33.1), index) * 8000, mie = 4.44 * 1200;
    const double ozone = channel(V(0.650, 1.881, 0.085), index) * 15000;
    return exp(-1e-6 * (rayleigh + mie + ozone));
}

static double expected_radiance(const Oracle *oracle, Paint paint, int index, const RayHit *hit) {
    const gn_lighting *lighting = &stage.frame.lighting;
    double sum = 0;
    array_each (light, &stage.lights)
        sum += lamp_radiance(*light, paint, index, hit);
    if (lighting->sun.elevation == 90)
        sum += SUN * lighting->sun.intensity * lighting->sun.tint[index] * zenith_transmittance(index) *
               reflectance(paint, index, hit, UP) *
               (oracle_blocked(oracle, hit, UP, INFINITY, 0) ? lighting->shadows.fill : 1);
    return sum;
}

// Every prop has this paint. The sun is either overhead or down, and lamps cast no shadows.
static void check_formula(Paint paint, const char *name) {
    array_each (prop, &stage.props)
        set_paint(*prop, paint);
    stage.frame.lighting.shadows.max_point_lights = stage.frame.lighting.shadows.max_spot_lights = 0;
    Oracle *oracle = oracle_create(false);
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = stage.frame.visibility = path;
        const float *hdr = draw(GN_OUTPUT_HDR);
        Mark *marks = keep_array(Mark, stage_pixels());
        size_t bright = 0;
        for (size_t y = 0, pixel = 0; y < stage.frame.height; y++)
            for (size_t x = 0; x < stage.frame.width; x++, pixel++) {
                const RayHit hit = oracle_look(oracle, x + 0.5, y + 0.5);
                for (int index = 0; index < 3 && hit.prop; index++) {
                    const double expected = expected_radiance(oracle, paint, index, &hit);
                    bright += expected > 0.1;
                    if (!(fabs(hdr[3 * pixel + index] - expected) <= RADIANCE_TOLERANCE * expected + 1e-3))
                        marks[pixel] = MARK_BY_EDGE;
                }
            }
        assert_true(bright > stage_pixels() / 20);
        check_marks(marks, stage_read(GN_OUTPUT_SUN), 0.002, name); // a few centres lie on outlines
    }
    oracle_destroy(oracle);
}

static void build_floor(double sun_elevation) {
    stage_reset();
    stage_darken();
    stage.frame.width = 160, stage.frame.height = 90;
    set_sun(0, sun_elevation);
    add_ground(200);
    look(V(3, 14, 16), V(0, 0, 0));
}

static void build_corner(double sun_elevation) {
    build_floor(sun_elevation);
    add_part(GN_SHAPE_WEDGE, V(-7, 2, -2), V(8, 4, 8), turn(UP, 160));
    add_part(GN_SHAPE_CORNER_WEDGE, V(8, 2, 0), V(6, 4, 6), turn(UP, 10));
    add_part(GN_SHAPE_BLOCK, V(1, 5, 3), V(5, 1, 5), turn(V(1, 0, 0.2), 24)); // it mirrors the sun
}

TEST(sunlight_on_plastic_and_metal) {
    const Paint paints[] = {
        PLASTIC, {{1, 1, 1}, 1, 0}, {{0.9, 0.6, 0.2}, 0.3, 1}, {{0.2, 0.5, 0.9}, 0.6, 0.5}};
    build_corner(90);
    for (size_t i = 0; i < COUNT_OF(paints); i++)
        check_formula(paints[i], format_text("sunlight %zu", i));
}

TEST(the_suns_tint_intensity_and_fill) {
    build_corner(90);
    stage.frame.lighting.sun.intensity = 2.5f;
    vec3_to_floats(V(1, 0.5, 0.25), stage.frame.lighting.sun.tint);
    stage.frame.lighting.shadows.fill = 0.4f;
    check_formula(PLASTIC, "tinted sun");
}

TEST(point_and_spot_lights_whatever_the_sun) {
    build_corner(-30);
    stage.frame.lighting.sun.intensity = 7;
    vec3_to_floats(V(1, 0.6, 0.3), add_lamp(V(-3, 6, 4), 20, 18)->color);
    add_lamp(V(5, 0.6, 8), 0.5f, 6); // within a stud of the floor
    add_spot(V(6, 12, -4), V(2, 0, -2), 60, 30, 0.6f);
    add_spot(V(-12, 3, 0), V(-12, 0, 1), 5, 12, 1.5f);
    check_formula(PLASTIC, "lamps on plastic");
    check_formula((Paint){{0.9, 0.9, 0.9}, 0.35, 1}, "lamps on metal");
}

TEST(sun_and_lamps_through_every_lens) {
    build_corner(90);
    add_lamp(V(-3, 6, 4), 20, 18);
    add_spot(V(6, 12, -4), V(2, 0, -2), 60, 30, 0.6f);
    for (int lens = 0; lens < LENS_COUNT; lens++) {
        set_lens(lens, 20);
        check_formula((Paint){{0.2, 0.5, 0.9}, 0.35, 0.5}, format_text("lens %d", lens));
    }
}

TEST(the_nearest_of_600_lamps_lights_the_floor_while_the_camera_pans) {
    build_floor(-30);
    stage.frame.width = 96, stage.frame.height = 54;
    for (int i = 0; i < 599; i++)
        add_lamp(random_vector(V(-90, 2, -90), V(90, 6, -12)), 5, 15);
    add_lamp(V(0, 4, 0), 20, 20);
    for (int step = -1; step <= 1; step++) {
        look(V(3, 14, 16), V(12 * step, 0, -5));
        check_formula(PLASTIC, "600 lamps");
    }
}

TEST(lights_past_4096_of_a_kind_are_dropped_with_one_warning) {
    build_floor(-30);
    stage.frame.width = 32, stage.frame.height = 18;
    const gn_light *lamp = add_lamp(V(0, 10, 0), 0.01f, 100);
    stage.frame.lighting.shadows.max_point_lights = 0;
    const Vec3 one = centre_radiance();
    while (stage.lights.count < 4096)
        add_lamp(vec3_from_doubles(lamp->position), lamp->intensity, lamp->range);
    check_centre(vec3_scale(one, 4096));
    assert_int_equal(stage.warnings, 0);

    add_lamp(V(0, 2, 0), 1000, 100);
    check_centre(vec3_scale(one, 4096));
    check_centre(vec3_scale(one, 4096));
    assert_int_equal(stage.warnings, 1);
}

TEST(odd_cones_and_ranges_are_finite_and_sensible) {
    build_floor(-30);
    gn_light *spot = add_spot(V(0, 10, 0), V(0, 0, 0), 50, 40, 0.5f);
    const Vec3 full = centre_radiance();
    assert_true(full.x > 1);
    const struct {
        float inner, outer, range, share;
    } cases[] = {
        {0, 0, 40, 0}, {0.5f, 0.5f, 40, 1}, {0.9f, 0.5f, 40, 1}, {0.2f, 0.5f, 0, 0}, {1.57f, 1.57f, 40, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        spot->inner_angle = cases[i].inner, spot->outer_angle = cases[i].outer, spot->range = cases[i].range;
        check_centre(vec3_scale(full, cases[i].share));
        const float *hdr = stage_read(GN_OUTPUT_HDR);
        check_finite(hdr);
        assert_true(cases[i].outer > 1 || hdr[0] == 0); // the corner is outside the cone
    }
}

TEST(the_plain_sky_and_emission) {
    build_floor(-30);
    gn_material_desc material = gn_default_material();
    vec3_to_floats(V(0.5, 0.25, 1), stage.props.items[0]->desc.color);
    material.neon = true;
    prop_set_material(stage.props.items[0], &material);
    check_centre(vec3_scale(V(0.5, 0.25, 1), 4 * WHITE));

    material.neon = false;
    vec3_to_floats(V(0.1, 2, 0.3), material.emission);
    prop_set_material(stage.props.items[0], &material);
    check_centre(vec3_scale(V(0.1, 2, 0.3), WHITE));

    vec3_to_floats(V(0.2, 0.4, 0.8), stage.frame.lighting.sky.color);
    look(V(0, 5, 0), V(0, 50, -10));
    check_centre(vec3_scale(V(0.2, 0.4, 0.8), FLAT_SKY));
}

// Under even light a white surface, matte or mirror, is as bright as the light.
TEST(ambient_light_follows_its_source_tint_and_contribution) {
    build_floor(-30);
    gn_lighting *lighting = &stage.frame.lighting;
    const Vec3 tint = V(1, 0.5, 0.25), white = V(1, 1, 1);
    vec3_to_floats(tint, lighting->ambient.tint);
    lighting->ambient.intensity = 2;
    lighting->sky.contribution = 0.25f;
    for (int mirror = 0; mirror < 2; mirror++) {
        set_paint(stage.props.items[0], (Paint){white, mirror ? 0 : 1, mirror});
        lighting->ambient.source = GN_AMBIENT_COLOR;
        check_centre(vec3_scale(tint, 2 * FLAT_SKY));
        lighting->ambient.source = GN_AMBIENT_SKY; // a plain sky lights as uniform white
        check_centre(vec3_scale(vec3_lerp(tint, white, 0.25), 2 * FLAT_SKY));
        lighting->ambient.source = GN_AMBIENT_NONE;
        check_centre(V(0, 0, 0));
    }
}

TEST(mirrors_zero_normals_and_touching_lamps_leave_no_blotch) {
    stage_reset();
    stage.frame.off = 0;
    stage.frame.msaa = 4;
    stage.frame.exposure = GN_EXPOSURE_INSTANT;
    stage.frame.lighting.sun.intensity = 20;
    stage.frame.lighting.exposure.max_ev = 20;
    add_ground(200);
    set_paint(add_part(GN_SHAPE_SPHERE, V(0, 4, 0), V(8, 8, 8), QUAT_IDENTITY), (Paint){{1, 1, 1}, 0, 1});
    gn_mesh_desc sheet = mesh_from_surface(sheet_surface, 2, 2, true);
    sheet.normals = keep_array(float, 3 * sheet.vertex_count);
    add_mesh(&sheet, V(9, 3, 0), V(6, 6, 1), QUAT_IDENTITY);
    add_block(V(-9, 1, 0), V(4, 0, 4));
    add_lamp(V(-4, 0, 6), 1000, 5);
    look(V(0, 8, 16), V(0, 3, 0));
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = path;
        check_finite(draw(GN_OUTPUT_HDR));
        const uint8_t *color = stage_read(GN_OUTPUT_COLOR);
        const uint32_t *ids = stage_read(GN_OUTPUT_ID);
        size_t black = 0, white = 0;
        for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
            const bool in_full_sun = ids[pixel] == 1 || ids[pixel] == 3;
            black += in_full_sun && color[4 * pixel + 1] == 0;
            white += color[4 * pixel + 1] == 255;
        }
        assert_int_equal(black, 0);
        assert_in_range(white, 0, stage_pixels() / 20);
    }
}

// A fringe is a pixel brighter or darker than all sixteen that it covers in a finer picture.
TEST(a_shadowed_post_before_a_sunlit_slope_has_no_fringe) {
    enum { WIDTH = 96, HEIGHT = 54, FINER = 4 };
    stage_reset();
    add_part(GN_SHAPE_WEDGE, V(0, 10, -40), V(400, 80, 120), turn(UP, 180));
    add_ground(400);
    add_part(GN_SHAPE_BLOCK, V(0, 5, 0), V(1, 30, 1), turn(V(0.2, 1, 0.3), 30));
    add_block(V(0, 12, 10), V(20, 40, 1));
    set_sun(180, 60);
    look(V(0.5, 5, 7), V(0, 6, 0));
    stage.frame.width = FINER * WIDTH, stage.frame.height = FINER * HEIGHT;
    const float *fine = draw(GN_OUTPUT_HDR);

    stage.frame.width = WIDTH, stage.frame.height = HEIGHT;
    stage.frame.msaa = 4;
    for (gn_path path = GN_PATH_RASTER; path <= GN_PATH_COMPUTE; path++) {
        stage.frame.shading = path;
        const float *hdr = draw(GN_OUTPUT_HDR);
        Mark *marks = keep_array(Mark, stage_pixels());
        size_t edges = 0;
        for (size_t pixel = 0; pixel < stage_pixels(); pixel++) {
            float low = INFINITY, high = 0;
            for (size_t i = 0; i < FINER * FINER; i++) {
                const size_t x = pixel % WIDTH * FINER + i % FINER, y = pixel / WIDTH * FINER + i / FINER;
                const float green = fine[3 * (y * FINER * WIDTH + x) + 1];
                low = MIN(low, green), high = MAX(high, green);
            }
            edges += high > 1.2f * low;
            if (hdr[3 * pixel + 1] < 0.98f * low || hdr[3 * pixel + 1] > 1.02f * high)
                marks[pixel] = MARK_BY_EDGE;
        }
        assert_true(edges > HEIGHT);
        check_marks(marks, stage_read(GN_OUTPUT_SUN), PROMISED_SHARE, "fringe");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sunlight_on_plastic_and_metal),
        cmocka_unit_test(the_suns_tint_intensity_and_fill),
        cmocka_unit_test(point_and_spot_lights_whatever_the_sun),
        cmocka_unit_test(sun_and_lamps_through_every_lens),
        cmocka_unit_test(the_nearest_of_600_lamps_lights_the_floor_while_the_camera_pans),
        cmocka_unit_test(lights_past_4096_of_a_kind_are_dropped_with_one_warning),
        cmocka_unit_test(odd_cones_and_ranges_are_finite_and_sensible),
        cmocka_unit_test(the_plain_sky_and_emission),
        cmocka_unit_test(ambient_light_follows_its_source_tint_and_contribution),
        cmocka_unit_test(mirrors_zero_normals_and_touching_lamps_leave_no_blotch),
        cmocka_unit_test(a_shadowed_post_before_a_sunlit_slope_has_no_fringe),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

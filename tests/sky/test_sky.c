// The sky, ambient light, haze, stars and flare, as the renderer draws them.
#include "sky/air.h"
#include "stage/stage.h"

#define SUN (120000.0 / 1024)
#define FLAT_SKY (15000.0 / 1024 / M_PI)

#define assert_color(actual, expected, share) check_color(actual, expected, share, __LINE__)

static gn_lighting *const lighting = &stage.frame.lighting;

static void check_color(Vec3 actual, Vec3 expected, double share, int line) {
    check_near(actual.x, expected.x, share * expected.x + 1e-6, "red", __FILE__, line);
    check_near(actual.y, expected.y, share * expected.y + 1e-6, "green", __FILE__, line);
    check_near(actual.z, expected.z, share * expected.z + 1e-6, "blue", __FILE__, line);
}

static void open_sky(uint32_t width, uint32_t height) {
    stage_reset();
    stage.frame.width = width, stage.frame.height = height;
    lighting->sky.mode = GN_SKY_ATMOSPHERE;
}

// The radiance that a picture of one pixel sees from the origin.
static Vec3 probe(Vec3 direction) {
    stage.frame.camera.fov_y = 0.01f;
    look(V(0, 0, 0), direction);
    return vec3_from_floats(draw(GN_OUTPUT_HDR));
}

// A white panel below the origin, facing up.
static Prop *add_panel(double depth, float roughness, float metallic) {
    Prop *panel = add_block(V(0, -depth - 1, 0), V(20, 2, 20));
    gn_material_desc material = gn_default_material();
    material.roughness = roughness, material.metallic = metallic;
    prop_set_material(panel, &material);
    return panel;
}

TEST(sky_radiance_matches_a_brute_force_integral) {
    const struct {
        double sun, turn, elevation; // the view is `turn` degrees round from the sun
    } views[] = {{85, 100, 89}, {85, 0, 1},  {40, 0, 47}, {40, 180, 50}, {40, 70, 4}, {10, 15, 8},
                 {10, 120, 25}, {2, 0, 4.5}, {2, 90, 80}, {2, 180, 10},  {-2, 20, 15}};
    open_sky(1, 1);
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        set_sun(130, views[i].sun);
        const Vec3 direction = sun_direction(130 + views[i].turn, views[i].elevation);
        const Vec3 expected = vec3_scale(air_radiance(direction, sun_direction(130, views[i].sun)), SUN);
        const Vec3 actual = probe(direction);
        print_message("sun at %g: %.3f %.3f %.3f of the integral\n", views[i].sun, actual.x / expected.x,
                      actual.y / expected.y, actual.z / expected.z);
        assert_color(actual, expected, 0.03);
    }
}

TEST(sunlight_is_attenuated_in_both_modes_and_ends_at_the_horizon) {
    open_sky(1, 1);
    stage_darken();
    add_panel(5, 1, 0);
    const double elevations[] = {90, 40, 10, 3, -0.1};
    for (lighting->sky.mode = 0; lighting->sky.mode <= GN_SKY_COLOR; lighting->sky.mode++)
        for (size_t i = 0; i < COUNT_OF(elevations); i++) {
            set_sun(0, elevations[i]);
            const Vec3 to_sun = sun_direction(0, elevations[i]);
            // A rough surface sends back 96% as matte and about 1% as gloss.
            assert_color(probe(V(0, -1, 0)),
                         vec3_scale(air_transmittance(to_sun), 0.97 * SUN * to_sun.y / M_PI), 0.03);
        }
}

TEST(the_sun_is_a_finite_disc_half_a_degree_wide) {
    open_sky(1, 1);
    set_sun(300, 30);
    lighting->sun.intensity = 20;
    const Vec3 inside = probe(sun_direction(300, 30));
    assert_true(inside.x > 10000 && inside.x <= 60000 && inside.z < inside.x);

    stage.frame.width = stage.frame.height = 64;
    stage.frame.camera.fov_y = RADIANS_PER_DEGREE;
    const float *hdr = draw(GN_OUTPUT_HDR);
    int covered = 0;
    for (size_t i = 0; i < stage_pixels(); i++)
        covered += hdr[3 * i] > 10000;
    assert_near(2 * sqrt(covered / M_PI) / 64, 0.53, 0.02);
}

enum { SKY_RINGS = 48, SKY_SECTORS = 48 };

// From -1 to 1. Elevation goes as its square, so that rings crowd towards the horizon.
static double ring_place(int ring) {
    return 2 * (ring + 0.5) / SKY_RINGS - 1;
}

static Vec3 sky_direction(int ring, int sector) {
    return sun_direction(360.0 * (sector + 0.5) / SKY_SECTORS,
                         90 * ring_place(ring) * fabs(ring_place(ring)));
}

typedef struct SkyMap {
    Vec3 radiance[SKY_RINGS][SKY_SECTORS];
} SkyMap;

static const SkyMap *probe_sky(void) {
    SkyMap *map = keep_array(SkyMap, 1);
    for (int ring = 0; ring < SKY_RINGS; ring++)
        for (int sector = 0; sector < SKY_SECTORS / 2; sector++) // the sun is in the north
            map->radiance[ring][sector] = map->radiance[ring][SKY_SECTORS - 1 - sector] =
                probe(sky_direction(ring, sector));
    return map;
}

// The mean radiance of the sky, weighted by the cosine to a normal.
static Vec3 mean_sky(const SkyMap *map, Vec3 normal) {
    Vec3 sum = {0};
    double total = 0;
    for (int ring = 0; ring < SKY_RINGS; ring++)
        for (int sector = 0; sector < SKY_SECTORS; sector++) {
            const Vec3 direction = sky_direction(ring, sector);
            const double weight = MAX(vec3_dot(direction, normal), 0) * hypot(direction.x, direction.z) *
                                  fabs(ring_place(ring));
            sum = vec3_add(sum, vec3_scale(map->radiance[ring][sector], weight));
            total += weight;
        }
    return vec3_scale(sum, 1 / total);
}

// What ambient light adds to what lies that way.
static Vec3 ambient_share(Vec3 direction) {
    const gn_ambient_source source = lighting->ambient.source;
    lighting->ambient.source = GN_AMBIENT_NONE;
    const Vec3 direct = probe(direction);
    lighting->ambient.source = source;
    return vec3_sub(probe(direction), direct);
}

TEST(matte_floors_walls_and_ceilings_take_the_mean_of_the_sky) {
    const double suns[] = {70, 25, 4}, tilts[] = {90, 47, 11, 0, -33, -90};
    for (size_t sun = 0; sun < COUNT_OF(suns); sun++) {
        open_sky(1, 1);
        set_sun(0, suns[sun]);
        const SkyMap *map = probe_sky();
        lighting->shadows.fill = 0;
        add_block(vec3_scale(sun_direction(0, suns[sun]), 100), V(30, 30, 30));
        Prop *matte = add_panel(5, 1, 0);
        for (size_t i = 0; i < 4 * COUNT_OF(tilts); i++) {
            const Vec3 normal = sun_direction(60 * (i % 4), tilts[i / 4]);
            prop_set_map(matte, affine_from_parts(vec3_scale(normal, -5), quat_look(normal), V(4, 4, 1)));
            assert_color(probe(vec3_scale(normal, -1)), mean_sky(map, normal), 0.02);
        }
    }
}

TEST(a_mirror_shows_the_sky) {
    open_sky(1, 1);
    const Vec3 zenith = probe(V(0, 1, 0));
    add_panel(5, 0, 1);
    assert_color(ambient_share(V(0, -1, 0)), zenith, 0.04);
}

TEST(ambient_settings_blend_the_sky_with_a_flat_colour) {
    open_sky(1, 1);
    add_panel(5, 1, 0);
    const Vec3 sky = ambient_share(V(0, -1, 0)), tint = {1, 0.5, 0.25};
    vec3_to_floats(tint, lighting->ambient.tint);
    lighting->ambient.intensity = 2;
    lighting->sky.contribution = 0.25f;
    assert_color(ambient_share(V(0, -1, 0)), vec3_scale(vec3_lerp(vec3_scale(tint, FLAT_SKY), sky, 0.25), 2),
                 0.05);
    lighting->sky.mode = GN_SKY_COLOR;
    assert_color(ambient_share(V(0, -1, 0)), vec3_scale(vec3_lerp(tint, V(1, 1, 1), 0.25), 2 * FLAT_SKY),
                 0.05);
    lighting->ambient.source = GN_AMBIENT_COLOR;
    assert_color(ambient_share(V(0, -1, 0)), vec3_scale(tint, 2 * FLAT_SKY), 0.05);
    assert_color(probe(UP), vec3_scale(vec3_from_floats(lighting->sky.color), FLAT_SKY), 0.002);
}

TEST(haze_hides_a_twentieth_at_500_studs) {
    open_sky(1, 1);
    Prop *panel = add_panel(500, 1, 0);
    Vec3 seen[2][2];
    for (int hazy = 0; hazy < 2; hazy++)
        for (int white = 0; white < 2; white++) {
            stage.frame.off = hazy ? GN_FEATURE_GTAO : GN_FEATURE_GTAO | GN_FEATURE_AERIAL;
            vec3_to_floats(V(white, white, white), panel->desc.color);
            seen[hazy][white] = probe(V(0, -1, 0));
        }
    assert_near((seen[1][1].y - seen[1][0].y) / (seen[0][1].y - seen[0][0].y), 0.95, 0.005);
    const Vec3 added = vec3_sub(seen[1][0], seen[0][0]);
    assert_true(added.z > added.y && added.y > added.x && added.x > 0);
}

static double total_green(void) {
    const float *hdr = draw(GN_OUTPUT_HDR);
    double sum = 0;
    for (size_t i = 0; i < stage_pixels(); i++)
        sum += hdr[3 * i + 1];
    return sum;
}

TEST(night_is_dark_but_not_void_and_has_stars) {
    open_sky(320, 180);
    look(V(0, 0, 0), V(0, 1, -1));
    set_sun(0, -40);
    stage.frame.exposure = GN_EXPOSURE_INSTANT;
    lighting->stars.luminance = 0;
    const double glow = total_green();
    const uint8_t *color = stage_read(GN_OUTPUT_COLOR);
    for (size_t i = 0; i < stage_pixels(); i++)
        assert_in_range(color[4 * i + 2], 10, 80);

    lighting->stars.luminance = 1;
    const double stars = total_green() - glow;
    assert_true(stars > 0.01 * glow);
    lighting->stars.luminance = 5;
    assert_near(total_green() - glow, 5 * stars, 0.05 * stars);
}

TEST(a_night_street_shows_its_ground_in_colour) {
    open_sky(160, 90);
    set_sun(0, -30);
    stage.frame.exposure = GN_EXPOSURE_INSTANT;
    vec3_to_floats(V(0.2, 0.5, 0.1), add_ground(2000)->desc.color);
    for (int i = 0; i < 3; i++)
        add_lamp(V(0, 10, -60 * i), 75, 100);
    look(V(10, 8, 90), V(0, 8, 0));
    const uint8_t *color = draw(GN_OUTPUT_COLOR);
    int lit = 0, white = 0;
    for (size_t i = 0; i < stage_pixels(); i++) {
        white += color[4 * i + 2] > 200;
        lit += color[4 * i + 1] > 60;
    }
    assert_true(lit > 100);
    assert_true(white < lit / 4); // the lamps' glints
}

// How much brighter the flare makes the picture's red, on average.
static double flare_gain(float intensity) {
    lighting->flare.intensity = 0;
    const uint8_t *plain = draw(GN_OUTPUT_COLOR);
    lighting->flare.intensity = intensity;
    const uint8_t *flared = draw(GN_OUTPUT_COLOR);
    double sum = 0;
    for (size_t i = 0; i < stage_pixels(); i++)
        sum += flared[4 * i] - plain[4 * i];
    return sum / stage_pixels();
}

TEST(each_flare_setting_acts_while_the_sun_is_in_sight) {
    open_sky(128, 72);
    set_sun(25, 15);
    const double gain = flare_gain(1);
    assert_true(gain > 1 && flare_gain(2) > 1.3 * gain);
    lighting->flare.ghost = 0;
    assert_true(flare_gain(1) < gain - 0.2);
    lighting->flare.ghost = 1, lighting->flare.scale = 2;
    assert_true(flare_gain(1) > 1.5 * gain);
    lighting->flare.tint[0] = 0;
    assert_near(flare_gain(1), 0, 0.01);

    lighting->flare.tint[0] = 1;
    set_sun(205, 15);
    assert_near(flare_gain(1), 0, 0);
    set_sun(25, 15);
    add_block(vec3_scale(sun_direction(25, 15), 20), V(3, 3, 3));
    assert_near(flare_gain(1), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sky_radiance_matches_a_brute_force_integral),
        cmocka_unit_test(sunlight_is_attenuated_in_both_modes_and_ends_at_the_horizon),
        cmocka_unit_test(the_sun_is_a_finite_disc_half_a_degree_wide),
        cmocka_unit_test(matte_floors_walls_and_ceilings_take_the_mean_of_the_sky),
        cmocka_unit_test(a_mirror_shows_the_sky),
        cmocka_unit_test(ambient_settings_blend_the_sky_with_a_flat_colour),
        cmocka_unit_test(haze_hides_a_twentieth_at_500_studs),
        cmocka_unit_test(night_is_dark_but_not_void_and_has_stars),
        cmocka_unit_test(a_night_street_shows_its_ground_in_colour),
        cmocka_unit_test(each_flare_setting_acts_while_the_sun_is_in_sight),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}

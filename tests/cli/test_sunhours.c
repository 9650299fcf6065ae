// gnomon sunhours at real sites, against another almanac and a ray cast at a tower.
#include "support/test.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "support/process.h"

enum { SIDE = 40, HEIGHT = 40, MOMENTS = 24 * 60 * 6 };

typedef struct Site {
    double latitude, longitude;
    const char *date;
    int days; // from 2000-01-01
} Site;

static const Vec3 tower_low = {-3, 0, -5}, tower_high = {5, 12, 1};

// The Astronomical Almanac's short formulas, as in Michalsky 1988, which go by right ascension and sidereal
// time, and Saemundsson's refraction. `days` count from noon on 2000-01-01.
static Vec3 toward_sun(const Site *site, double days) {
    const double degree = RADIANS_PER_DEGREE, anomaly = (357.528 + 0.9856003 * days) * degree;
    const double along =
        (280.460 + 0.9856474 * days + 1.915 * sin(anomaly) + 0.020 * sin(2 * anomaly)) * degree;
    const double tilt = (23.439 - 4e-7 * days) * degree, latitude = site->latitude * degree;
    const double ascension = atan2(cos(tilt) * sin(along), cos(along)),
                 declination = asin(sin(tilt) * sin(along));
    const double hour = (280.46062 + 360.98564737 * days + site->longitude) * degree - ascension;
    const double height =
        asin(sin(declination) * sin(latitude) + cos(declination) * cos(latitude) * cos(hour)) / degree;
    const double from_south = atan2(sin(hour), cos(hour) * sin(latitude) - tan(declination) * cos(latitude));
    const double lift = height > -2 ? 1.02 / 60 / tan((height + 10.3 / (height + 5.11)) * degree) : 0;
    const double seen = (height + lift) * degree;
    return (Vec3){-sin(from_south) * cos(seen), sin(seen), cos(from_south) * cos(seen)};
}

static bool sees(Vec3 point, Vec3 sun) {
    const Vec3 per_stud = {1 / sun.x, 1 / sun.y, 1 / sun.z};
    const Vec3 a = vec3_mul(vec3_sub(tower_low, point), per_stud),
               b = vec3_mul(vec3_sub(tower_high, point), per_stud);
    const Vec3 in = vec3_min(a, b), out = vec3_max(a, b);
    return sun.y > 0 && fmax(fmax(in.x, in.y), in.z) > fmin(fmin(out.x, out.y), out.z);
}

static Vec3 ground_under(int pixel) {
    const double studs = 2 * HEIGHT * tan(35 * RADIANS_PER_DEGREE) / SIDE;
    const div_t at = div(pixel, SIDE);
    return (Vec3){(at.rem + 0.5 - SIDE / 2.0) * studs, 0, (at.quot + 0.5 - SIDE / 2.0) * studs};
}

static void check_site(Site site) {
    write_temp("site.lua", "local slab, tower = game.Prefabs.Spawn('Part'), game.Prefabs.Spawn('Part')\n"
                           "slab.Size, slab.Position = Vector3.new(200, 2, 200), Vector3.new(0, -1, 0)\n"
                           "tower.Size, tower.Position = Vector3.new(8, 12, 6), Vector3.new(1, 6, -2)\n");
    assert_status(run_gnomon("sunhours", "site.lua", "--camera", "0,40,0:0,0,0", "--size", "40x40", "--step",
                             "12", "--at", format_text("%g,%g", site.latitude, site.longitude), "--date",
                             site.date, "-o", "hours.npy", "--aov", "depth=depth.npy", "--aov",
                             "sun=noon.npy"),
                  0);
    const float *hours = read_npy(temp_path("hours.npy")).floats,
                *depth = read_npy(temp_path("depth.npy")).floats,
                *lit_at_noon = read_npy(temp_path("noon.npy")).floats;
    const double noon = site.days - site.longitude / 360;
    Vec3 *suns = keep_array(Vec3, MOMENTS);
    double daylight = 0;
    for (int i = 0; i < MOMENTS; i++) {
        suns[i] = toward_sun(&site, noon - 0.5 + (i + 0.5) / MOMENTS);
        daylight += suns[i].y > 0 ? 24.0 / MOMENTS : 0;
    }
    int judged = 0, shaded = 0, shaded_at_noon = 0, wrong_at_noon = 0;
    double bias = 0, most = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        most = fmax(most, hours[pixel]);
        if (depth[pixel] < HEIGHT - 1e-3)
            continue;
        double expected = 0;
        for (int i = 0; i < MOMENTS; i++)
            expected += sees(ground_under(pixel), suns[i]) * 24.0 / MOMENTS;
        assert_near(hours[pixel], expected, 0.21); // half a step as the shadow comes, and half as it goes
        const bool lit = sees(ground_under(pixel), toward_sun(&site, noon));
        judged++, shaded += expected < daylight - 1, bias += hours[pixel] - expected;
        shaded_at_noon += !lit, wrong_at_noon += lit != (lit_at_noon[pixel] == 1);
    }
    assert_true(judged > 1500 && shaded > 200 && shaded_at_noon > 30);
    assert_in_range(wrong_at_noon, 0, 1);
    assert_near(most, daylight, 0.015);
    assert_near(bias / judged, 0, 0.015);
}

TEST(tokyo_in_winter) {
    check_site((Site){35.7, 139.7, "2027-12-21", 10216});
}

TEST(sydney_in_winter) {
    check_site((Site){-33.9, 151.2, "2027-06-21", 10033});
}

// Near an equinox these two gain minutes a day, so the site's own midnight counts.
TEST(fairbanks_in_spring) {
    check_site((Site){64.8, -147.7, "2027-03-21", 9941});
}

TEST(ushuaia_in_spring) {
    check_site((Site){-54.8, -68.3, "2027-09-23", 10127});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokyo_in_winter),
        cmocka_unit_test(sydney_in_winter),
        cmocka_unit_test(fairbanks_in_spring),
        cmocka_unit_test(ushuaia_in_spring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

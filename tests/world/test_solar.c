#include "support/test.h"

#include "world/solar.h"

static double utc(int year, int month, int day, double hours) {
    double seconds;
    assert_true(solar_date(year, month, day, &seconds));
    return seconds + hours * 3600;
}

// The worked example in Reda and Andreas, "Solar Position Algorithm for Solar Radiation Applications".
TEST(matches_an_independent_algorithm) {
    const SolarPosition sun = solar_position(39.742476, -105.1786, utc(2003, 10, 17, 19 + 30.5 / 60));
    assert_near(sun.azimuth, 194.34024, 0.02);
    assert_near(sun.elevation, 90 - 50.11162, 0.02);
}

static SolarPosition highest(double latitude, double longitude, double day) {
    SolarPosition best = {.elevation = -90};
    for (int second = 0; second < 86400; second += 5) {
        const SolarPosition sun = solar_position(latitude, longitude, day + second);
        best = sun.elevation > best.elevation ? sun : best;
    }
    return best;
}

TEST(noon_at_a_solstice_shows_the_earths_tilt) {
    const SolarPosition london = highest(51.5, 0, utc(2027, 6, 21, 0));
    assert_near(london.elevation, 90 - 51.5 + 23.44, 0.02);
    assert_near(london.azimuth, 180, 0.1);
    const SolarPosition sydney = highest(-33.9, 151.2, utc(1960, 6, 21, 0));
    assert_near(sydney.elevation, 90 - 33.9 - 23.44, 0.04);
    assert_near(remainder(sydney.azimuth, 360), 0, 0.1);
    assert_near(highest(90, 0, utc(2027, 12, 21, 0)).elevation, -23.44, 0.03);
}

TEST(dates_follow_the_calendar) {
    double seconds;
    assert_near(utc(1970, 1, 2, 0), 86400, 0);
    assert_true(solar_date(2024, 2, 29, &seconds));
    assert_false(solar_date(2100, 2, 29, &seconds));
    assert_false(solar_date(2027, 13, 1, &seconds));
    assert_false(solar_date(2027, 1, 0, &seconds));
    assert_false(solar_date(2027, 1, 366, &seconds));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_an_independent_algorithm),
        cmocka_unit_test(noon_at_a_solstice_shows_the_earths_tilt),
        cmocka_unit_test(dates_follow_the_calendar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

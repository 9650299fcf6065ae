// Jean Meeus, "Astronomical Algorithms" (1998), chapters 25 and 28, as NOAA's solar calculator applies them.
#include "world/solar.h"

#include <time.h>

#include "base/geometry.h"

enum { SECONDS_PER_DAY = 86400 };
#define J2000_UNIX_SECONDS 946728000.0 // noon on 2000-01-01

// The sun as seen from the Earth's centre, in radians.
typedef struct Ephemeris {
    double declination;
    double equation_of_time; // how far the true sun's hour angle is ahead of the mean sun's
} Ephemeris;

static double radians(double degrees) {
    return degrees * RADIANS_PER_DEGREE;
}

// `t` counts Julian centuries from J2000.
static Ephemeris ephemeris_at(double t) {
    const double mean_longitude = radians(280.46646 + t * (36000.76983 + t * 0.0003032));
    const double anomaly = radians(357.52911 + t * (35999.05029 - t * 0.0001537));
    const double eccentricity = 0.016708634 - t * (0.000042037 + t * 0.0000001267);
    const double centre = sin(anomaly) * (1.914602 - t * (0.004817 + t * 0.000014)) +
                          sin(2 * anomaly) * (0.019993 - t * 0.000101) + sin(3 * anomaly) * 0.000289;
    const double moon_node = radians(125.04 - 1934.136 * t);
    const double longitude = mean_longitude + radians(centre - 0.00569 - 0.00478 * sin(moon_node));
    const double obliquity = radians(23.4392911 - t * 0.0130042 + 0.00256 * cos(moon_node));

    const double y = pow(tan(obliquity / 2), 2);
    return (Ephemeris){
        .declination = asin(sin(obliquity) * sin(longitude)),
        .equation_of_time = y * sin(2 * mean_longitude) - 2 * eccentricity * sin(anomaly) +
                            4 * eccentricity * y * sin(anomaly) * cos(2 * mean_longitude) -
                            0.5 * y * y * sin(4 * mean_longitude) -
                            1.25 * eccentricity * eccentricity * sin(2 * anomaly),
    };
}

// How many arcseconds the atmosphere lifts a sun that is truly at `elevation` degrees.
static double refraction(double elevation) {
    const double slope = tan(radians(elevation));
    if (elevation > 85)
        return 0;
    if (elevation > 5)
        return 58.1 / slope - 0.07 / pow(slope, 3) + 0.000086 / pow(slope, 5);
    if (elevation > -0.575)
        return 1735 + elevation * (-518.2 + elevation * (103.4 + elevation * (-12.79 + elevation * 0.711)));
    return -20.774 / slope;
}

bool solar_date(int year, int month, int day, double *unix_seconds) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day > 31)
        return false;
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    *unix_seconds = (double)timegm(&date);
    return date.tm_mon == month - 1 &&
           date.tm_mday == day; // timegm carries a day past the month's end into the next
}

SolarPosition solar_position(double latitude, double longitude, double unix_seconds) {
    const double days = (unix_seconds - J2000_UNIX_SECONDS) / SECONDS_PER_DAY;
    const Ephemeris sun = ephemeris_at(days / 36525);
    const double hour_angle = 2 * M_PI * fmod(days, 1) + radians(longitude) + sun.equation_of_time;

    const double polar = sin(sun.declination), meridian = cos(sun.declination) * cos(hour_angle);
    const double east = -cos(sun.declination) * sin(hour_angle);
    const double north = polar * cos(radians(latitude)) - meridian * sin(radians(latitude));
    const double up = polar * sin(radians(latitude)) + meridian * cos(radians(latitude));

    const double elevation = atan2(up, hypot(east, north)) / RADIANS_PER_DEGREE;
    return (SolarPosition){.azimuth = fmod(atan2(east, north) / RADIANS_PER_DEGREE + 360, 360),
                           .elevation = elevation + refraction(elevation) / 3600};
}

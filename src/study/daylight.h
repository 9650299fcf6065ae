// The sun's positions through a day, by the midpoint rule between sunrise and sunset.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "world/solar.h"

typedef struct SiteDay {
    double latitude, longitude; // degrees north and east
    double date;                // seconds from 1970 to its start in UTC
    double step_minutes;        // the most between two positions
} SiteDay;

typedef struct SunSample {
    SolarPosition sun;
    float hours; // that it stands for
} SunSample;

typedef struct Daylight {
    Array(SunSample) samples;
    double hours;
    SolarPosition noon; // by the site's mean solar time
} Daylight;

// The caller frees `samples` either way.
bool daylight_plan(Daylight *daylight, const SiteDay *day, Error *error);

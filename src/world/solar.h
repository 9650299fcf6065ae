// Where the sun stands in the sky of a place on Earth.
#pragma once

#include "base/common.h"

typedef struct SolarPosition {
    double azimuth;   // degrees clockwise from north, 0..360
    double elevation; // degrees above the horizon, as seen through the atmosphere's refraction
} SolarPosition;

// Seconds from 1970-01-01 to the start of a Gregorian date, both in UTC. False if there is no such date.
bool solar_date(int year, int month, int day, double *unix_seconds);

// Latitude is degrees north and longitude is degrees east. Within 0.1 degrees from 1800 to 2200.
SolarPosition solar_position(double latitude, double longitude, double unix_seconds);

// The atmosphere of Hillaire 2020 by brute force: nested sums in double precision, with no tables.
// Both functions are for an eye at sea level, and take unit vectors.
#pragma once

#include "base/geometry.h"

Vec3 air_transmittance(Vec3 to_sun);
// Per unit of the sun's irradiance, with multiple scattering.
Vec3 air_radiance(Vec3 direction, Vec3 to_sun);

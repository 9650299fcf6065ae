// Maps a day's hours of direct sun on every visible surface.
#pragma once

#include "session/job.h"
#include "study/daylight.h"

// Studies the job's one input as it is at frame 0. Outputs of GN_OUTPUT_COLOR get the heat map, or in the
// formats that hold numbers the hours, with NaN on the sky. The others show the scene at noon.
bool sun_hours_map(const JobDesc *desc, const SiteDay *day, Error *error);

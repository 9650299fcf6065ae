#include "study/daylight.h"

#include <math.h>

enum { HOUR = 3600, DAY = 24 * HOUR, SEARCH_SECONDS = 5 };

static SolarPosition sun_at(const SiteDay *day, double seconds_into_day) {
    const double local_midnight = day->date - day->longitude / 360 * DAY;
    return solar_position(day->latitude, day->longitude, local_midnight + seconds_into_day);
}

static bool add_spell(Daylight *daylight, const SiteDay *day, double start, double end) {
    const int count = (int)ceil((end - start) / (60 * day->step_minutes));
    const double step = (end - start) / count;
    for (int i = 0; i < count; i++)
        if (!array_push(&daylight->samples, (SunSample){sun_at(day, start + (i + 0.5) * step), step / HOUR}))
            return false;
    daylight->hours += (end - start) / HOUR;
    return true;
}

// Near a pole the sun may be up all day, not at all, or in two spells.
bool daylight_plan(Daylight *daylight, const SiteDay *day, Error *error) {
    *daylight = (Daylight){.noon = sun_at(day, DAY / 2.0)};
    for (int time = 0, risen = 0; time <= DAY; time += SEARCH_SECONDS) {
        if (time < DAY && sun_at(day, time + SEARCH_SECONDS / 2.0).elevation > 0)
            continue;
        if (time > risen && !add_spell(daylight, day, risen, time))
            return error_memory(error);
        risen = time + SEARCH_SECONDS;
    }
    return true;
}

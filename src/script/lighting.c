// game.Lighting.
#include "script/values.h"
#include "world/solar.h"

// The group's name is the key that was read.
static int get_group(lua_State *L) {
    Component group = COMPONENT_SUN;
    while (strcmp(component_table[group].name, lua_tostring(L, 2)) != 0)
        group++;
    return push_component(L, world_find(world_of(L), SETTINGS_ID), group);
}

static int sun_position(lua_State *L) {
    const double latitude = check_number(L, 1, "latitude"), longitude = check_number(L, 2, "longitude");
    const char *date = check_name(L, 3, "date");
    const double hours = check_number(L, 4, "hours");
    struct tm day = {0};
    const char *end = strptime(date, "%Y-%m-%d", &day);
    double midnight;
    if (!end || *end || !solar_date(day.tm_year + 1900, day.tm_mon + 1, day.tm_mday, &midnight))
        fail(L, "date must be a day written as YYYY-MM-DD, not '%.40s'", date);
    if (!isfinite(longitude + hours))
        fail(L, "longitude and hours must be finite");
    const SolarPosition sun = solar_position(CLAMP(latitude, -90, 90), longitude, midnight + hours * 3600);
    return push_two_numbers(L, sun.azimuth, sun.elevation);
}

// clang-format off
const Library lighting_library = {
    "game.Lighting", "The sun, the sky and the exposure.",
    (const Member[]){
        {"Sun", get_group, NULL, "Sun"},
        {"Ambient", get_group, NULL, "Ambient"},
        {"Sky", get_group, NULL, "Sky"},
        {"Stars", get_group, NULL, "Stars"},
        {"Flare", get_group, NULL, "Flare"},
        {"Exposure", get_group, NULL, "Exposure"},
        {"Shadows", get_group, NULL, "Shadows"},
        {"SunPosition", sun_position, "latitude: number, longitude: number, date: string, hours: number", "number, number",
         "The real sun's azimuth and elevation, from degrees north and east, a day as YYYY-MM-DD, and hours UTC."},
        {0}}};
// clang-format on

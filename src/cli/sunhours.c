// Adds up the renderer's sun visibility over a day, by the midpoint rule between sunrise and sunset.
#include <time.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/heat_map.h"
#include "cli/studio.h"
#include "world/solar.h"

enum { HOUR = 3600, DAY = 24 * HOUR, SEARCH_SECONDS = 5 };

typedef struct SunSample {
    SolarPosition sun;
    float hours; // that it stands for
} SunSample;

typedef struct Day {
    Array(SunSample) samples;
    double hours;
} Day;

static SolarPosition sun_at(const Options *options, double seconds_into_day) {
    const double local_midnight = options->date - options->longitude / 360 * DAY;
    return solar_position(options->latitude, options->longitude, local_midnight + seconds_into_day);
}

static bool add_daylight(Day *day, const Options *options, double start, double end) {
    const int count = (int)ceil((end - start) / (60 * options->step_minutes));
    const double step = (end - start) / count;
    for (int i = 0; i < count; i++)
        if (!array_push(&day->samples, (SunSample){sun_at(options, start + (i + 0.5) * step), step / HOUR}))
            return false;
    day->hours += (end - start) / HOUR;
    return true;
}

// Near a pole the sun may be up all day, not at all, or in two spells.
static bool plan_day(Day *day, const Options *options, Error *error) {
    for (int time = 0, risen = 0; time <= DAY; time += SEARCH_SECONDS) {
        if (time < DAY && sun_at(options, time + SEARCH_SECONDS / 2.0).elevation > 0)
            continue;
        if (time > risen && !add_daylight(day, options, risen, time))
            return error_memory(error);
        risen = time + SEARCH_SECONDS;
    }
    return true;
}

// Shadows reach over the whole world, whatever its scripts chose, and nothing is spent on looks.
static void prepare_frame(const World *world, gn_frame *frame) {
    Bounds bounds;
    if (world_bounds(world, &bounds))
        frame->camera.far_z = MAX(frame->camera.far_z, stage_reach(&bounds, &frame->camera));
    gn_lighting *lighting = &frame->lighting;
    lighting->shadows.enabled = true, lighting->shadows.distance = frame->camera.far_z;
    lighting->shadows.max_point_lights = lighting->shadows.max_spot_lights = 0;
    lighting->sun.intensity = 1;
    lighting->sky.mode = GN_SKY_COLOR;
    frame->off |= GN_FEATURE_GTAO | GN_FEATURE_BLOOM | GN_FEATURE_AERIAL;
    frame->smaa = GN_SMAA_OFF;
    frame->quad_count = 0;
}

static bool draw(Studio *studio, SolarPosition sun, Error *error) {
    studio->frame_started = clock_seconds();
    studio->frame.lighting.sun.azimuth = (float)sun.azimuth;
    studio->frame.lighting.sun.elevation = (float)sun.elevation;
    return studio_draw(studio, error) && gn_wait(studio->renderer, error) && studio_record(studio, error);
}

static bool add_up(Studio *studio, const Day *day, Picture *hours, Error *error) {
    Progress progress = progress_start(day->samples.count);
    float *sums = hours->pixels;
    bool ok = true;
    for (size_t n = 0; ok && n < day->samples.count; n++) {
        const SunSample *sample = &day->samples.items[n];
        Picture lit = {0};
        ok = draw(studio, sample->sun, error) &&
             picture_read(&lit, studio->renderer, &studio->frame, GN_OUTPUT_SUN, error);
        for (size_t i = 0; ok && i < picture_area(hours); i++)
            sums[i] += sample->hours * ((const float *)lit.pixels)[i];
        picture_free(&lit);
        progress_advance(&progress, 1);
    }
    progress_finish(&progress);
    return ok;
}

static bool mask_sky(Studio *studio, Picture *hours, Error *error) {
    Picture depth;
    const bool ok = picture_read(&depth, studio->renderer, &studio->frame, GN_OUTPUT_DEPTH, error);
    for (size_t i = 0; ok && i < picture_area(hours); i++)
        if (isinf(((const float *)depth.pixels)[i]))
            ((float *)hours->pixels)[i] = NAN;
    picture_free(&depth);
    return ok;
}

static bool paint(Studio *studio, const Day *day, const Picture *hours, Picture *picture, Error *error) {
    const Options *options = studio->options;
    char date[16], title[128];
    strftime(date, sizeof date, "%F", gmtime_r(&(time_t){(time_t)options->date}, &(struct tm){0}));
    snprintf(title, sizeof title, "Hours of sun, %s, %.4g°%c %.5g°%c", date, fabs(options->latitude),
             options->latitude < 0 ? 'S' : 'N', fabs(options->longitude), options->longitude < 0 ? 'W' : 'E');
    Picture normals;
    const bool ok = picture_read(&normals, studio->renderer, &studio->frame, GN_OUTPUT_NORMAL, error) &&
                    heat_map_paint(&(HeatMap){hours, &normals, day->hours, title}, picture, error);
    picture_free(&normals);
    return ok;
}

static bool save(Studio *studio, const Day *day, const Picture *hours, const Output *output,
                 const Subject *subject, Error *error) {
    if (output->source != GN_OUTPUT_COLOR)
        return studio_save(studio, output, subject, error);
    const bool as_numbers = output->format == FORMAT_NPY || output->format == FORMAT_EXR;
    Picture picture = {0};
    const bool ok =
        (as_numbers ? picture_copy(&picture, hours, error) : paint(studio, day, hours, &picture, error)) &&
        saver_add(&studio->saver, output, subject, &picture, error);
    picture_free(&picture);
    return ok;
}

static bool study(Studio *studio, const Day *day, Picture *hours, Error *error) {
    const Options *options = studio->options;
    const Subject subject = studio_subject(options, 0, 0);
    if (!studio_advance(studio, ticks_in(options->time), 0, error))
        return false;
    prepare_frame(studio->host->world, &studio->frame);
    if (!picture_create(hours, GN_OUTPUT_SUN, options->frame.width, options->frame.height, error) ||
        !add_up(studio, day, hours, error))
        return false;
    const SolarPosition noon = sun_at(options, DAY / 2.0); // for the outputs of --aov
    if (!draw(studio, noon, error) || !mask_sky(studio, hours, error))
        return false;
    array_each (output, &options->outputs)
        if (!save(studio, day, hours, output, &subject, error))
            return false;
    stats_count_parts(&studio->stats, studio->host->world);
    return studio_finish(studio, &subject, error);
}

bool command_sunhours(const Options *options, Error *error) {
    Studio studio;
    Day day = {0};
    Picture hours = {0};
    Host *host = studio_open(&studio, options, error) && plan_day(&day, options, error)
                     ? studio_load(&studio, 0, error)
                     : NULL;
    const bool ok = host && studio_show(&studio, host, error) && study(&studio, &day, &hours, error);
    picture_free(&hours);
    array_free(&day.samples);
    studio_close(&studio);
    return ok;
}

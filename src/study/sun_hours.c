// Adds up the renderer's sun visibility over the day.
#include "study/sun_hours.h"

#include <time.h>

#include "session/fit.h"
#include "study/heat_map.h"

typedef struct Study {
    Job job;
    const SiteDay *day;
    Daylight daylight;
    Picture hours;
} Study;

// Shadows reach over the whole world, whatever its scripts chose, and nothing is spent on looks.
static void prepare_frame(const World *world, gn_frame *frame) {
    Bounds bounds;
    if (world_bounds(world, &bounds))
        frame->camera.far_z = MAX(frame->camera.far_z, fit_reach(&bounds, &frame->camera));
    gn_lighting *lighting = &frame->lighting;
    lighting->shadows.enabled = true, lighting->shadows.distance = INFINITY;
    lighting->shadows.max_point_lights = lighting->shadows.max_spot_lights = 0;
    lighting->sun.intensity = 1;
    lighting->sky.mode = GN_SKY_COLOR;
    frame->off |= GN_FEATURE_GTAO | GN_FEATURE_BLOOM | GN_FEATURE_AERIAL;
    frame->smaa = GN_SMAA_OFF;
    frame->quad_count = 0;
}

static bool draw(Job *job, SolarPosition sun, Error *error) {
    Runner *runner = &job->runner;
    runner->frame_started = clock_seconds();
    runner->frame.lighting.sun.azimuth = (float)sun.azimuth;
    runner->frame.lighting.sun.elevation = (float)sun.elevation;
    return runner_draw(runner, error) && gn_wait(runner->display.renderer, error) &&
           runner_record(runner, &job->stats, error);
}

static bool read_output(Study *study, gn_output source, Picture *picture, Error *error) {
    const Runner *runner = &study->job.runner;
    return picture_read(picture, runner->display.renderer, &runner->frame, source, error);
}

static bool add_up(Study *study, Error *error) {
    const size_t count = study->daylight.samples.count;
    float *sums = study->hours.pixels;
    bool ok = true;
    job_report_progress(&study->job, 0, count);
    for (size_t n = 0; ok && n < count; n++) {
        const SunSample *sample = &study->daylight.samples.items[n];
        Picture lit = {0};
        ok = draw(&study->job, sample->sun, error) && read_output(study, GN_OUTPUT_SUN, &lit, error);
        for (size_t i = 0; ok && i < picture_area(&lit); i++)
            sums[i] += sample->hours * ((const float *)lit.pixels)[i];
        picture_free(&lit);
        job_report_progress(&study->job, n + 1, count);
    }
    return ok;
}

static bool mask_sky(Study *study, Error *error) {
    Picture depth;
    const bool ok = read_output(study, GN_OUTPUT_DEPTH, &depth, error);
    for (size_t i = 0; ok && i < picture_area(&depth); i++)
        if (isinf(((const float *)depth.pixels)[i]))
            ((float *)study->hours.pixels)[i] = NAN;
    picture_free(&depth);
    return ok;
}

static bool paint(Study *study, Picture *picture, Error *error) {
    const SiteDay *day = study->day;
    char date[16], title[128];
    strftime(date, sizeof date, "%F", gmtime_r(&(time_t){(time_t)day->date}, &(struct tm){0}));
    snprintf(title, sizeof title, "Hours of sun, %s, %.4g°%c %.5g°%c", date, fabs(day->latitude),
             day->latitude < 0 ? 'S' : 'N', fabs(day->longitude), day->longitude < 0 ? 'W' : 'E');
    Picture normals;
    const bool ok =
        read_output(study, GN_OUTPUT_NORMAL, &normals, error) &&
        heat_map_paint(&(HeatMap){&study->hours, &normals, study->daylight.hours, title}, picture, error);
    picture_free(&normals);
    return ok;
}

static bool save(Study *study, const Output *output, const Subject *subject, Error *error) {
    if (output->source != GN_OUTPUT_COLOR)
        return job_save(&study->job, output, subject, error);
    const bool as_numbers = output->format == FORMAT_NPY || output->format == FORMAT_EXR;
    Picture picture = {0};
    const bool ok =
        (as_numbers ? picture_copy(&picture, &study->hours, error) : paint(study, &picture, error)) &&
        saver_add(&study->job.saver, output, subject, &picture, error);
    picture_free(&picture);
    return ok;
}

static bool run(Study *study, Error *error) {
    Job *job = &study->job;
    Runner *runner = &job->runner;
    const Subject subject = job_subject(job, 0, 0);
    Session *session = job_load(job, 0, error);
    if (!session || !job_show(job, session, &subject, error) ||
        !runner_advance(runner, runner->desc.timeline.start, 0, error) ||
        !outbox_end_reads(&job->outbox, error))
        return false;
    prepare_frame(session->world, &runner->frame);
    if (!picture_create(&study->hours, GN_OUTPUT_SUN, session->width, session->height, error) ||
        !add_up(study, error) || !draw(job, study->daylight.noon, error) || !mask_sky(study, error))
        return false;
    array_each (output, &job->desc->outputs)
        if (!save(study, output, &subject, error))
            return false;
    job_conclude_input(job);
    return job_write_stats(job, &subject, error) && job_finish(job, error);
}

bool sun_hours_map(const JobDesc *desc, const SiteDay *day, Error *error) {
    Study study = {.day = day};
    const bool ok =
        job_open(&study.job, desc, error) && daylight_plan(&study.daylight, day, error) && run(&study, error);
    picture_free(&study.hours);
    array_free(&study.daylight.samples);
    job_close(&study.job);
    return ok;
}

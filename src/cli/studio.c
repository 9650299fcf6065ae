#include "cli/studio.h"

#include "base/clock.h"
#include "cli/console.h"

static void open_device(Task *task) {
    Studio *studio = (Studio *)task;
    gn_renderer_desc desc = gn_default_renderer();
    desc.device = studio->options->device;
    desc.warn = studio->stats.log.warn, desc.warn_context = studio->stats.log.context;
    studio->renderer = gn_renderer_create(&desc, &studio->opening_error);
    if (studio->renderer && (studio->painter = painter_create(studio->renderer, &studio->opening_error)))
        studio->view = view_create(studio->renderer, false, &studio->opening_error);
}

bool studio_open(Studio *studio, const Options *options, Error *error) {
    *studio = (Studio){{open_device}, .options = options};
    stats_init(&studio->stats);
    console_catch_interrupts();
    array_each (output, &options->outputs)
        if (!pattern_check_folder(output->pattern, error))
            return false;
    if (options->stats && !pattern_check_folder(options->stats, error))
        return false;
    studio->workers = studio->saver.workers = workers_create(error);
    if (studio->workers)
        workers_submit(studio->workers, &studio->opening);
    return studio->workers;
}

void studio_close(Studio *studio) {
    if (studio->workers)
        workers_wait(studio->workers, &studio->opening);
    saver_discard(&studio->saver);
    workers_destroy(studio->workers);
    view_destroy(studio->view);
    painter_destroy(studio->painter);
    host_close(studio->host);
    gn_renderer_destroy(studio->renderer);
    stats_free(&studio->stats);
}

Subject studio_subject(const Options *options, size_t index, uint64_t frame) {
    return (Subject){options->connect ? "server" : options->inputs.items[index], index, frame};
}

Host *studio_load(Studio *studio, size_t index, Error *error) {
    const Options *options = studio->options;
    const HostDesc desc = {options, options->connect ? NULL : options->inputs.items[index],
                           &studio->stats.log, options->connect ? HOST_CLIENT : HOST_LOCAL};
    return host_open(&desc, error);
}

bool studio_show(Studio *studio, Host *host, Error *error) {
    if (workers_finished(studio->workers, &studio->opening) && studio->view)
        view_follow(studio->view, NULL, NULL);
    host_close(studio->host);
    studio->host = host;
    if (!host_start(host, error))
        return false;
    if (studio->options->turntable)
        studio->pivot = stage_pivot(host->world, studio->options);
    workers_wait(studio->workers, &studio->opening);
    if (!studio->view)
        return error_set(error, studio->opening_error.status, "%s", studio->opening_error.message);
    return view_follow(studio->view, host->world, error);
}

uint64_t studio_ticks(const Options *options, uint64_t number) {
    return (uint64_t)llround(TICKS_PER_SECOND * (double)number / options->fps);
}

bool studio_advance(Studio *studio, uint64_t ticks, uint64_t number, Error *error) {
    const Options *options = studio->options;
    studio->frame_started = clock_seconds();
    if (!host_run_to(studio->host, ticks, error))
        return false;
    studio->times.script = milliseconds_since(studio->frame_started);

    const double start = clock_seconds();
    if (!view_sync(studio->view, error))
        return false;
    studio->frame = host_frame(studio->host);
    if (options->turntable)
        stage_turn(options, studio->pivot, number, &studio->frame);
    painter_begin(studio->painter, &studio->frame, 1);
    painter_labels(studio->painter, studio->host->world);
    studio->times.view = milliseconds_since(start);
    return painter_finish(studio->painter, &studio->frame, error);
}

bool studio_draw(Studio *studio, Error *error) {
    if (!gn_render(studio->renderer, &studio->frame, error))
        return false;
    studio->host->profile.render = gn_get_stats(studio->renderer);
    return true;
}

bool studio_record(Studio *studio, Error *error) {
    studio->times.wall = milliseconds_since(studio->frame_started);
    studio->host->profile.render = gn_get_stats(studio->renderer);
    return stats_add_frame(&studio->stats, studio->times, &studio->host->profile.render, error);
}

bool studio_save(Studio *studio, const Output *output, const Subject *subject, Error *error) {
    const bool radiance = output->source == GN_OUTPUT_COLOR && output->format == FORMAT_EXR;
    Picture picture, color = {0};
    bool ok = picture_read(&picture, studio->renderer, &studio->frame,
                           radiance ? GN_OUTPUT_HDR : output->source, error);
    if (ok && radiance && studio->frame.transparent)
        ok = picture_read(&color, studio->renderer, &studio->frame, GN_OUTPUT_COLOR, error);
    picture.color = color.pixels;
    ok = ok && saver_add(&studio->saver, output, subject, &picture, error);
    picture_free(&picture);
    return ok;
}

bool studio_finish(Studio *studio, const Subject *subject, Error *error) {
    const char *pattern = studio->options->stats;
    return saver_flush(&studio->saver, error) &&
           (!pattern || stats_write(&studio->stats, pattern, subject, error));
}

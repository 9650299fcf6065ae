#include "session/runner.h"

uint64_t timeline_ticks(const Timeline *timeline, uint64_t number) {
    return timeline->start + (uint64_t)llround(TICKS_PER_SECOND * (double)number / timeline->fps);
}

// The first frame that shows the world after at least `ticks`.
static uint64_t first_frame_after(const Timeline *timeline, uint64_t ticks) {
    const double since = (double)ticks - (double)timeline->start - 0.5;
    return (uint64_t)ceil(MAX(since, 0) * timeline->fps / TICKS_PER_SECOND);
}

static void open_device(Task *task) {
    Runner *runner = (Runner *)task;
    display_open(&runner->display, runner->desc.device, (gn_window){0}, runner->log, &runner->opening_error);
}

bool runner_open(Runner *runner, const RunnerDesc *desc, const Log *log, Error *error) {
    *runner = (Runner){{open_device}, .desc = *desc, .log = log, .workers = workers_create(error)};
    if (runner->workers)
        workers_submit(runner->workers, &runner->opening);
    return runner->workers;
}

void runner_close(Runner *runner) {
    if (runner->workers)
        workers_wait(runner->workers, &runner->opening);
    workers_destroy(runner->workers);
    display_close(&runner->display);
    session_close(runner->session);
}

bool runner_show(Runner *runner, Session *session, Error *error) {
    const Display *display = &runner->display;
    if (workers_finished(runner->workers, &runner->opening) && display->view)
        view_follow(display->view, NULL, NULL);
    session_close(runner->session);
    runner->session = session;
    if (!session_start(session, error))
        return false;
    workers_wait(runner->workers, &runner->opening);
    if (!display->view)
        return error_set(error, runner->opening_error.status, "%s", runner->opening_error.message);
    return view_follow(display->view, session->world, error);
}

static void turn_to(Runner *runner, uint64_t number) {
    const uint64_t frames = runner->desc.timeline.turntable;
    if (frames)
        framing_turn(&runner->session->framing, 360.0 * (double)(number % frames) / (double)frames);
}

// Each tick sees the camera of the frame that will show it, whichever frames are being drawn.
static bool run_to(Runner *runner, uint64_t ticks, uint64_t number, Error *error) {
    Session *session = runner->session;
    while (session->ticks < ticks) {
        turn_to(runner, first_frame_after(&runner->desc.timeline, session->ticks + 1));
        if (!session_tick(session, error))
            return false;
    }
    turn_to(runner, number);
    return true;
}

bool runner_advance(Runner *runner, uint64_t ticks, uint64_t number, Error *error) {
    const Display *display = &runner->display;
    runner->frame_started = clock_seconds();
    if (!run_to(runner, ticks, number, error))
        return false;
    runner->times.script = milliseconds_since(runner->frame_started);

    const double start = clock_seconds();
    if (!view_sync(display->view, error))
        return false;
    runner->frame = runner->desc.quality;
    session_frame(runner->session, &runner->frame);
    painter_begin(display->painter, &runner->frame, 1);
    painter_labels(display->painter, runner->session->world);
    runner->times.view = milliseconds_since(start);
    return painter_finish(display->painter, &runner->frame, error);
}

bool runner_draw(Runner *runner, Error *error) {
    if (!gn_render(runner->display.renderer, &runner->frame, error))
        return false;
    runner->session->profile.render = gn_get_stats(runner->display.renderer);
    return true;
}

bool runner_record(Runner *runner, Stats *stats, Error *error) {
    runner->times.wall = milliseconds_since(runner->frame_started);
    runner->session->profile.render = gn_get_stats(runner->display.renderer);
    return stats_add_frame(stats, runner->times, &runner->session->profile.render, error);
}

// Each subcommand turns its options into one call, and its result into text.
#include "cli/commands.h"

#include "cli/console.h"
#include "cli/timings.h"
#include "session/batch.h"
#include "session/benchmark.h"
#include "session/service.h"
#include "study/sun_hours.h"
#include "window/player.h"

enum { DEFAULT_BENCH_FRAMES = 100, MAX_DEVICES = 64 };

// For the commands that draw without a window.
static JobDesc start_job(const Options *options, ProgressBar *bar) {
    console_die_on_interrupt();
    JobDesc job = options->job;
    job.log = &console_log, job.progress = console_progress, job.context = bar;
    return job;
}

bool command_render(const Options *options, Error *error) {
    const JobDesc job = start_job(options, &(ProgressBar){0});
    const Timeline *timeline = &job.runner.timeline;
    FrameRange frames = {options->first_frame, options->last_frame};
    if (options->has_time)
        frames.first = frames.last = (uint64_t)llround(options->time * timeline->fps);
    else if (timeline->turntable && !options->has_frames)
        frames.last = timeline->turntable - 1;
    frames.last_ticks = options->has_time ? ticks_in(options->time) : timeline_ticks(timeline, frames.last);
    return batch_render(&job, frames, error);
}

static bool takes_stdout(const JobDesc *job) {
    array_each (output, &job->outputs)
        if (pattern_is_stdout(output->pattern))
            return true;
    return job->stats && pattern_is_stdout(job->stats);
}

bool command_bench(const Options *options, Error *error) {
    JobDesc desc = start_job(options, &(ProgressBar){0});
    Timeline *timeline = &desc.runner.timeline;
    timeline->start = ticks_in(options->time);
    const uint64_t count = options->has_frames   ? options->last_frame + 1
                           : timeline->turntable ? timeline->turntable
                                                 : DEFAULT_BENCH_FRAMES;
    Job job;
    const bool ok = job_open(&job, &desc, error) && benchmark_run(&job, count, error);
    if (ok)
        timings_print(desc.inputs.items[0], &job.runner.frame, &job.stats,
                      takes_stdout(&desc) ? stderr : stdout);
    job_close(&job);
    return ok;
}

bool command_sunhours(const Options *options, Error *error) {
    JobDesc job = start_job(options, &(ProgressBar){0});
    job.runner.timeline.start = ticks_in(options->time);
    return sun_hours_map(&job, &options->day, error);
}

// For the commands that have one session.
static SessionDesc describe_session(const Options *options) {
    SessionDesc session = options->job.session;
    session.input = options->job.inputs.count ? options->job.inputs.items[0] : NULL;
    session.log = &console_log;
    return session;
}

bool command_play(const Options *options, Error *error) {
    const JobDesc *job = &options->job;
    const PlayerDesc desc = {.session = describe_session(options),
                             .device = job->runner.device,
                             .quality = job->runner.quality,
                             .start = ticks_in(options->time),
                             .frames = options->has_frames ? options->last_frame + 1 : 0,
                             .stats = job->stats};
    Player player;
    const bool ok =
        player_open(&player, &desc, error) && player_run(&player, console_stop_on_interrupt(), error);
    player_close(&player);
    return ok;
}

bool command_serve(const Options *options, Error *error) {
    const SessionDesc desc = describe_session(options);
    Service *service = service_open(&desc, options->listen, error);
    if (!service)
        return false;
    const volatile sig_atomic_t *stop = console_stop_on_interrupt();
    console_message("serving %s%s on %s", desc.input, desc.key_file ? " with a key" : "",
                    address_text(service_address(service)).text);
    const bool ok = service_run(service, stop, error);
    service_close(service);
    return ok;
}

bool command_info(const Options *options, Error *error) {
    (void)options;
    gn_device_info devices[MAX_DEVICES];
    const uint32_t count = gn_list_devices(devices, MAX_DEVICES, error);
    if (count == 0)
        return false;
    bool any_usable = false;
    for (const gn_device_info *device = devices; device < devices + MIN(count, MAX_DEVICES); device++) {
        printf("%s\n  driver: %s\n  %s%s\n", device->name, device->driver,
               device->problem[0] ? "cannot be used: " : "usable", device->problem);
        any_usable |= !device->problem[0];
    }
    return any_usable || error_set(error, GN_ERROR_DEVICE, "no usable Vulkan device");
}

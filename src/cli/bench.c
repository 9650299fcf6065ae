#include "base/clock.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/studio.h"

enum { DEFAULT_FRAMES = 100, MIN_WARM_FRAMES = 3 };
#define WARM_SECONDS 0.25 // for the GPU's clocks to rise

// Uploads the scene and builds the pipelines, then leaves the queue full, as it is for every later frame.
static bool warm_up(Studio *studio, Error *error) {
    if (!studio_advance(studio, ticks_in(studio->options->time), 0, error) || !studio_draw(studio, error) ||
        !gn_wait(studio->renderer, error))
        return false;
    const double start = clock_seconds();
    for (int frames = 0; frames < MIN_WARM_FRAMES || clock_seconds() - start < WARM_SECONDS; frames++)
        if (!studio_draw(studio, error))
            return false;
    return true;
}

static bool time_frames(Studio *studio, uint64_t count, Error *error) {
    Progress progress = progress_start(count);
    bool ok = true;
    for (uint64_t number = 0; ok && number < count; number++) {
        const uint64_t ticks = ticks_in(studio->options->time) + studio_ticks(studio->options, number);
        ok = studio_advance(studio, ticks, number, error) && studio_draw(studio, error) &&
             studio_record(studio, error);
        progress_advance(&progress, 1);
    }
    progress_finish(&progress);
    return ok && gn_wait(studio->renderer, error);
}

static bool report(Studio *studio, const Subject *subject, Error *error) {
    const Options *options = studio->options;
    bool stdout_taken = options->stats && pattern_is_stdout(options->stats);
    array_each (output, &options->outputs) {
        stdout_taken |= pattern_is_stdout(output->pattern);
        if (!studio_save(studio, output, subject, error))
            return false;
    }
    stats_count_parts(&studio->stats, studio->host->world);
    FILE *stream = stdout_taken ? stderr : stdout;
    fprintf(stream, "%s at %ux%u with %ux MSAA\n", subject->input, options->frame.width,
            options->frame.height, options->frame.msaa);
    stats_print(&studio->stats, stream);
    return studio_finish(studio, subject, error);
}

bool command_bench(const Options *options, Error *error) {
    const uint64_t count = options->has_frames  ? options->last_frame + 1
                           : options->turntable ? options->turntable
                                                : DEFAULT_FRAMES;
    const Subject subject = studio_subject(options, 0, count - 1);
    Studio studio;
    Host *host = studio_open(&studio, options, error) ? studio_load(&studio, 0, error) : NULL;
    const bool ok = host && studio_show(&studio, host, error) && warm_up(&studio, error) &&
                    time_frames(&studio, count, error) && report(&studio, &subject, error);
    studio_close(&studio);
    return ok;
}

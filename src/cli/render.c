// Pictures, sequences and thumbnails. Workers read the next inputs and encode the last pictures while this
// thread draws.
#include <string.h>
#include <sys/stat.h>

#include "base/map.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/studio.h"

enum {
    MAX_LOADS = 12,
    LOOK_AHEAD_BYTES = 64 << 20, // of files read early, which may take ten times that once decoded
    ADAPT_SECONDS = 26,          // the slowest fall across every EV, after which the past no longer shows
};

typedef struct Load {
    Task task;
    Studio *studio;
    size_t index;
    size_t file_bytes;
    Host *host;
    Error error;
} Load;

typedef struct Batch {
    Studio studio;
    size_t input_count;
    uint64_t first_frame, last_frame;
    Load loads[MAX_LOADS]; // a ring of the inputs from `taken` up to `queued`
    size_t taken, queued, queued_bytes;
    Map claims; // from an output's path to one more than the index of the input that writes it
    Progress progress;
    size_t failed;
    size_t last_drawn;
    bool output_failed; // which ends the batch, where a bad input does not
} Batch;

// ---- Reading ahead ----

static void load(Task *task) {
    Load *job = (Load *)task;
    job->host = studio_load(job->studio, job->index, &job->error);
}

static void queue_loads(Batch *batch) {
    const size_t ahead = MIN(workers_count(batch->studio.workers), MAX_LOADS);
    while (batch->queued < batch->input_count && batch->queued - batch->taken < ahead &&
           batch->queued_bytes < LOOK_AHEAD_BYTES) {
        struct stat status = {0};
        stat(studio_subject(batch->studio.options, batch->queued, 0).input, &status);
        Load *job = &batch->loads[batch->queued % MAX_LOADS];
        *job = (Load){{load}, &batch->studio, batch->queued++, status.st_size};
        batch->queued_bytes += job->file_bytes;
        workers_submit(batch->studio.workers, &job->task);
    }
}

static Host *take_load(Batch *batch, Error *error) {
    Load *job = &batch->loads[batch->taken++ % MAX_LOADS];
    workers_wait(batch->studio.workers, &job->task);
    batch->queued_bytes -= job->file_bytes;
    if (error)
        *error = job->error;
    return job->host;
}

// ---- Drawing ----

static bool same_file(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

// Refuses an input whose pictures would replace those of another with the same name.
static bool claim_outputs(Batch *batch, size_t index, Error *error) {
    const Options *options = batch->studio.options;
    const Subject subject = studio_subject(options, index, batch->last_frame);
    array_each (output, &options->outputs) {
        char path[PATH_MAX];
        if (pattern_is_stdout(output->pattern))
            continue;
        if (!pattern_expand(output->pattern, &subject, path, error))
            return false;
        MapEntry *claim = map_insert(&batch->claims, hash_bytes(path, strlen(path), 0));
        if (!claim)
            return error_memory(error);
        const char *other = claim->value ? studio_subject(options, claim->value - 1, 0).input : NULL;
        if (other && !same_file(other, subject.input))
            return error_input(error, "%s already holds %s; put {folder} or {index} in the path", path,
                               other);
        claim->value = index + 1;
    }
    return true;
}

static bool save_frame(Batch *batch, const Subject *subject, Error *error) {
    Studio *studio = &batch->studio;
    const bool last = subject->frame == batch->last_frame;
    if (studio->options->stats && !(gn_wait(studio->renderer, error) && studio_record(studio, error)))
        return false;
    array_each (output, &studio->options->outputs) {
        const bool wanted =
            last || pattern_names_frame(output->pattern) || pattern_is_stdout(output->pattern);
        batch->output_failed = wanted && !studio_save(studio, output, subject, error);
        if (batch->output_failed)
            return false;
    }
    progress_advance(&batch->progress, 1);
    return true;
}

// An adapting exposure remembers earlier frames, so they are drawn too, though not kept.
static uint64_t first_frame_drawn(const Batch *batch) {
    const Options *options = batch->studio.options;
    const uint64_t memory =
        options->frame.exposure == GN_EXPOSURE_ADAPT ? (uint64_t)ceil(ADAPT_SECONDS * options->fps) : 0;
    return batch->first_frame - MIN(batch->first_frame, memory);
}

static bool draw_frames(Batch *batch, size_t index, Error *error) {
    Studio *studio = &batch->studio;
    const Options *options = studio->options;
    const uint64_t first = first_frame_drawn(batch);
    for (uint64_t number = first; number <= batch->last_frame; number++) {
        const bool at_time = options->has_time && number == batch->last_frame;
        if (!studio_advance(studio, at_time ? ticks_in(options->time) : studio_ticks(options, number), number,
                            error))
            return false;
        if (number == first && studio->frame.exposure == GN_EXPOSURE_ADAPT)
            studio->frame.exposure = GN_EXPOSURE_INSTANT; // forgets the input before
        const Subject subject = studio_subject(options, index, number);
        if (!studio_draw(studio, error) ||
            (number >= batch->first_frame && !save_frame(batch, &subject, error)))
            return false;
    }
    return true;
}

static bool finish(Batch *batch, Error *error) {
    const Subject subject = studio_subject(batch->studio.options, batch->last_drawn, batch->last_frame);
    batch->output_failed = !studio_finish(&batch->studio, &subject, error);
    return !batch->output_failed;
}

static bool stats_per_input(const Options *options) {
    return options->stats && pattern_names_input(options->stats);
}

static bool draw_input(Batch *batch, Error *error) {
    Studio *studio = &batch->studio;
    const size_t index = batch->taken;
    Host *host = take_load(batch, error);
    queue_loads(batch);
    if (!host || !studio_show(studio, host, error) || !claim_outputs(batch, index, error) ||
        !draw_frames(batch, index, error))
        return false;
    batch->last_drawn = index;
    stats_count_parts(&studio->stats, host->world);
    if (!stats_per_input(studio->options))
        return true;
    const bool ok = finish(batch, error);
    stats_restart(&studio->stats);
    return ok;
}

// Names the input once, as it was typed.
static void report_input(const char *input, const Error *error) {
    const char *name = basename(input), *message = error->message;
    if (strstr(message, input))
        console_message("%s", message);
    else if (name[0] && strncmp(message, name, strlen(name)) == 0 && message[strlen(name)] == ':')
        console_message("%s%s", input, message + strlen(name));
    else
        console_message("%s: %s", input, message);
}

static bool draw_inputs(Batch *batch, Error *error) {
    const Options *options = batch->studio.options;
    const uint64_t frames = batch->last_frame - batch->first_frame + 1;
    queue_loads(batch);
    for (size_t index = 0; index < batch->input_count; index++) {
        if (draw_input(batch, error))
            continue;
        if (batch->output_failed || error->status == GN_ERROR_DEVICE)
            return false;
        const char *input = options->connect ? options->connect : options->inputs.items[index];
        report_input(input, error);
        batch->failed++;
        progress_advance(&batch->progress, (index + 1) * frames - batch->progress.done);
    }
    const bool has_stats = batch->failed < batch->input_count && !stats_per_input(options);
    if (!(has_stats ? finish(batch, error) : saver_flush(&batch->studio.saver, error)))
        return false;
    if (batch->failed && batch->input_count == 1)
        return error_input(error, "%s", "");
    return !batch->failed ||
           error_input(error, "%zu of %zu inputs failed", batch->failed, batch->input_count);
}

bool command_render(const Options *options, Error *error) {
    Batch batch = {.input_count = MAX(options->inputs.count, 1),
                   .first_frame = options->first_frame,
                   .last_frame = options->last_frame};
    if (options->has_time)
        batch.first_frame = batch.last_frame = (uint64_t)llround(options->time * options->fps);
    else if (options->turntable && !options->has_frames)
        batch.last_frame = options->turntable - 1;
    batch.progress = progress_start(batch.input_count * (batch.last_frame - batch.first_frame + 1));

    const bool ok = studio_open(&batch.studio, options, error) && draw_inputs(&batch, error);
    progress_finish(&batch.progress);
    while (batch.taken < batch.queued)
        host_close(take_load(&batch, NULL));
    studio_close(&batch.studio);
    map_free(&batch.claims);
    return ok;
}

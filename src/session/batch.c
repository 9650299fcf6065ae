// Workers read the next inputs and encode the last pictures while this thread draws.
#include "session/batch.h"

#include <sys/stat.h>

enum {
    MAX_LOADS = 12,
    LOOK_AHEAD_BYTES = 64 << 20, // of files read early, which may take ten times that once decoded
    ADAPT_SECONDS = 26,          // the slowest fall across every EV, after which the past no longer shows
};

typedef struct Load {
    Task task;
    Job *job;
    size_t index;
    size_t file_bytes;
    Session *session;
    Error error;
} Load;

typedef struct Batch {
    Job job;
    size_t input_count;
    FrameRange frames;
    Load loads[MAX_LOADS]; // a ring of the inputs from `taken` up to `queued`
    size_t taken, queued, queued_bytes;
    size_t failed;
    size_t last_drawn;
    bool output_failed; // which ends the batch, where a bad input does not
} Batch;

// ---- Reading ahead ----

static void run_load(Task *task) {
    Load *load = (Load *)task;
    load->session = job_load(load->job, load->index, &load->error);
}

static void queue_loads(Batch *batch) {
    Workers *workers = batch->job.runner.workers;
    const size_t ahead = MIN(workers_count(workers), MAX_LOADS);
    while (batch->queued < batch->input_count && batch->queued - batch->taken < ahead &&
           batch->queued_bytes < LOOK_AHEAD_BYTES) {
        struct stat status = {0};
        stat(job_subject(&batch->job, batch->queued, 0).input, &status);
        Load *load = &batch->loads[batch->queued % MAX_LOADS];
        *load = (Load){{run_load}, &batch->job, batch->queued++, status.st_size};
        batch->queued_bytes += load->file_bytes;
        workers_submit(workers, &load->task);
    }
}

static Session *take_load(Batch *batch, Error *error) {
    Load *load = &batch->loads[batch->taken++ % MAX_LOADS];
    workers_wait(batch->job.runner.workers, &load->task);
    batch->queued_bytes -= load->file_bytes;
    if (error)
        *error = load->error;
    return load->session;
}

// ---- Drawing ----

// All is done up to this frame of this input.
static void report_progress(const Batch *batch, size_t index, uint64_t next_frame) {
    const uint64_t each = batch->frames.last - batch->frames.first + 1;
    job_report_progress(&batch->job, index * each + next_frame - batch->frames.first,
                        batch->input_count * each);
}

static bool save_outputs(Batch *batch, const Subject *subject, Error *error) {
    Job *job = &batch->job;
    const bool last = subject->frame == batch->frames.last;
    const bool reads_on =
        subject->index + 1 < batch->input_count || (!last && session_is_scripted(job->runner.session));
    if (!reads_on && !outbox_end_reads(&job->outbox, error))
        return false;
    array_each (output, &job->desc->outputs) {
        const bool wanted =
            last || pattern_names_frame(output->pattern) || pattern_is_stdout(output->pattern);
        if (wanted && !job_save(job, output, subject, error))
            return false;
    }
    return true;
}

static bool keep_frame(Batch *batch, const Subject *subject, Error *error) {
    Runner *runner = &batch->job.runner;
    if (batch->job.desc->stats &&
        !(gn_wait(runner->display.renderer, error) && runner_record(runner, &batch->job.stats, error)))
        return false;
    batch->output_failed = !save_outputs(batch, subject, error);
    report_progress(batch, subject->index, subject->frame + 1);
    return !batch->output_failed;
}

// An adapting exposure remembers earlier frames, so they are drawn too, though not kept.
static uint64_t first_frame_drawn(const Batch *batch) {
    const RunnerDesc *desc = &batch->job.runner.desc;
    const uint64_t memory =
        desc->quality.exposure == GN_EXPOSURE_ADAPT ? (uint64_t)ceil(ADAPT_SECONDS * desc->timeline.fps) : 0;
    return batch->frames.first - MIN(batch->frames.first, memory);
}

static bool draw_frames(Batch *batch, size_t index, Error *error) {
    Runner *runner = &batch->job.runner;
    const FrameRange *frames = &batch->frames;
    const uint64_t first = first_frame_drawn(batch);
    for (uint64_t number = first; number <= frames->last; number++) {
        const uint64_t ticks =
            number == frames->last ? frames->last_ticks : timeline_ticks(&runner->desc.timeline, number);
        if (!runner_advance(runner, ticks, number, error))
            return false;
        if (number == first && runner->frame.exposure == GN_EXPOSURE_ADAPT)
            runner->frame.exposure = GN_EXPOSURE_INSTANT; // forgets the input before
        const Subject subject = job_subject(&batch->job, index, number);
        if (!runner_draw(runner, error) || (number >= frames->first && !keep_frame(batch, &subject, error)))
            return false;
    }
    return true;
}

static bool write_stats(Batch *batch, Error *error) {
    const Subject subject = job_subject(&batch->job, batch->last_drawn, batch->frames.last);
    batch->output_failed = !job_write_stats(&batch->job, &subject, error);
    stats_restart(&batch->job.stats);
    return !batch->output_failed;
}

static bool stats_per_input(const JobDesc *desc) {
    return desc->stats && pattern_names_input(desc->stats);
}

static bool draw_input(Batch *batch, Error *error) {
    const Subject subject = job_subject(&batch->job, batch->taken, batch->frames.last);
    Session *session = take_load(batch, error);
    queue_loads(batch);
    if (!session || !job_show(&batch->job, session, &subject, error) ||
        !draw_frames(batch, subject.index, error))
        return false;
    batch->last_drawn = subject.index;
    job_conclude_input(&batch->job);
    return !stats_per_input(batch->job.desc) || write_stats(batch, error);
}

// Names the input once, as it was given.
static void report_failure(const JobDesc *desc, size_t index, const Error *error) {
    const char *input = desc->session.connect ? desc->session.connect : desc->inputs.items[index];
    const char *name = basename(input), *message = error->message;
    if (strstr(message, input))
        log_note(desc->log, "%s", message);
    else if (name[0] && strncmp(message, name, strlen(name)) == 0 && message[strlen(name)] == ':')
        log_note(desc->log, "%s%s", input, message + strlen(name));
    else
        log_note(desc->log, "%s: %s", input, message);
}

static bool draw_inputs(Batch *batch, Error *error) {
    const JobDesc *desc = batch->job.desc;
    report_progress(batch, 0, batch->frames.first);
    queue_loads(batch);
    for (size_t index = 0; index < batch->input_count; index++) {
        if (draw_input(batch, error))
            continue;
        if (batch->output_failed || error->status == GN_ERROR_DEVICE)
            return false;
        report_failure(desc, index, error);
        batch->failed++;
        report_progress(batch, index + 1, batch->frames.first);
    }
    const bool has_stats = batch->failed < batch->input_count && !stats_per_input(desc);
    if ((has_stats && !write_stats(batch, error)) || !job_finish(&batch->job, error))
        return false;
    if (batch->failed && batch->input_count == 1)
        return error_input(error, "%s", "");
    return !batch->failed ||
           error_input(error, "%zu of %zu inputs failed", batch->failed, batch->input_count);
}

bool batch_render(const JobDesc *desc, FrameRange frames, Error *error) {
    Batch batch = {.input_count = MAX(desc->inputs.count, 1), .frames = frames};
    const bool ok = job_open(&batch.job, desc, error) && draw_inputs(&batch, error);
    while (batch.taken < batch.queued)
        session_close(take_load(&batch, NULL));
    job_close(&batch.job);
    return ok;
}

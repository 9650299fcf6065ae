#include "session/job.h"

#include "session/input.h"

// An input that comes later is as safe from the outputs as one that has been read.
static void foresee_reads(const JobDesc *desc, Reads *reads) {
    array_each (input, &desc->inputs) {
        char folder[PATH_MAX];
        input_folder(*input, folder);
        reads_add_file(reads, *input);
        reads_add_folder(reads, desc->session.root ? desc->session.root : folder);
    }
}

bool job_open(Job *job, const JobDesc *desc, Error *error) {
    *job = (Job){desc, .stats_output = {.pattern = desc->stats}, .outbox = outbox_create(&job->stats.log)};
    stats_init(&job->stats, desc->log);
    array_each (output, &desc->outputs)
        if (!pattern_check_folder(output->pattern, error))
            return false;
    if ((desc->stats && !pattern_check_folder(desc->stats, error)) ||
        !runner_open(&job->runner, &desc->runner, &job->stats.log, error))
        return false;
    job->saver.workers = job->runner.workers, job->saver.outbox = &job->outbox;
    foresee_reads(desc, &job->outbox.reads);
    return true;
}

void job_close(Job *job) {
    saver_discard(&job->saver);
    runner_close(&job->runner);
    outbox_free(&job->outbox);
    stats_free(&job->stats);
}

Subject job_subject(const Job *job, size_t index, uint64_t frame) {
    return (Subject){job->desc->session.connect ? "server" : job->desc->inputs.items[index], index, frame};
}

static void note_read(void *reads, const char *path) {
    reads_add_file(reads, path);
}

Session *job_load(Job *job, size_t index, Error *error) {
    SessionDesc desc = job->desc->session;
    desc.input = desc.connect ? NULL : job->desc->inputs.items[index];
    desc.framing.circled = job->desc->runner.timeline.turntable;
    desc.log = &job->stats.log, desc.opened = note_read, desc.context = &job->outbox.reads;
    return session_open(&desc, error);
}

bool job_show(Job *job, Session *session, const Subject *subject, Error *error) {
    if (!runner_show(&job->runner, session, error))
        return false;
    array_each (output, &job->desc->outputs)
        if (!outbox_check(&job->outbox, output, subject, error) ||
            !outbox_claim(&job->outbox, output, subject, error))
            return false;
    return !job->desc->stats || outbox_check(&job->outbox, &job->stats_output, subject, error);
}

void job_report_progress(const Job *job, uint64_t done, uint64_t total) {
    if (job->desc->progress)
        job->desc->progress(job->desc->context, done, total);
}

bool job_save(Job *job, const Output *output, const Subject *subject, Error *error) {
    gn_renderer *renderer = job->runner.display.renderer;
    const gn_frame *frame = &job->runner.frame;
    const bool radiance = output->source == GN_OUTPUT_COLOR && output->format == FORMAT_EXR;
    Picture picture, color = {0};
    bool ok = picture_read(&picture, renderer, frame, radiance ? GN_OUTPUT_HDR : output->source, error);
    if (ok && radiance && frame->transparent)
        ok = picture_read(&color, renderer, frame, GN_OUTPUT_COLOR, error);
    picture.color = color.pixels;
    ok = ok && saver_add(&job->saver, output, subject, &picture, error);
    picture_free(&picture);
    return ok;
}

void job_conclude_input(Job *job) {
    session_warn_if_empty(job->runner.session);
    stats_count_parts(&job->stats, job->runner.session->world);
}

bool job_write_stats(Job *job, const Subject *subject, Error *error) {
    return saver_flush(&job->saver, error) &&
           (!job->desc->stats || stats_write(&job->stats, &job->outbox, &job->stats_output, subject, error));
}

bool job_finish(Job *job, Error *error) {
    return saver_flush(&job->saver, error) && outbox_finish(&job->outbox, error);
}

#include "session/benchmark.h"

enum { MIN_WARM_FRAMES = 3 };
#define WARM_SECONDS 0.25 // for the GPU's clocks to rise

static bool draw_frame(Runner *runner, uint64_t number, Error *error) {
    return runner_advance(runner, timeline_ticks(&runner->desc.timeline, number), number, error) &&
           runner_draw(runner, error);
}

// Uploads the scene and builds the pipelines, then leaves the queue full, as it is for every later frame.
static bool warm_up(Runner *runner, Error *error) {
    if (!draw_frame(runner, 0, error) || !gn_wait(runner->display.renderer, error))
        return false;
    const double start = clock_seconds();
    for (int frames = 0; frames < MIN_WARM_FRAMES || clock_seconds() - start < WARM_SECONDS; frames++)
        if (!runner_draw(runner, error))
            return false;
    return true;
}

static bool time_frames(Job *job, uint64_t count, Error *error) {
    job_report_progress(job, 0, count);
    for (uint64_t number = 0; number < count; number++) {
        if (!draw_frame(&job->runner, number, error) || !runner_record(&job->runner, &job->stats, error))
            return false;
        job_report_progress(job, number + 1, count);
    }
    return gn_wait(job->runner.display.renderer, error);
}

bool benchmark_run(Job *job, uint64_t count, Error *error) {
    const Subject subject = job_subject(job, 0, count - 1);
    Session *session = job_load(job, 0, error);
    if (!session || !job_show(job, session, &subject, error) || !warm_up(&job->runner, error) ||
        !time_frames(job, count, error) || !outbox_end_reads(&job->outbox, error))
        return false;
    array_each (output, &job->desc->outputs)
        if (!job_save(job, output, &subject, error))
            return false;
    job_conclude_input(job);
    return job_write_stats(job, &subject, error) && job_finish(job, error);
}

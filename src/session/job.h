// The way from inputs to files: a headless runner, with the outputs and the figures of what it draws.
#pragma once

#include "output/saver.h"
#include "session/runner.h"

// It must outlive the job, as must all that it points to.
typedef struct JobDesc {
    Array(const char *) inputs; // none if the session connects to a server
    SessionDesc session;        // for each of them; the job fills in `input`, `log` and `opened`
    RunnerDesc runner;
    Array(Output) outputs;
    const char *stats; // the pattern of a JSON file, or null
    const Log *log;    // may be null
    // Told how much of a long task is done: zero first, and `total` last. May be null.
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
} JobDesc;

typedef struct Job {
    const JobDesc *desc;
    Runner runner;
    Stats stats;
    Output stats_output;
    Outbox outbox;
    Saver saver;
} Job;

// Checks where the outputs go, and starts opening the device. Close the job either way, and don't move it.
bool job_open(Job *job, const JobDesc *desc, Error *error);
void job_close(Job *job);

// What the input with this index stands for in a path.
Subject job_subject(const Job *job, size_t index, uint64_t frame);
// Opens the input with this index. Safe on any thread.
Session *job_load(Job *job, size_t index, Error *error);
// As runner_show. It also fails if the subject's outputs would replace another input's, or a file that is
// read.
bool job_show(Job *job, Session *session, const Subject *subject, Error *error);
void job_report_progress(const Job *job, uint64_t done, uint64_t total);

// Queues one output of the last frame.
bool job_save(Job *job, const Output *output, const Subject *subject, Error *error);
// Call it after the last frame of each session.
void job_conclude_input(Job *job);
// Writes the pictures that are queued, and then the stats, if they are wanted.
bool job_write_stats(Job *job, const Subject *subject, Error *error);
// Writes all that is queued or held back. Fails if any output was refused.
bool job_finish(Job *job, Error *error);

// Times the frames of one input.
#pragma once

#include "session/job.h"

// Warms up, draws `count` frames back to back, and writes the last one's outputs. The figures stay in
// `job->stats`.
bool benchmark_run(Job *job, uint64_t count, Error *error);

// Gathers the figures of frames, and reports their medians as --stats JSON or as a table.
#pragma once

#include <pthread.h>
#include <stdio.h>

#include "base/clock.h"
#include "cli/pattern.h"
#include "world/world.h"

// Milliseconds of the host's time in one frame.
typedef struct FrameTimes {
    double wall, view, script;
} FrameTimes;

static inline double milliseconds_since(double start) {
    return 1000 * (clock_seconds() - start);
}

// Milliseconds, one value a frame.
typedef struct Series {
    char name[64];
    Array(float) values;
} Series;

typedef enum Total { TOTAL_FRAME, TOTAL_GPU, TOTAL_CPU, TOTAL_VIEW, TOTAL_SCRIPT, TOTAL_COUNT } Total;

typedef struct Stats {
    Series totals[TOTAL_COUNT];
    Array(Series) passes;
    gn_stats last; // of the last frame; its strings are the renderer's
    uint32_t parts;
    pthread_mutex_t warnings_lock;
    Array(char *) warnings;
    Log log; // prints a warning and keeps it; safe on any thread
} Stats;

// `stats` must then stay where it is.
void stats_init(Stats *stats);
void stats_free(Stats *stats);

bool stats_add_frame(Stats *stats, FrameTimes times, const gn_stats *render, Error *error);
// Drops the frames so far, and keeps the warnings.
void stats_restart(Stats *stats);
void stats_count_parts(Stats *stats, const World *world);

// These two need a frame, and the renderer that drew it.
bool stats_write(Stats *stats, const char *pattern, const Subject *subject, Error *error);
void stats_print(Stats *stats, FILE *stream);

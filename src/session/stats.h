// Gathers the figures of frames, and writes their medians as JSON.
#pragma once

#include <pthread.h>

#include "base/clock.h"
#include "output/outbox.h"
#include "world/world.h"

// Milliseconds of the CPU's time in one frame.
typedef struct FrameTimes {
    double wall, view, script;
} FrameTimes;

// Milliseconds, one value a frame.
typedef struct Series {
    char name[64];
    Array(float) values;
} Series;

// The value below which this share of the others lie. It sorts the series.
double series_quantile(Series *series, double share);

static inline double series_median(Series *series) {
    return series_quantile(series, 0.5);
}

extern const char *const gpu_path_names[]; // by gn_path

typedef enum Total { TOTAL_FRAME, TOTAL_GPU, TOTAL_CPU, TOTAL_VIEW, TOTAL_SCRIPT, TOTAL_COUNT } Total;

typedef struct Stats {
    Series totals[TOTAL_COUNT];
    Array(Series) passes;
    gn_stats last; // of the last frame; its strings are the renderer's
    uint32_t parts;
    pthread_mutex_t warnings_lock;
    Array(char *) warnings;
    Log log; // keeps each warning, and passes all to `onward`; safe on any thread
    const Log *onward;
} Stats;

// `stats` must then stay where it is.
void stats_init(Stats *stats, const Log *onward);
void stats_free(Stats *stats);

bool stats_add_frame(Stats *stats, FrameTimes times, const gn_stats *render, Error *error);
// Drops the frames so far, and keeps the warnings.
void stats_restart(Stats *stats);
void stats_count_parts(Stats *stats, const World *world);

// Needs a frame, and the renderer that drew it.
bool stats_write(Stats *stats, Outbox *outbox, const Output *output, const Subject *subject, Error *error);

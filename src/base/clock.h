#pragma once

#include <time.h>

// Seconds on a clock that only moves forward.
static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double milliseconds_since(double start) {
    return 1000 * (clock_seconds() - start);
}

static inline struct timespec timespec_from_seconds(double seconds) {
    return (struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
}

// Sleeps until `period` after the beat `last`, or until a signal, and returns the time of the new beat.
// A caller that runs late catches up, but by no more than a quarter of a second.
static inline double clock_await_beat(double last, double period) {
    const double earliest = clock_seconds() - 0.25,
                 beat = last + period > earliest ? last + period : earliest;
    const struct timespec until = timespec_from_seconds(beat);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
    return beat;
}

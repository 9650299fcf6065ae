// What the benchmarks of the host share. They stop at the first failure.
#pragma once

#include <stdio.h>

#include "base/clock.h"
#include "session/session.h"

enum { REPEATS = 5 };

extern Error failure;

#define MUST(call) ((call) ? (void)0 : (fprintf(stderr, "bench_host: %s\n", failure.message), exit(1)))

// Opens and starts a place of `count` parts, which move every tick if `moving`.
Session *open_field(bool server_only, int count, bool moving);
// Sorts the values.
double median(double *values, size_t count);
void print_figure(const char *name, double value, const char *unit);

void time_growth(void);
void time_network(void);

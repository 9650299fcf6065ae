// The table that `bench` prints.
#pragma once

#include "session/stats.h"

// The renderer that drew the frames must still be open.
void timings_print(const char *input, const gn_frame *frame, Stats *stats, FILE *stream);

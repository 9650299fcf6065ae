// Pictures, sequences and thumbnails of any number of inputs.
#pragma once

#include "session/job.h"

typedef struct FrameRange {
    uint64_t first, last; // inclusive
    uint64_t last_ticks;  // those that precede the last frame, which may fall off the timeline's beat
} FrameRange;

// Writes the frames of each input in turn. A bad input is noted in the log and the rest go on. Then the call
// fails with a count of them, or with no message if there was only the one input.
bool batch_render(const JobDesc *desc, FrameRange frames, Error *error);

// What the commands that draw without a window share: one device, opened while the first input loads, and
// the way from a host to files.
#pragma once

#include "cli/host.h"
#include "cli/painter.h"
#include "cli/saver.h"
#include "cli/stats.h"
#include "view/view.h"

typedef struct Studio {
    Task opening; // of the device
    Error opening_error;
    const Options *options;
    Workers *workers;
    Saver saver;
    Stats stats;
    gn_renderer *renderer; // these three are ready after studio_show
    Painter *painter;
    View *view;
    Host *host;       // the one being shown
    Vec3 pivot;       // for --turntable
    gn_frame frame;   // the last one drawn
    FrameTimes times; // spent on it
    double frame_started;
} Studio;

// Checks where the outputs go, and starts opening the device. Close the studio either way, and don't move it.
bool studio_open(Studio *studio, const Options *options, Error *error);
void studio_close(Studio *studio);

// Opens the input with this index. Safe on any thread.
Host *studio_load(Studio *studio, size_t index, Error *error);
// Takes the host, even on failure, starts its scripts, and shows it in place of the last.
bool studio_show(Studio *studio, Host *host, Error *error);

// The ticks that precede frame `number`.
uint64_t studio_ticks(const Options *options, uint64_t number);
// Runs the host to `ticks`, and sets `frame` to show it as frame `number`. The caller may then change that.
bool studio_advance(Studio *studio, uint64_t ticks, uint64_t number, Error *error);
// Starts drawing `frame`.
bool studio_draw(Studio *studio, Error *error);
// Adds the time since the last studio_advance began to the stats, with the newest finished frame's figures.
bool studio_record(Studio *studio, Error *error);

// Queues one output of the last frame.
bool studio_save(Studio *studio, const Output *output, const Subject *subject, Error *error);
// Writes all that is queued, and then --stats.
bool studio_finish(Studio *studio, const Subject *subject, Error *error);

// What the input with this index stands for in a path.
Subject studio_subject(const Options *options, size_t index, uint64_t frame);

// The headless runner: draws one session after another on one device, which opens while the first loads.
#pragma once

#include "base/parallel.h"
#include "session/display.h"
#include "session/session.h"
#include "session/stats.h"

// When frames fall, and where the camera is in each.
typedef struct Timeline {
    double fps;
    uint64_t start;     // the ticks that precede frame 0
    uint64_t turntable; // frames in one turn round the subject; 0 leaves the camera alone
} Timeline;

// The ticks that precede frame `number`.
uint64_t timeline_ticks(const Timeline *timeline, uint64_t number);

typedef struct RunnerDesc {
    const char *device; // part of its name, or null for the best; must last until runner_show
    gn_frame quality;   // all but what session_frame fills in
    Timeline timeline;
} RunnerDesc;

typedef struct Runner {
    Task opening; // of the device
    Error opening_error;
    RunnerDesc desc;
    const Log *log;
    Workers *workers; // the caller may use them too
    Display display;  // ready after runner_show
    Session *session; // the one being shown
    gn_frame frame;   // the last one drawn
    FrameTimes times; // spent on it
    double frame_started;
} Runner;

// Starts opening the device. Close the runner either way, and don't move it. The log must outlive it.
bool runner_open(Runner *runner, const RunnerDesc *desc, const Log *log, Error *error);
void runner_close(Runner *runner);

// Takes the session, even on failure, starts its scripts, and shows it in place of the last.
bool runner_show(Runner *runner, Session *session, Error *error);
// Runs the session to `ticks`, and sets `frame` to show it as frame `number`. The caller may then change
// that.
bool runner_advance(Runner *runner, uint64_t ticks, uint64_t number, Error *error);
// Starts drawing `frame`.
bool runner_draw(Runner *runner, Error *error);
// Adds the time since `frame_started` to `stats`, with the newest finished frame's figures.
bool runner_record(Runner *runner, Stats *stats, Error *error);

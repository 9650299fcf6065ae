// What the window shows over the picture: timings, the list of keys, errors and passing notices.
#pragma once

#include "session/stats.h"
#include "view/painter.h"

// The zero value shows nothing.
typedef struct Hud {
    bool show_keys, show_timings;
    char notice[512];
    double notice_until; // on clock_seconds()

    // Figures change a few times a second, so that they can be read.
    FrameTimes sums, means;
    uint32_t frames;
    gn_stats render;
} Hud;

// Shows a line for a few seconds.
void hud_notice(Hud *hud, const char *format, ...) PRINTF_LIKE(2);
void hud_add_frame(Hud *hud, FrameTimes times, const gn_stats *render);

void hud_paint_timings(const Hud *hud, const gn_frame *frame, Painter *painter);
void hud_paint_keys(Painter *painter);
void hud_paint_problem(const char *message, Painter *painter);
void hud_paint_welcome(Painter *painter);
void hud_paint_notice(const Hud *hud, Painter *painter);

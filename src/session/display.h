// A device, with what turns a world and its labels into the renderer's scene.
#pragma once

#include "view/painter.h"
#include "view/view.h"

typedef struct Display {
    gn_renderer *renderer;
    Painter *painter;
    View *view; // null unless all three are ready
} Display;

// `device` is part of a name, or null for the best. With a window, the view is smooth. Close it either way.
bool display_open(Display *display, const char *device, gn_window window, const Log *log, Error *error);
// Before the world that it follows is destroyed. The zero value is allowed.
void display_close(Display *display);

// The session in the window, and its replacement when its files change. A load that fails replaces nothing.
#pragma once

#include "output/reads.h"
#include "session/session.h"
#include "view/view.h"
#include "window/files.h"

// Start from zero but for the first three.
typedef struct Reloader {
    SessionDesc desc; // its `input` is only the first
    uint64_t start;   // ticks that each session runs before it is shown
    Reads *reads;     // told of every file that is read
    View *view;       // may be null until reloader_show
    Session *session; // null until something has loaded
    WatchedFiles files;
    Error problem; // for the screen; GN_OK while all is well
    double lag;    // ticks that are due
} Reloader;

// Starts the first session, if `desc` names an input or a server.
bool reloader_start(Reloader *reloader, Error *error);
// The view must no longer be following the session.
void reloader_close(Reloader *reloader);

// The calls below note what a user can mend in `problem`, and fail only for what must close the window.

// Hands the world to the view.
bool reloader_show(Reloader *reloader, Error *error);
// Changes to another input.
bool reloader_open(Reloader *reloader, const char *input, Error *error);
// Loads the input again, and keeps the viewpoint and the keys that are down.
bool reloader_reload(Reloader *reloader, Error *error);
// Runs the ticks that fall in the next `seconds`.
bool reloader_advance(Reloader *reloader, double seconds, Error *error);

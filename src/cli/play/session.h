// The world in the window, and its replacement when its files change. A load that fails replaces nothing.
#pragma once

#include "cli/host.h"
#include "cli/play/files.h"
#include "view/view.h"

// Start from zero but for the first three, which must outlive it.
typedef struct Session {
    const Options *options;
    const Log *log;
    View *view;  // may be null until session_show
    Host *host;  // null until something has loaded
    char *input; // null for a server's world
    WatchedFiles files;
    Error problem; // for the screen; GN_OK while all is well
    double lag;    // ticks that are due
} Session;

void session_close(Session *session);

// Starts the first world: the options' input or server, if they name one.
bool session_start(Session *session, Error *error);

// The calls below note what a user can mend in `problem`, and fail only for what ends the session.

// Hands the world to the view.
bool session_show(Session *session, Error *error);
// Changes to another input.
bool session_open(Session *session, const char *path, Error *error);
// Loads the input again, and keeps the viewpoint and the keys that are down.
bool session_reload(Session *session, Error *error);
// Runs the ticks that fall in the next `seconds`.
bool session_advance(Session *session, double seconds, Error *error);

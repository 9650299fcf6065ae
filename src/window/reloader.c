#include "window/reloader.h"

#include <stdio.h>

#include "base/clock.h"
#include "world/camera.h"
#include "world/input.h"

#define MAX_LAG_TICKS 30.0      // after a longer stall, the world does not hurry to catch up
#define MAX_TICKING_SECONDS 0.1 // between two frames, so that slow scripts leave the window usable

// Shows and prints the first cause, since later errors often follow from it.
static bool note_problem(Reloader *reloader, const Error *cause, Error *error) {
    if (cause->status == GN_ERROR_DEVICE)
        return error_set(error, cause->status, "%s", cause->message);
    if (!reloader->problem.status) {
        reloader->problem = *cause;
        log_note(reloader->desc.log, "%s", cause->message);
    }
    return true;
}

// ---- Loading ----

// Should memory run out, the file goes unwatched and the reload key still works.
static void watch_file(void *context, const char *path) {
    Reloader *reloader = context;
    files_add(&reloader->files, path, INTEREST_CONTENTS);
    reads_add_file(reloader->reads, path);
}

static void watch_for_new_scripts(Reloader *reloader, const char *place, const char *side) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", place, side) < PATH_MAX)
        files_add(&reloader->files, path, INTEREST_SCRIPTS);
}

// With no input, it joins the server.
static Session *load_session(Reloader *reloader, const char *input, Error *error) {
    const Session *old = reloader->session;
    SessionDesc desc = reloader->desc;
    desc.input = input, desc.connect = input ? NULL : desc.connect;
    desc.opened = watch_file, desc.context = reloader;
    if (old)
        desc.width = old->width, desc.height = old->height;
    Session *session = session_open(&desc, error);
    if (!session)
        return NULL;
    if (input && strcmp(session->folder, input) == 0) {
        watch_for_new_scripts(reloader, input, "server");
        watch_for_new_scripts(reloader, input, "client");
    }
    // A world that is to replace another must also get through its first tick.
    if (session_start(session, error) && session_run_to(session, MAX(reloader->start, old ? 1 : 0), error))
        return session;
    session_close(session);
    return NULL;
}

bool reloader_start(Reloader *reloader, Error *error) {
    const SessionDesc *desc = &reloader->desc;
    return (!desc->input && !desc->connect) ||
           (reloader->session = load_session(reloader, desc->input, error));
}

static bool show_changes(Reloader *reloader, Error *error) {
    Error cause;
    return view_sync(reloader->view, &cause) || note_problem(reloader, &cause, error);
}

bool reloader_show(Reloader *reloader, Error *error) {
    return !reloader->session ||
           (view_follow(reloader->view, reloader->session->world, error) && show_changes(reloader, error));
}

static bool replace_session(Reloader *reloader, Session *session, Error *error) {
    view_follow(reloader->view, NULL, NULL);
    session_close(reloader->session);
    reloader->session = session;
    files_sweep(&reloader->files);
    return reloader_show(reloader, error);
}

bool reloader_open(Reloader *reloader, const char *input, Error *error) {
    Error cause;
    reloader->problem.status = GN_OK;
    files_mark(&reloader->files);
    Session *session = load_session(reloader, input, &cause);
    if (!session)
        return note_problem(reloader, &cause, error);
    log_note(reloader->desc.log, "opened %s", input);
    return replace_session(reloader, session, error);
}

static void carry_over(World *world, World *old) {
    if (!world || !old)
        return;
    camera_carry_over(world, old);
    *world_input(world) = *world_input(old);
}

bool reloader_reload(Reloader *reloader, Error *error) {
    Session *old = reloader->session;
    if (!old || !old->input)
        return true;
    const double start = clock_seconds();
    Error cause;
    reloader->problem.status = GN_OK;
    files_mark(&reloader->files);
    Session *session = load_session(reloader, old->input, &cause);
    if (!session) {
        files_add_tree(&reloader->files, old->folder); // the cure may be a file that does not exist yet
        return note_problem(reloader, &cause, error);
    }
    carry_over(session->server.world, old->server.world);
    carry_over(session->client.world, old->world);
    session_move_cameras(session, 0);
    if (!replace_session(reloader, session, error))
        return false;
    log_note(reloader->desc.log, "reloaded %s in %.0f ms", session->input, milliseconds_since(start));
    return true;
}

void reloader_close(Reloader *reloader) {
    session_close(reloader->session);
    files_free(&reloader->files);
}

// ---- Running ----

static bool tick(Reloader *reloader, Error *error) {
    Error cause;
    if (session_tick(reloader->session, &cause))
        return show_changes(reloader, error);
    if (connection_is_lost(reloader->session->connection))
        return error_set(error, cause.status, "%s", cause.message);
    return note_problem(reloader, &cause, error) && show_changes(reloader, error);
}

bool reloader_advance(Reloader *reloader, double seconds, Error *error) {
    const double start = clock_seconds();
    reloader->lag = MIN(reloader->lag + seconds * TICKS_PER_SECOND, MAX_LAG_TICKS);
    for (; reloader->session && reloader->lag >= 1 && clock_seconds() - start < MAX_TICKING_SECONDS;
         reloader->lag--)
        if (!tick(reloader, error))
            return false;
    reloader->lag = fmod(reloader->lag, 1);
    return true;
}

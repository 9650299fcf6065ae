#include "cli/play/session.h"

#include "base/clock.h"
#include "cli/console.h"
#include "world/camera.h"
#include "world/input.h"

#define MAX_LAG_TICKS 30.0      // after a longer stall, the world does not hurry to catch up
#define MAX_TICKING_SECONDS 0.1 // between two frames, so that slow scripts leave the window usable

// Shows and prints the first cause, since later errors often follow from it.
static bool note_problem(Session *session, const Error *cause, Error *error) {
    if (cause->status == GN_ERROR_DEVICE)
        return error_set(error, cause->status, "%s", cause->message);
    if (!session->problem.status) {
        session->problem = *cause;
        console_message("%s", cause->message);
    }
    return true;
}

// ---- Loading ----

// Should memory run out, the file goes unwatched and the reload key still works.
static void watch_file(void *context, const char *path) {
    files_add(&((Session *)context)->files, path, INTEREST_CONTENTS);
}

static void watch_in_folder(Session *session, const Host *host, const char *name, Interest interest) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", host->folder, name) < PATH_MAX)
        files_add(&session->files, path, interest);
}

static void watch_scripts(Session *session, const Host *host) {
    array_each (source, &host->server.sources)
        watch_in_folder(session, host, source->name, INTEREST_CONTENTS);
    array_each (source, &host->client.sources)
        watch_in_folder(session, host, source->name, INTEREST_CONTENTS);
    if (strcmp(host->folder, host->desc.input) != 0) {
        watch_file(session, host->desc.input);
    } else {
        watch_in_folder(session, host, "server", INTEREST_SCRIPTS);
        watch_in_folder(session, host, "client", INTEREST_SCRIPTS);
    }
    if (session->options->script)
        watch_file(session, session->options->script);
}

static Host *load_host(Session *session, const char *input, Error *error) {
    const HostDesc desc = {session->options, input,  session->log, input ? HOST_LOCAL : HOST_CLIENT,
                           watch_file,       session};
    Host *host = host_open(&desc, error);
    if (!host)
        return NULL;
    if (input)
        watch_scripts(session, host);
    if (session->host)
        host->aspect = session->host->aspect;
    // A world that is to replace another must also get through its first tick.
    const uint64_t ticks = MAX(ticks_in(session->options->time), session->host ? 1 : 0);
    if (host_start(host, error) && host_run_to(host, ticks, error))
        return host;
    host_close(host);
    return NULL;
}

bool session_start(Session *session, Error *error) {
    const Options *options = session->options;
    if (options->inputs.count && !(session->input = strdup(options->inputs.items[0])))
        return error_memory(error);
    return (!session->input && !options->connect) ||
           (session->host = load_host(session, session->input, error));
}

static bool show_changes(Session *session, Error *error) {
    Error cause;
    return view_sync(session->view, &cause) || note_problem(session, &cause, error);
}

bool session_show(Session *session, Error *error) {
    return !session->host ||
           (view_follow(session->view, session->host->world, error) && show_changes(session, error));
}

static bool replace_host(Session *session, Host *host, Error *error) {
    view_follow(session->view, NULL, NULL);
    host_close(session->host);
    session->host = host;
    files_sweep(&session->files);
    return session_show(session, error);
}

bool session_open(Session *session, const char *path, Error *error) {
    char *input = strdup(path);
    if (!input)
        return error_memory(error);
    Error cause;
    session->problem.status = GN_OK;
    files_mark(&session->files);
    Host *host = load_host(session, input, &cause);
    if (!host) {
        free(input);
        return note_problem(session, &cause, error);
    }
    console_message("opened %s", input);
    free(session->input);
    session->input = input;
    return replace_host(session, host, error);
}

static void carry_over(World *world, World *old) {
    if (!world || !old)
        return;
    camera_carry_over(world, old);
    *world_input(world) = *world_input(old);
}

bool session_reload(Session *session, Error *error) {
    if (!session->input)
        return true;
    const double start = clock_seconds();
    Error cause;
    session->problem.status = GN_OK;
    files_mark(&session->files);
    Host *old = session->host, *host = load_host(session, session->input, &cause);
    if (!host) {
        files_add_tree(&session->files, old->folder); // the cure may be a file that does not exist yet
        return note_problem(session, &cause, error);
    }
    carry_over(host->server.world, old->server.world);
    carry_over(host->client.world, old->world);
    host_move_cameras(host, 0);
    if (!replace_host(session, host, error))
        return false;
    console_message("reloaded %s in %.0f ms", session->input, 1000 * (clock_seconds() - start));
    return true;
}

void session_close(Session *session) {
    if (session->view)
        view_follow(session->view, NULL, NULL);
    host_close(session->host);
    files_free(&session->files);
    free(session->input);
}

// ---- Running ----

static bool tick(Session *session, Error *error) {
    Error cause;
    if (host_tick(session->host, &cause))
        return show_changes(session, error);
    if (session->host->link.lost)
        return error_set(error, cause.status, "%s", cause.message);
    return note_problem(session, &cause, error) && show_changes(session, error);
}

bool session_advance(Session *session, double seconds, Error *error) {
    const double start = clock_seconds();
    session->lag = MIN(session->lag + seconds * TICKS_PER_SECOND, MAX_LAG_TICKS);
    for (; session->host && session->lag >= 1 && clock_seconds() - start < MAX_TICKING_SECONDS;
         session->lag--)
        if (!tick(session, error))
            return false;
    session->lag = fmod(session->lag, 1);
    return true;
}

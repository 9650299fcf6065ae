#include "session/session.h"

#include <libgen.h>
#include <stdio.h>

#include "base/c_locale.h"
#include "base/clock.h"
#include "session/input.h"
#include "world/mirror.h"

enum { MAX_INBOX_BYTES = 64 << 20 }; // between two ticks; a game sends a few hundred
#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

// ---- What scripts may ask of the session. The context is their SessionSide. ----

AssetId session_load(const Session *session, AssetKind kind, const char *path, Error *error) {
    if (session->connection)
        return connection_load(session->connection, kind, path, error);
    return (kind == ASSET_IMAGE  ? import_texture
            : kind == ASSET_MESH ? import_mesh
                                 : import_model)(&session->import, path, error);
}

static AssetId load_asset(void *context, AssetKind kind, const char *path, Error *error) {
    return session_load(((SessionSide *)context)->session, kind, path, error);
}

// Leaves a message for the side's scripts, who get it at the next tick.
static bool post(void *context, const uint8_t *data, size_t size, Error *error) {
    Bytes *inbox = &((SessionSide *)context)->inbox;
    if (inbox->count + size > MAX_INBOX_BYTES)
        return error_input(error, "more than %d MiB of messages in one tick", MAX_INBOX_BYTES >> 20);
    return (array_reserve(inbox, inbox->count + sizeof size + size) &&
            bytes_append(inbox, &size, sizeof size) && bytes_append(inbox, data, size)) ||
           error_memory(error);
}

static bool send_message(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error) {
    Session *session = ((SessionSide *)context)->session;
    if (session->connection)
        return connection_send(session->connection, data, size), true;
    if (session->send)
        return session->send(session->send_context, to, data, size, error);
    SessionSide *other = context == &session->server ? &session->client : &session->server;
    return !other->scripts || (to && to != session->local_player) || post(other, data, size, error);
}

static FrameProfile read_profile(void *context) {
    return ((SessionSide *)context)->session->profile;
}

static void report_file(const Session *session, const char *path) {
    if (path && session->import.opened)
        session->import.opened(session->import.context, path);
}

static void report_module(void *context, const char *path) {
    report_file(((SessionSide *)context)->session, path);
}

// ---- Opening ----

static bool read_side(Session *session, Side side, Sources *sources, Error *error) {
    const bool ok = place_read(session->input, session->root, side, sources, error);
    array_each (source, sources) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", session->folder, source->name) < PATH_MAX)
            report_file(session, path);
    }
    return ok;
}

static bool read_model(Session *session, Error *error) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", session->input);
    report_file(session, path);
    const AssetId model = import_model(&session->import, basename(path), error);
    return model && ((input_spawn_model(session->server.world, model, error) &&
                      framing_fit_model(&session->framing, session->server.world, model, error)) ||
                     error_within(error, "%s", session->input));
}

static bool open_input(Session *session, const SessionDesc *desc, Error *error) {
    bool is_model;
    if (!input_is_model(desc->input, &is_model, error))
        return false;
    input_folder(desc->input, session->folder);
    session->input = strdup(desc->input);
    session->import.root = session->root = strdup(desc->root ? desc->root : session->folder);
    if (!session->input || !session->root)
        return error_memory(error);
    if (!(session->world = session->server.world = world_create(session->store, SIDE_SERVER, error)))
        return false;
    return is_model ? read_model(session, error)
                    : read_side(session, SIDE_SERVER, &session->server.sources, error) &&
                          read_side(session, SIDE_CLIENT, &session->client.sources, error);
}

static bool open_client(Session *session, const SessionDesc *desc, Error *error) {
    SessionSide *client = &session->client;
    if (!(session->world = client->world = world_create(session->store, SIDE_CLIENT, error)))
        return false;
    if (!desc->connect)
        return (session->mirror = watcher_create(session->server.world, WATCH_WRITES, error));
    const ConnectionDesc joining = {desc->connect, desc->key_file, client->world, &client->sources,
                                    desc->log};
    if (!(session->connection = connection_open(&joining, error)))
        return false;
    session->local_player = connection_player(session->connection);
    return true;
}

static bool open_sides(Session *session, const SessionDesc *desc, Error *error) {
    if (!desc->input == !desc->connect)
        return error_set(error, GN_ERROR_USAGE, "a session needs either an input or a server");
    report_file(session, desc->script);
    report_file(session, desc->key_file);
    if ((desc->input && !open_input(session, desc, error)) ||
        (desc->script && !sources_add_file(&session->extra_sources, desc->script, error)))
        return false;
    const bool has_client = desc->connect || desc->script || session->client.sources.count;
    return desc->server_only || !has_client || open_client(session, desc, error);
}

Session *session_open(const SessionDesc *desc, Error *error) {
    Session *session = malloc(sizeof *session);
    if (!session)
        return (void)error_memory(error), NULL;
    *session = (Session){.store = store_create(error),
                         .server.session = session,
                         .client.session = session,
                         .framing = {desc->framing},
                         .width = desc->width,
                         .height = desc->height,
                         .sun = desc->sun,
                         .local_player = !desc->server_only};
    session->import = (Import){session->store, NULL, session->folder, desc->log, desc->opened, desc->context};
    const locale_t locale = c_locale_enter();
    const bool ok = session->store && open_sides(session, desc, error);
    c_locale_leave(locale);
    if (ok)
        return session;
    session_close(session);
    return NULL;
}

static void close_side(SessionSide *side) {
    scripts_destroy(side->scripts);
    world_destroy(side->world);
    sources_free(&side->sources);
    array_free(&side->inbox);
}

void session_close(Session *session) {
    if (!session)
        return;
    connection_close(session->connection);
    if (session->mirror)
        watcher_destroy(session->mirror);
    close_side(&session->client);
    close_side(&session->server);
    sources_free(&session->extra_sources);
    if (session->store)
        store_destroy(session->store);
    free(session->input);
    free(session->root);
    free(session);
}

// ---- Running ----

static bool create_scripts(Session *session, SessionSide *side, Error *error) {
    const bool server = side == &session->server;
    const ScriptsDesc desc = {
        .world = side->world,
        .side = server ? SIDE_SERVER : SIDE_CLIENT,
        .local_player = session->local_player,
        .folder = server ? session->folder : NULL,
        .root = session->root,
        .host = {side, load_asset, send_message, read_profile, report_module},
        .log = session->import.log,
    };
    const bool wanted = side->world && (!server || side->sources.count);
    return !wanted || (side->scripts = scripts_create(&desc, error));
}

static bool mirror(Session *session, Error *error) {
    return !session->mirror || world_mirror(session->mirror, session->client.world, error);
}

static bool start_server(Session *session, Error *error) {
    SessionSide *side = &session->server;
    const PlayerId player = session->local_player;
    if (side->scripts && !(scripts_load(side->scripts, &side->sources, error) &&
                           (!player || scripts_player_joined(side->scripts, player, error))))
        return false;
    if (side->world)
        world_step(side->world, 0);
    return true;
}

static bool start_client(Session *session, Error *error) {
    SessionSide *side = &session->client;
    if (!side->world)
        return true;
    if (!mirror(session, error) || !scripts_load(side->scripts, &side->sources, error) ||
        !scripts_load(side->scripts, &session->extra_sources, error))
        return false;
    world_step(side->world, 0);
    return true;
}

// The largest picture of that shape within the default one. Zero is any shape.
static void choose_size(Session *session, double aspect) {
    const gn_frame usual = gn_default_frame();
    session->width = aspect > 0 ? (uint32_t)CLAMP(round(usual.height * aspect), 1, usual.width) : usual.width;
    session->height =
        aspect > 0 ? (uint32_t)CLAMP(round(usual.width / aspect), 1, usual.height) : usual.height;
}

bool session_start(Session *session, Error *error) {
    if (!create_scripts(session, &session->server, error) ||
        !create_scripts(session, &session->client, error) ||
        !framing_begin(&session->framing, session->server.world, session->client.world, error) ||
        !start_server(session, error) || !start_client(session, error))
        return false;
    if (!session->width || !session->height)
        choose_size(session, framing_aspect(&session->framing));
    return framing_settle(&session->framing, (double)session->width / session->height, error);
}

// Like the functions below, it goes on after a failure and keeps the first one's message.
static bool deliver(SessionSide *side, PlayerId from, Error *error) {
    bool ok = true;
    for (size_t at = 0, size; at < side->inbox.count; at += sizeof size + size) {
        memcpy(&size, side->inbox.items + at, sizeof size);
        ok &= scripts_receive(side->scripts, from, side->inbox.items + at + sizeof size, size,
                              ok ? error : NULL);
    }
    side->inbox.count = 0;
    return ok;
}

static bool tick_side(SessionSide *side, PlayerId sender, Error *error) {
    bool ok = deliver(side, sender, error);
    if (side->scripts)
        ok &= scripts_tick(side->scripts, TICK_SECONDS, ok ? error : NULL);
    if (side->world)
        world_step(side->world, TICK_SECONDS);
    return ok;
}

// Unless the caller keeps time, ticks would outrun the server's.
static bool follow_server(Session *session, Error *error) {
    connection_flush(session->connection); // for what scripts sent as they loaded
    if (!session->framing.desc.steered)
        connection_await_beat(session->connection, TICK_SECONDS);
    const double start = clock_seconds();
    const bool ok = connection_tick(session->connection, post, &session->client, error);
    session->profile.network_ms = milliseconds_since(start);
    return ok;
}

bool session_tick(Session *session, Error *error) {
    if (session->connection && !follow_server(session, error))
        return false;
    bool ok = tick_side(&session->server, session->local_player, error);
    ok &= mirror(session, ok ? error : NULL);
    ok &= tick_side(&session->client, 0, ok ? error : NULL);
    if (!session->framing.desc.steered)
        session_move_cameras(session, TICK_SECONDS);
    if (session->connection)
        connection_flush(session->connection);
    session->ticks++;
    return ok;
}

bool session_run_to(Session *session, uint64_t ticks, Error *error) {
    while (session->ticks < ticks)
        if (!session_tick(session, error))
            return false;
    return true;
}

void session_move_cameras(Session *session, double seconds) {
    framing_move_cameras(&session->framing, seconds, (double)session->width / session->height);
}

// ---- What to draw ----

static bool has_content(const World *world) {
    Drawable drawable;
    world_each (entity, world, COMPONENT_BASE)
        if (entity_has(entity, COMPONENT_LABEL) ||
            (entity_drawable(world, entity, &drawable) && drawable.opacity > 0))
            return true;
    return false;
}

void session_frame(Session *session, gn_frame *frame) {
    frame->width = session->width, frame->height = session->height;
    frame->time = (double)session->ticks * TICK_SECONDS;
    frame->camera = framing_camera(&session->framing);
    if (framing_is_orthographic_view(&session->framing))
        frame->off |= GN_FEATURE_AERIAL;
    frame->lighting = world_lighting(session->world);
    const CameraOverride *override = &session->framing.override;
    if (session->sun.chosen) {
        frame->lighting.sun.azimuth = (float)session->sun.azimuth;
        frame->lighting.sun.elevation = (float)session->sun.elevation;
    } else if (override->turns) { // so that the subject seems to turn under a fixed light
        frame->lighting.sun.azimuth =
            (float)fmod(frame->lighting.sun.azimuth - override->turn_degrees + 360, 360);
    }
    session->has_content = session->has_content || has_content(session->world);
}

void session_warn_if_empty(Session *session) {
    if (!session->has_content)
        log_warn(session->import.log, "%s has nothing to draw",
                 session->input ? session->input : "the server's world");
    session->has_content = true;
}

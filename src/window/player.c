// The window's loop: events, the ticks that are due, and a frame at the moment between the last two.
#include "window/player.h"

#include <sys/stat.h>

#include "base/file.h"
#include "window/keys.h"

#define MAX_STEER_SECONDS 0.25 // so that a stall does not throw the camera across the world

static const char *subject_name(const Player *player) {
    const Session *session = player->reloader.session;
    return !session ? "gnomon" : session->input ? session->input : player->desc.session.connect;
}

static void introduce_scene(Player *player) {
    char title[PATH_MAX];
    snprintf(title, sizeof title, "%s%s", subject_name(player), player->reloader.session ? " - gnomon" : "");
    window_set_title(&player->window, title);
    player->frame.exposure =
        player->frame.exposure == GN_EXPOSURE_ADAPT ? GN_EXPOSURE_INSTANT : player->frame.exposure;
    player->new_scene = false;
}

static bool follow_session(Player *player, Session *session, double seconds, Error *error) {
    session->width = player->window.width, session->height = player->window.height;
    session->sun = player->desc.session.sun;
    session_move_cameras(session, seconds);
    session_frame(session, &player->frame);
    if (!session_is_scripted(session) || session->ticks >= TICKS_PER_SECOND) // scripts get time to build
        session_warn_if_empty(session);
    return view_blend(player->display.view, player->reloader.lag, &player->frame.camera, error);
}

static bool compose(Player *player, double seconds, Error *error) {
    const Window *window = &player->window;
    Session *session = player->reloader.session;
    gn_frame *frame = &player->frame;
    const double time = frame->time + seconds, steering = MIN(seconds, MAX_STEER_SECONDS);
    *frame = player->desc.quality;
    if (session && !follow_session(player, session, steering, error))
        return false;
    if (player->free_world) {
        camera_update(player->free_world, steering, 1);
        frame->camera = camera_view(player->free_world);
    }
    frame->width = window->width, frame->height = window->height, frame->time = time;
    if (player->new_scene)
        introduce_scene(player);
    return true;
}

static bool paint(Player *player, Error *error) {
    Painter *painter = player->display.painter;
    const Reloader *reloader = &player->reloader;
    painter_begin(painter, &player->frame, player->window.scale);
    if (reloader->session)
        painter_labels(painter, reloader->session->world);
    else
        hud_paint_welcome(painter);
    if (player->hud.show_timings)
        hud_paint_timings(&player->hud, &player->frame, painter);
    if (player->hud.show_keys)
        hud_paint_keys(painter);
    if (reloader->problem.status)
        hud_paint_problem(reloader->problem.message, painter);
    if (!player->wants_screenshot)
        hud_paint_notice(&player->hud, painter);
    return painter_finish(painter, &player->frame, error);
}

// Into the current folder, under the first free number. A failed write is no reason to close the window.
static bool save_screenshot(Player *player, Error *error) {
    char path[64];
    int number = 0;
    do
        snprintf(path, sizeof path, "gnomon-%03d.png", ++number);
    while (lstat(path, &(struct stat){0}) == 0);
    Picture picture;
    Bytes file = {0};
    const bool saved =
        picture_read(&picture, player->display.renderer, &player->frame, GN_OUTPUT_COLOR, error) &&
        picture_encode(&picture, FORMAT_PNG, &file, error) && file_write(path, file.items, file.count, error);
    picture_free(&picture);
    array_free(&file);
    player->wants_screenshot = false;
    if (!saved && error->status == GN_ERROR_DEVICE)
        return false;
    hud_notice(&player->hud, "%s%s", saved ? "Saved " : "", saved ? path : error->message);
    log_note(&player->stats.log, "%s%s", saved ? "saved " : "", saved ? path : error->message);
    return true;
}

static bool record(Player *player, FrameTimes times, Error *error) {
    const gn_stats render = gn_get_stats(player->display.renderer);
    if (player->reloader.session)
        player->reloader.session->profile.render = render;
    hud_add_frame(&player->hud, times, &render);
    return !player->desc.stats || stats_add_frame(&player->stats, times, &render, error);
}

static bool run_frame(Player *player, double now, double seconds, Error *error) {
    Reloader *reloader = &player->reloader;
    if (!keys_handle_events(player, error) ||
        (files_changed(&reloader->files, now) && !reloader_reload(reloader, error)))
        return false;
    FrameTimes times = {.wall = 1000 * seconds};
    double start = clock_seconds();
    if (!reloader_advance(reloader, player->paused ? 0 : seconds, error))
        return false;
    times.script = milliseconds_since(start);
    if (!player->window.width || gn_window_is_hidden(player->display.renderer))
        return true;
    start = clock_seconds();
    if (!compose(player, seconds, error) || !paint(player, error))
        return false;
    times.view = milliseconds_since(start);
    return gn_render(player->display.renderer, &player->frame, error) && record(player, times, error) &&
           (!player->wants_screenshot || save_screenshot(player, error));
}

// ---- From opening to closing ----

static bool open_window(Player *player, Error *error) {
    const SessionDesc *desc = &player->desc.session;
    const Session *session = player->reloader.session;
    const uint32_t width = session       ? session->width
                           : desc->width ? desc->width
                                         : gn_default_frame().width,
                   height = session        ? session->height
                            : desc->height ? desc->height
                                           : gn_default_frame().height;
    if (!window_open(&player->window, width, height, error) ||
        !display_open(&player->display, player->desc.device, player->window.native, &player->stats.log,
                      error))
        return false;
    player->reloader.view = player->display.view;
    return reloader_show(&player->reloader, error);
}

bool player_open(Player *player, const PlayerDesc *desc, Error *error) {
    *player = (Player){.desc = *desc,
                       .reloader = {desc->session, desc->start, &player->outbox.reads},
                       .outbox = outbox_create(&player->stats.log),
                       .frame = desc->quality,
                       .new_scene = true};
    player->frame.time = (double)desc->start / TICKS_PER_SECOND;
    stats_init(&player->stats, desc->session.log);
    player->reloader.desc.log = &player->stats.log;
    player->reloader.desc.framing.steered = true;
    if ((desc->stats && !pattern_check_folder(desc->stats, error)) ||
        !reloader_start(&player->reloader, error))
        return false;
    const Output stats = {.pattern = desc->stats};
    return (!desc->stats || outbox_check(&player->outbox, &stats, &(Subject){subject_name(player)}, error)) &&
           open_window(player, error);
}

// A run of so many frames has nobody watching, so an error on the screen must fail the call too.
static bool finish(Player *player, Error *error) {
    if (player->reloader.session)
        stats_count_parts(&player->stats, player->reloader.session->world);
    const Output stats = {.pattern = player->desc.stats};
    const bool has_stats = player->stats.totals[TOTAL_FRAME].values.count > 0;
    if (has_stats &&
        !stats_write(&player->stats, &player->outbox, &stats, &(Subject){subject_name(player)}, error))
        return false;
    return outbox_finish(&player->outbox, error) &&
           (!player->desc.frames || !player->reloader.problem.status || error_input(error, "%s", ""));
}

bool player_run(Player *player, const volatile sig_atomic_t *stop, Error *error) {
    hud_notice(&player->hud, "F1 lists the keys");
    double last = clock_seconds();
    for (uint64_t number = 0; !player->desc.frames || number < player->desc.frames; number++) {
        window_poll(&player->window, last);
        if (player->window.closing || *stop)
            break;
        const double now = clock_seconds();
        if (!run_frame(player, now, now - last, error))
            return false;
        last = now;
    }
    return finish(player, error);
}

void player_close(Player *player) {
    world_destroy(player->free_world);
    if (player->free_store)
        store_destroy(player->free_store);
    display_close(&player->display);
    reloader_close(&player->reloader);
    window_close(&player->window);
    outbox_free(&player->outbox);
    stats_free(&player->stats);
}

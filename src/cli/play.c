// The window's loop: events, the ticks that are due, and a frame at the moment between the last two.
#include <unistd.h>

#include "base/clock.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/picture.h"
#include "cli/play/keys.h"
#include "cli/play/player.h"
#include "world/camera.h"

#define MAX_STEER_SECONDS 0.25 // so that a stall does not throw the camera across the world

static bool open_window(Player *player, Error *error) {
    const Options *options = &player->options;
    if (!window_open(&player->window, options->frame.width, options->frame.height, error))
        return false;
    gn_renderer_desc desc = gn_default_renderer();
    desc.device = options->device, desc.window = player->window.native;
    desc.warn = player->stats.log.warn, desc.warn_context = player->stats.log.context;
    return (player->renderer = gn_renderer_create(&desc, error)) &&
           (player->painter = painter_create(player->renderer, error)) &&
           (player->session.view = view_create(player->renderer, true, error));
}

static const char *subject_name(const Player *player) {
    const char *name = player->session.input ? player->session.input : player->options.connect;
    return name ? name : "gnomon";
}

static void introduce_scene(Player *player) {
    char title[PATH_MAX];
    snprintf(title, sizeof title, "%s%s", subject_name(player), player->session.host ? " - gnomon" : "");
    window_set_title(&player->window, title);
    player->frame.exposure =
        player->frame.exposure == GN_EXPOSURE_ADAPT ? GN_EXPOSURE_INSTANT : player->frame.exposure;
    player->new_scene = false;
}

static bool compose(Player *player, double seconds, Error *error) {
    const Window *window = &player->window;
    Host *host = player->session.host;
    gn_frame *frame = &player->frame;
    const double time = frame->time + seconds, steering = MIN(seconds, MAX_STEER_SECONDS);
    *frame = player->options.frame;
    if (host) {
        host->aspect = (double)window->width / window->height;
        host_move_cameras(host, steering);
        *frame = host_frame(host);
        if (!view_blend(player->session.view, player->session.lag, &frame->camera, error))
            return false;
    }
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
    Painter *painter = player->painter;
    const Session *session = &player->session;
    painter_begin(painter, &player->frame, player->window.scale);
    if (session->host)
        painter_labels(painter, session->host->world);
    else
        hud_paint_welcome(painter);
    if (player->hud.show_timings)
        hud_paint_timings(&player->hud, &player->frame, painter);
    if (player->hud.show_keys)
        hud_paint_keys(painter);
    if (session->problem.status)
        hud_paint_problem(session->problem.message, painter);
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
    while (access(path, F_OK) == 0);
    Picture picture;
    Bytes file = {0};
    const bool saved = picture_read(&picture, player->renderer, &player->frame, GN_OUTPUT_COLOR, error) &&
                       picture_encode(&picture, FORMAT_PNG, &file, error) &&
                       pattern_write(path, &(Subject){0}, file.items, file.count, error);
    picture_free(&picture);
    array_free(&file);
    player->wants_screenshot = false;
    if (!saved && error->status == GN_ERROR_DEVICE)
        return false;
    hud_notice(&player->hud, "%s%s", saved ? "Saved " : "", saved ? path : error->message);
    console_message("%s%s", saved ? "saved " : "", saved ? path : error->message);
    return true;
}

static bool record(Player *player, FrameTimes times, Error *error) {
    const gn_stats render = gn_get_stats(player->renderer);
    if (player->session.host)
        player->session.host->profile.render = render;
    hud_add_frame(&player->hud, times, &render);
    return !player->options.stats || stats_add_frame(&player->stats, times, &render, error);
}

static bool run_frame(Player *player, double now, double seconds, Error *error) {
    Session *session = &player->session;
    if (!keys_handle_events(player, error) ||
        (files_changed(&session->files, now) && !session_reload(session, error)))
        return false;
    FrameTimes times = {.wall = 1000 * seconds};
    double start = clock_seconds();
    if (!session_advance(session, player->paused ? 0 : seconds, error))
        return false;
    times.script = milliseconds_since(start);
    if (!player->window.width || gn_window_is_hidden(player->renderer))
        return true;
    start = clock_seconds();
    if (!compose(player, seconds, error) || !paint(player, error))
        return false;
    times.view = milliseconds_since(start);
    return gn_render(player->renderer, &player->frame, error) && record(player, times, error) &&
           (!player->wants_screenshot || save_screenshot(player, error));
}

static bool run(Player *player, Error *error) {
    const Options *options = &player->options;
    hud_notice(&player->hud, "F1 lists the keys");
    double last = clock_seconds();
    for (uint64_t number = 0; !options->has_frames || number <= options->last_frame; number++) {
        window_poll(&player->window, last);
        if (player->window.closing)
            break;
        const double now = clock_seconds();
        if (!run_frame(player, now, now - last, error))
            return false;
        last = now;
    }
    return true;
}

// A run of so many frames has nobody watching, so an error on the screen must show in the status too.
static bool finish(Player *player, Error *error) {
    const Options *options = &player->options;
    if (player->session.host)
        stats_count_parts(&player->stats, player->session.host->world);
    const bool has_stats = player->stats.totals[TOTAL_FRAME].values.count > 0;
    if (has_stats && !stats_write(&player->stats, options->stats, &(Subject){subject_name(player)}, error))
        return false;
    return !options->has_frames || !player->session.problem.status || error_input(error, "%s", "");
}

static void close_player(Player *player) {
    if (player->free_world)
        world_destroy(player->free_world);
    if (player->free_store)
        store_destroy(player->free_store);
    session_close(&player->session);
    view_destroy(player->session.view);
    painter_destroy(player->painter);
    gn_renderer_destroy(player->renderer);
    window_close(&player->window);
    stats_free(&player->stats);
}

bool command_play(const Options *options, Error *error) {
    Player player = {.options = *options, .frame = options->frame, .new_scene = true};
    player.frame.time = options->time;
    stats_init(&player.stats);
    player.session = (Session){&player.options, &player.stats.log};
    const bool ok = (!options->stats || pattern_check_folder(options->stats, error)) &&
                    session_start(&player.session, error) && open_window(&player, error) &&
                    session_show(&player.session, error) && run(&player, error) && finish(&player, error);
    close_player(&player);
    return ok;
}

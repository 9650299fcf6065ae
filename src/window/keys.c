#include "window/keys.h"

#include "window/player.h"

enum { SUN_KEY = 4, MAX_LISTENERS = 2 };
#define SUN_DEGREES_PER_PIXEL 0.25

#define ACTION(name) static bool name(Player *player, Error *error __attribute__((unused)))

// The worlds that get input now. Some may be null.
typedef struct Listeners {
    World *worlds[MAX_LISTENERS];
} Listeners;

static Listeners find_listeners(const Player *player) {
    const Session *session = player->reloader.session;
    if (player->free_world || !session)
        return (Listeners){{player->free_world}};
    return (Listeners){{session->server.world, session->client.world}};
}

static void send_input(const Player *player, const Event *event) {
    const Listeners listeners = find_listeners(player);
    for (int i = 0; i < MAX_LISTENERS; i++) {
        InputState *input = listeners.worlds[i] ? world_input(listeners.worlds[i]) : NULL;
        if (input && event->kind == EVENT_KEY)
            input_key(input, event->key, event->down);
        else if (input)
            input_move(input, event->motion);
    }
}

static void send_pointer(const Player *player) {
    const Window *window = &player->window;
    const Listeners listeners = find_listeners(player);
    for (int i = 0; i < MAX_LISTENERS; i++) {
        if (!listeners.worlds[i])
            continue;
        InputState *input = world_input(listeners.worlds[i]);
        input->mouse_x = window->mouse_x, input->mouse_y = window->mouse_y;
        input->width = window->width / window->scale, input->height = window->height / window->scale;
    }
}

// Shift steps backwards.
static uint32_t cycle(const Player *player, uint32_t value, uint32_t count) {
    return (value + (player->shift ? count - 1 : 1)) % count;
}

ACTION(toggle_keys) {
    player->hud.show_keys = !player->hud.show_keys;
    player->hud.notice_until = 0;
    return true;
}

ACTION(toggle_timings) {
    player->hud.show_timings = !player->hud.show_timings;
    return true;
}

ACTION(next_debug_view) {
    static const char *const names[GN_DEBUG_COUNT] = {"The picture",        "Sun visibility",    "Cascades",
                                                      "Lights per cluster", "Ambient occlusion", "Normals",
                                                      "Culled instances"};
    gn_debug_view *view = &player->desc.quality.debug;
    *view = cycle(player, *view, GN_DEBUG_COUNT);
    hud_notice(&player->hud, "%s", names[*view]);
    return true;
}

ACTION(grab_sun) {
    player->dragging_sun = !player->shift;
    player->desc.session.sun = (SunChoice){player->dragging_sun, player->frame.lighting.sun.azimuth,
                                           player->frame.lighting.sun.elevation};
    hud_notice(&player->hud, player->shift ? "The place's own sun" : "Move the mouse to move the sun");
    return true;
}

static void drag_sun(Player *player, Motion motion) {
    SunChoice *sun = &player->desc.session.sun;
    *sun = sun_choice(sun->azimuth + motion.x * SUN_DEGREES_PER_PIXEL,
                      sun->elevation - motion.y * SUN_DEGREES_PER_PIXEL);
    hud_notice(&player->hud, "Sun azimuth %.1f, elevation %.1f", sun->azimuth, sun->elevation);
}

ACTION(reload) {
    return reloader_reload(&player->reloader, error);
}

static void leave_free_camera(Player *player) {
    world_destroy(player->free_world);
    player->free_world = NULL;
}

ACTION(toggle_free_camera) {
    const Session *session = player->reloader.session;
    if (!session)
        return true;
    hud_notice(&player->hud, player->free_world ? "The place's own camera" : "Free camera");
    if (player->free_world) {
        leave_free_camera(player);
        return true;
    }
    for (int key = 0; key < KEY_COUNT; key++) // the place will not see them come up
        send_input(player, &(Event){EVENT_KEY, key});
    return (player->free_store || (player->free_store = store_create(error))) &&
           (player->free_world = world_create(player->free_store, SIDE_CLIENT, error)) &&
           framing_fly_off(&session->framing, player->free_world, error);
}

ACTION(next_smaa) {
    static const char *const names[] = {"off", "low", "medium", "high", "ultra"};
    gn_smaa *smaa = &player->desc.quality.smaa;
    *smaa = cycle(player, *smaa, COUNT_OF(names));
    hud_notice(&player->hud, "SMAA %s", names[*smaa]);
    return true;
}

ACTION(toggle_msaa) {
    uint32_t *msaa = &player->desc.quality.msaa;
    *msaa = *msaa == 1 ? 4 : 1;
    hud_notice(&player->hud, "MSAA %ux", *msaa);
    return true;
}

// A server would drop a player who stopped ticking.
ACTION(toggle_pause) {
    const Session *session = player->reloader.session;
    player->paused = !player->paused && session && session->input;
    hud_notice(&player->hud, player->paused ? "Paused" : "Running");
    return true;
}

ACTION(toggle_full_screen) {
    window_toggle_full_screen(&player->window);
    return true;
}

ACTION(ask_for_screenshot) {
    return player->wants_screenshot = true;
}

const ToolKey tool_keys[] = {
    {1, "This list", toggle_keys},
    {2, "Timings and counts", toggle_timings},
    {3, "Next debug view; Shift goes back", next_debug_view},
    {SUN_KEY, "Hold to move the sun; Shift resets", grab_sun},
    {5, "Reload", reload},
    {6, "Free camera", toggle_free_camera},
    {7, "SMAA quality", next_smaa},
    {8, "MSAA", toggle_msaa},
    {9, "Pause", toggle_pause},
    {11, "Full screen", toggle_full_screen},
    {12, "Screenshot", ask_for_screenshot},
    {0},
};

static bool handle_key(Player *player, const Event *event, Error *error) {
    if (event->key == KEY_SHIFT)
        player->shift = event->down;
    else if (event->key == KEY_MOUSE_RIGHT)
        player->looking = event->down;
    else if (event->key == KEY_FUNCTION(SUN_KEY))
        player->dragging_sun = false;
    for (const ToolKey *key = tool_keys; key->number; key++)
        if (event->key == KEY_FUNCTION(key->number))
            return !event->down || key->press(player, error);
    send_input(player, event);
    return true;
}

static bool open_dropped(Player *player, const char *path, Error *error) {
    const bool ok = reloader_open(&player->reloader, path, error);
    if (!player->reloader.problem.status) {
        leave_free_camera(player);
        player->new_scene = true;
    }
    return ok;
}

bool keys_handle_events(Player *player, Error *error) {
    array_each (event, &player->window.events) {
        if (event->kind == EVENT_MOTION && player->dragging_sun)
            drag_sun(player, event->motion);
        else if (event->kind == EVENT_MOTION)
            send_input(player, event);
        else if (!(event->kind == EVENT_KEY ? handle_key(player, event, error)
                                            : open_dropped(player, event->path, error)))
            return false;
    }
    send_pointer(player);
    window_capture_mouse(&player->window, player->looking || player->dragging_sun);
    return true;
}

// A session in a window, with the keys and the overlay. What the player chooses outlasts every reload.
#pragma once

#include <signal.h>

#include "session/display.h"
#include "window/hud.h"
#include "window/reloader.h"
#include "window/window.h"

// What it points to must outlive the player.
typedef struct PlayerDesc {
    SessionDesc session; // with no input and no server, the window waits for a file to be dropped
    const char *device;  // part of its name, or null for the best
    gn_frame quality;    // all but what session_frame fills in
    uint64_t start;      // ticks to run before a session is shown
    uint64_t frames;     // to draw before closing; zero for no limit
    const char *stats;   // the pattern of a JSON file to write on closing, or null
} PlayerDesc;

typedef struct Player {
    PlayerDesc desc; // the keys change its quality and its sun
    Window window;
    Display display;
    Reloader reloader;
    Hud hud;
    Stats stats;
    Outbox outbox;
    gn_frame frame; // the last one drawn

    // The free camera has a world of its own, where no script can see it.
    Store *free_store;
    World *free_world;                 // null while the place's camera is in use
    bool shift, looking, dragging_sun; // keys that are down
    bool paused, wants_screenshot;
    bool new_scene; // so exposure starts afresh
} Player;

// Loads the session, and then opens the window. Close the player either way, and don't move it.
bool player_open(Player *player, const PlayerDesc *desc, Error *error);
// Until the window closes, the frames are drawn or `*stop` is set. If the last of a limited number of frames
// showed an error, which the log has had, it fails with no message.
bool player_run(Player *player, const volatile sig_atomic_t *stop, Error *error);
void player_close(Player *player);

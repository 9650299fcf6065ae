// The state of `gnomon play`. What the player chooses lives here, so it outlasts every reload.
#pragma once

#include "cli/play/hud.h"
#include "cli/play/session.h"
#include "cli/play/window.h"

typedef struct Player {
    Options options; // a copy, which the keys change
    Window window;
    gn_renderer *renderer;
    Painter *painter;
    Session session;
    Hud hud;
    Stats stats;
    gn_frame frame; // the last one drawn

    // The free camera has a world of its own, where no script can see it.
    Store *free_store;
    World *free_world;                 // null while the place's camera is in use
    bool shift, looking, dragging_sun; // keys that are down
    bool paused, wants_screenshot;
    bool new_scene; // so exposure starts afresh
} Player;

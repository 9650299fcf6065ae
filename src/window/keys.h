// The function keys, which belong to the tool, and the way of all other input to the worlds.
#pragma once

#include "base/error.h"

typedef struct Player Player;

typedef struct ToolKey {
    int number; // 1 for F1
    const char *help;
    bool (*press)(Player *player, Error *error);
} ToolKey;

extern const ToolKey tool_keys[]; // ends with a number of zero

// Acts on the window's latest events.
bool keys_handle_events(Player *player, Error *error);

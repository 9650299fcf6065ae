// The keyboard and mouse. A window reports events here, and scripts and camera rigs read them.
#pragma once

#include "world/world.h"

// Letters are 'A' to 'Z', digits '0' to '9' and the space bar ' '.
typedef enum Key {
    KEY_LEFT = 'Z' + 1,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_TAB,
    KEY_BACKSPACE,
    KEY_SHIFT,
    KEY_CONTROL,
    KEY_ALT,
    KEY_MOUSE_LEFT,
    KEY_MOUSE_RIGHT,
    KEY_MOUSE_MIDDLE,
    KEY_COUNT
} Key;

// Pixels right and down, and wheel notches away from the user.
typedef struct Motion {
    double x, y, wheel;
} Motion;

typedef struct InputState {
    bool down[KEY_COUNT];
    bool pressed[KEY_COUNT]; // since the last tick
    double mouse_x, mouse_y; // pixels from the top left; the window writes these four itself
    double width, height;
    Motion tick;  // since the last tick
    Motion steer; // since the last camera_update; the mouse counts only while a button is down
} InputState;

InputState *world_input(World *world);

void input_key(InputState *input, Key key, bool down);
void input_move(InputState *input, Motion motion);
// Forgets the presses and the motion of the tick. world_step calls it.
void input_end_tick(InputState *input);

// The desktop window, and its events as plain data.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "world/input.h"

typedef struct GLFWwindow GLFWwindow;

// Scripts get every other key, so the function keys are free for the tool.
#define KEY_FUNCTION(number) (KEY_COUNT + (number))

typedef struct Event {
    enum { EVENT_KEY, EVENT_MOTION, EVENT_DROP } kind;
    int key; // a Key or a KEY_FUNCTION
    bool down;
    Motion motion;
    char *path;
} Event;

// Read it freely. Start from zero.
typedef struct Window {
    GLFWwindow *handle;
    gn_window native;
    uint32_t width, height;  // in the display's pixels; zero while it is minimised
    float scale;             // the display's pixels in one pixel of text or of the mouse
    double mouse_x, mouse_y; // from the top left
    bool closing;
    Array(Event) events; // from the last window_poll

    bool mouse_known;
    double shortest_frame; // in seconds
    int restored[4];       // its position and size before it filled the screen
} Window;

// There is one window at a time. Fails with GN_ERROR_DEVICE if there is no display.
bool window_open(Window *window, uint32_t width, uint32_t height, Error *error);
void window_close(Window *window);

// Gathers events. It sleeps until a frame is due after the one begun at `last_frame`, on clock_seconds().
void window_poll(Window *window, double last_frame);

void window_set_title(Window *window, const char *title);
void window_toggle_full_screen(Window *window);
// Hides the pointer and frees its motion from the screen's edges.
void window_capture_mouse(Window *window, bool captured);

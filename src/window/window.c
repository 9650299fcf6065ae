#include "window/window.h"

#include <string.h>
#include <unistd.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/clock.h"

// GLFW is built for X11, for Wayland or for both, and has only the matching pairs.
void *glfwGetX11Display(void) __attribute__((weak));
unsigned long glfwGetX11Window(GLFWwindow *window) __attribute__((weak));
void *glfwGetWaylandDisplay(void) __attribute__((weak));
void *glfwGetWaylandWindow(GLFWwindow *window) __attribute__((weak));

static const int keys[GLFW_KEY_LAST + 1] = {
    [GLFW_KEY_LEFT] = KEY_LEFT,
    [GLFW_KEY_RIGHT] = KEY_RIGHT,
    [GLFW_KEY_UP] = KEY_UP,
    [GLFW_KEY_DOWN] = KEY_DOWN,
    [GLFW_KEY_ENTER] = KEY_ENTER,
    [GLFW_KEY_KP_ENTER] = KEY_ENTER,
    [GLFW_KEY_ESCAPE] = KEY_ESCAPE,
    [GLFW_KEY_TAB] = KEY_TAB,
    [GLFW_KEY_BACKSPACE] = KEY_BACKSPACE,
    [GLFW_KEY_LEFT_SHIFT] = KEY_SHIFT,
    [GLFW_KEY_RIGHT_SHIFT] = KEY_SHIFT,
    [GLFW_KEY_LEFT_CONTROL] = KEY_CONTROL,
    [GLFW_KEY_RIGHT_CONTROL] = KEY_CONTROL,
    [GLFW_KEY_LEFT_ALT] = KEY_ALT,
    [GLFW_KEY_RIGHT_ALT] = KEY_ALT,
};

// An event that there is no memory for is one that the user repeats.
static bool add_event(GLFWwindow *handle, Event event) {
    Window *window = glfwGetWindowUserPointer(handle);
    return array_push(&window->events, event);
}

// Zero for a key that has no name here.
static int key_from_glfw(int code) {
    if (code == ' ' || (code >= '0' && code <= '9') || (code >= 'A' && code <= 'Z'))
        return code;
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12)
        return KEY_FUNCTION(code - GLFW_KEY_F1 + 1);
    return code == GLFW_KEY_UNKNOWN ? 0 : keys[code];
}

static void on_key(GLFWwindow *handle, int code, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    const int key = key_from_glfw(code);
    if (key && action != GLFW_REPEAT)
        add_event(handle, (Event){EVENT_KEY, key, action == GLFW_PRESS});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
        add_event(handle, (Event){EVENT_KEY, KEY_MOUSE_LEFT + button, action == GLFW_PRESS});
}

static void on_pointer(GLFWwindow *handle, double x, double y) {
    Window *window = glfwGetWindowUserPointer(handle);
    int units, pixels; // across the window; Wayland counts in the first
    glfwGetWindowSize(handle, &units, NULL);
    glfwGetFramebufferSize(handle, &pixels, NULL);
    const double zoom = (double)pixels / MAX(units, 1) / window->scale;
    x *= zoom, y *= zoom;
    if (window->mouse_known)
        add_event(handle, (Event){EVENT_MOTION, .motion = {x - window->mouse_x, y - window->mouse_y}});
    window->mouse_x = x, window->mouse_y = y, window->mouse_known = true;
}

static void on_wheel(GLFWwindow *handle, double across, double away) {
    (void)across;
    add_event(handle, (Event){EVENT_MOTION, .motion = {.wheel = away}});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    char *path = count > 0 ? strdup(paths[0]) : NULL;
    if (path && !add_event(handle, (Event){EVENT_DROP, .path = path}))
        free(path);
}

static gn_window native_window(GLFWwindow *handle) {
    if (glfwGetX11Display && glfwGetX11Display())
        return (gn_window){GN_WINDOW_X11, glfwGetX11Display(), glfwGetX11Window(handle)};
    return (gn_window){GN_WINDOW_WAYLAND, glfwGetWaylandDisplay(), (uintptr_t)glfwGetWaylandWindow(handle)};
}

// Presenting paces the frames. This bound is for displays that never make it wait, such as virtual ones.
static double find_shortest_frame(void) {
    int count = 0, hertz = 60;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        hertz = mode ? MAX(hertz, mode->refreshRate) : hertz;
    }
    return 0.75 / hertz;
}

static void measure(Window *window) {
    int width, height;
    glfwGetFramebufferSize(window->handle, &width, &height);
    const bool shown = width > 0 && height > 0 && !glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED);
    window->width = shown ? width : 0, window->height = shown ? height : 0;
    glfwGetWindowContentScale(window->handle, &window->scale, NULL);
    window->scale = CLAMP(window->scale, 1, 4);
}

bool window_open(Window *window, uint32_t width, uint32_t height, Error *error) {
    if (glfwInit()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // the editor may be on another screen
        glfwWindowHintString(GLFW_X11_CLASS_NAME, "gnomon");
        glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "gnomon");
        window->handle = glfwCreateWindow((int)width, (int)height, "gnomon", NULL, NULL);
    }
    if (!window->handle) {
        const char *cause = NULL;
        glfwGetError(&cause);
        return error_set(error, GN_ERROR_DEVICE, "cannot open a window: %s (gnomon render needs none)",
                         cause ? cause : "no display");
    }
    glfwSetWindowUserPointer(window->handle, window);
    glfwSetKeyCallback(window->handle, on_key);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetCursorPosCallback(window->handle, on_pointer);
    glfwSetScrollCallback(window->handle, on_wheel);
    glfwSetDropCallback(window->handle, on_drop);
    window->native = native_window(window->handle);
    window->shortest_frame = find_shortest_frame();
    measure(window);
    return true;
}

static void forget_events(Window *window) {
    array_each (event, &window->events) {
        free(event->path);
    }
    window->events.count = 0;
}

void window_close(Window *window) {
    forget_events(window);
    array_free(&window->events);
    glfwTerminate();
    *window = (Window){0};
}

void window_poll(Window *window, double last_frame) {
    const double early = last_frame + window->shortest_frame - clock_seconds();
    if (early > 0)
        usleep((useconds_t)(early * 1e6));
    forget_events(window);
    glfwPollEvents();
    measure(window);
    window->closing |= glfwWindowShouldClose(window->handle);
}

void window_set_title(Window *window, const char *title) {
    glfwSetWindowTitle(window->handle, title);
}

// The monitor that holds the window's middle.
static GLFWmonitor *monitor_under(const int place[4]) {
    const int middle_x = place[0] + place[2] / 2, middle_y = place[1] + place[3] / 2;
    int count = 0, x, y, width, height;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        glfwGetMonitorWorkarea(monitors[i], &x, &y, &width, &height);
        if (middle_x >= x && middle_x < x + width && middle_y >= y && middle_y < y + height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(Window *window) {
    int *place = window->restored;
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, place[0], place[1], place[2], place[3], GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->handle, &place[0], &place[1]);
    glfwGetWindowSize(window->handle, &place[2], &place[3]);
    GLFWmonitor *monitor = monitor_under(place);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void window_capture_mouse(Window *window, bool captured) {
    const int mode = captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL;
    if (glfwGetInputMode(window->handle, GLFW_CURSOR) == mode)
        return;
    glfwSetInputMode(window->handle, GLFW_CURSOR, mode);
    window->mouse_known &= captured; // on release the pointer jumps back to where it was caught
}

#include "session/display.h"

bool display_open(Display *display, const char *device, gn_window window, const Log *log, Error *error) {
    gn_renderer_desc desc = gn_default_renderer();
    desc.device = device, desc.window = window;
    if (log)
        desc.warn = log->warn, desc.warn_context = log->context;
    *display = (Display){gn_renderer_create(&desc, error)};
    return display->renderer && (display->painter = painter_create(display->renderer, error)) &&
           (display->view = view_create(display->renderer, window.system != GN_WINDOW_NONE, error));
}

void display_close(Display *display) {
    view_destroy(display->view);
    painter_destroy(display->painter);
    gn_renderer_destroy(display->renderer);
}

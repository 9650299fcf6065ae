#include "gpu/wayland.h"

#include <dlfcn.h>
#include <poll.h>
#include <wayland-client.h>

#include "base/clock.h"

// Whoever has a Wayland window has loaded its library. Finding it at run time spares everyone else.
#define EACH_SYMBOL(X) \
    X(callback_interface) \
    X(display_cancel_read) \
    X(display_create_queue) \
    X(display_dispatch_queue_pending) \
    X(display_flush) \
    X(display_get_fd) \
    X(display_prepare_read_queue) \
    X(display_read_events) \
    X(event_queue_destroy) \
    X(proxy_add_listener) \
    X(proxy_create_wrapper) \
    X(proxy_destroy) \
    X(proxy_marshal_constructor) \
    X(proxy_set_queue) \
    X(proxy_wrapper_destroy)

struct FrameCallbacks {
    void *library;
#define DECLARE(name) __typeof__(wl_##name) *(name);
    EACH_SYMBOL(DECLARE)

    struct wl_display *display;
    struct wl_event_queue *queue; // our own, so that waiting runs none of the caller's handlers
    struct wl_proxy *surface;     // a wrapper that is on that queue
    struct wl_proxy *request;     // null while none stands
};

static bool load_library(FrameCallbacks *wl) {
    wl->library = dlopen("libwayland-client.so.0", RTLD_NOW);
#define LOAD(name) &&(wl->name = dlsym(wl->library, "wl_" #name))
    return wl->library EACH_SYMBOL(LOAD);
}

static bool attach(FrameCallbacks *wl, const gn_window *window) {
    wl->display = window->display;
    wl->queue = wl->display_create_queue(wl->display);
    wl->surface = wl->proxy_create_wrapper((void *)window->handle); // NOLINT(performance-no-int-to-ptr)
    if (!wl->queue || !wl->surface)
        return false;
    wl->proxy_set_queue(wl->surface, wl->queue);
    return true;
}

FrameCallbacks *frame_callbacks_create(Gpu *gpu, const gn_window *window) {
    FrameCallbacks *wl = calloc(1, sizeof *wl);
    if (wl && !load_library(wl))
        (void)gpu_fail(gpu, GN_ERROR_DEVICE, "opening the window: %s", dlerror());
    else if (wl && attach(wl, window))
        return wl;
    (void)gpu_fail_memory(gpu);
    frame_callbacks_destroy(wl);
    return NULL;
}

void frame_callbacks_destroy(FrameCallbacks *wl) {
    if (!wl)
        return;
    frame_callbacks_cancel(wl);
    if (wl->surface)
        wl->proxy_wrapper_destroy(wl->surface);
    if (wl->queue)
        wl->event_queue_destroy(wl->queue);
    if (wl->library)
        dlclose(wl->library);
    free(wl);
}

void frame_callbacks_cancel(FrameCallbacks *wl) {
    if (wl->request)
        wl->proxy_destroy(wl->request);
    wl->request = NULL;
}

static void on_shown(void *context, struct wl_callback *callback, uint32_t time) {
    (void)callback, (void)time;
    frame_callbacks_cancel(context);
}

void frame_callbacks_request(FrameCallbacks *wl) {
    static const struct wl_callback_listener listener = {on_shown};
    if (wl->request)
        return;
    wl->request = wl->proxy_marshal_constructor(wl->surface, WL_SURFACE_FRAME, wl->callback_interface, NULL);
    if (wl->request)
        wl->proxy_add_listener(wl->request, (void (**)(void)) & listener, wl);
}

// Runs our events, waiting so long for any to arrive. False if the connection is broken.
static bool dispatch(FrameCallbacks *wl, double seconds) {
    if (wl->display_prepare_read_queue(wl->display, wl->queue) == 0) {
        wl->display_flush(wl->display);
        const struct timespec timeout = timespec_from_seconds(MAX(seconds, 0));
        if (ppoll(&(struct pollfd){wl->display_get_fd(wl->display), POLLIN}, 1, &timeout, NULL) > 0)
            wl->display_read_events(wl->display);
        else
            wl->display_cancel_read(wl->display);
    }
    return wl->display_dispatch_queue_pending(wl->display, wl->queue) >= 0;
}

bool frame_callbacks_await(FrameCallbacks *wl, double seconds) {
    const double deadline = clock_seconds() + seconds;
    while (wl->request) {
        if (!dispatch(wl, seconds))
            frame_callbacks_cancel(wl); // so that presenting goes ahead, and reports it
        seconds = deadline - clock_seconds();
        if (seconds <= 0)
            break;
    }
    return !wl->request;
}

// Paces a Wayland window by its frame callbacks. A compositor sends none to a hidden window, and a driver
// that waited for them itself would block until it was shown again.
#pragma once

#include "gpu/internal.h"

typedef struct FrameCallbacks FrameCallbacks;

// Null after a failure of the Gpu.
FrameCallbacks *frame_callbacks_create(Gpu *gpu, const gn_window *window);
// Null is allowed.
void frame_callbacks_destroy(FrameCallbacks *wl);

// Asks to hear when the next frame that is presented has been shown, unless an earlier request still stands.
void frame_callbacks_request(FrameCallbacks *wl);
// Withdraws the request, for a frame that could not be presented.
void frame_callbacks_cancel(FrameCallbacks *wl);
// False if a request still stands after so long.
bool frame_callbacks_await(FrameCallbacks *wl, double seconds);

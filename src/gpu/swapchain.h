// Shows finished pictures in a window, one for each refresh of the display.
#pragma once

#include "gpu/gpu.h"

typedef struct Swapchain Swapchain;

// `gpu` must have been made for this window, and must outlive the result.
Swapchain *swapchain_create(Gpu *gpu, const gn_window *window, Error *error);
// Null is allowed.
void swapchain_destroy(Swapchain *swapchain);

// Ends the frame as gpu_submit does, and shows `picture`, which is GPU_RGBA8 and already sRGB-encoded.
// A window that cannot show anything just now, such as a minimised one, is no failure.
bool swapchain_present(Swapchain *swapchain, GpuImage *picture, Error *error);
// Whether the compositor has stopped taking frames. It never waits.
bool swapchain_is_hidden(Swapchain *swapchain);

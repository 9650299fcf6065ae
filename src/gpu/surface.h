// The one step that differs between window systems.
#pragma once

#include "gpu/internal.h"

// Fails the Gpu unless its queue can present to the window. The caller destroys `surface` either way.
bool surface_create(Gpu *gpu, const gn_window *window, VkSurfaceKHR *surface);

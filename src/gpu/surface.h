// The one step that differs between window systems.
#pragma once

#include "gpu/internal.h"

// It needs only the instance. The caller destroys `surface`.
bool surface_create(Gpu *gpu, const gn_window *window, VkSurfaceKHR *surface);

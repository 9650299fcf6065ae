// What can be had of a frame besides its picture. Each is worked out only when it is asked for.
#pragma once

#include "render/surface/surface.h"

// Any output but GN_OUTPUT_COLOR, tightly packed.
GpuBuffer *outputs_extract(const Frame *frame, const Shading *shading, ShadedImages shaded, gn_output output);
// The frame's debug view, in place of `picture`.
GpuImage *outputs_debug_view(const Frame *frame, const Shading *shading, GpuImage *picture);

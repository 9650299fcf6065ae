// Ambient occlusion from the depth buffer.
#pragma once

#include "render/frame.h"

// `depth` is view depth (GPU_R32F) and `normal` the face's world normal, and whether it is a sliver
// (GPU_RGBA16F). Returns the share of ambient light that reaches each pixel, or one white texel if GTAO is
// off.
GpuImage *gtao_compute(const Frame *frame, GpuImage *depth, GpuImage *normal);

// Text and panels: rectangles drawn over the finished picture.
#pragma once

#include "render/scene/scene.h"

// Blends the frame's quads, in order, into `picture`, which is GPU_RGBA8, sRGB-encoded and has straight
// alpha. A quad covers the pixels whose centres it holds.
void overlay_draw(const Frame *frame, const Scene *scene, GpuImage *picture);

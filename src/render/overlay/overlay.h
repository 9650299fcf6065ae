// Text and panels: rectangles drawn over the finished picture.
#pragma once

#include "render/frame.h"

// A gn_quad whose texture has been looked up.
typedef struct OverlayQuad {
    float x, y, width, height;
    float uv[4];
    float color[4];
    GpuImage *texture; // may be null
} OverlayQuad;

// Blends the quads, in order, into `*picture`, which is GPU_RGBA8, sRGB-encoded and has straight alpha.
// A quad covers the pixels whose centres it holds.
void overlay_draw(const Frame *frame, GpuImage **picture, const OverlayQuad *quads, uint32_t count);

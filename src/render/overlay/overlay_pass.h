#ifndef RENDER_OVERLAY_PASS_H
#define RENDER_OVERLAY_PASS_H

#include "base/glsl.h"

#define OVERLAY_TILE 16
#define OVERLAY_RUN (OVERLAY_TILE * OVERLAY_TILE) // quads in one dispatch: one for each invocation of a tile

#define OVERLAY_PLAIN 0
#define OVERLAY_ENCODED 1 // its texture yields sRGB
#define OVERLAY_LINEAR 2  // its texture yields linear light

STRUCT(PlacedQuad) {
    uvec2 first, end;       // the pixels that it covers
    vec2 first_uv, uv_step; // at the first pixel's centre, and from one pixel to the next
    vec4 color;
    uint kind, texture_index;
};
DECLARE_BUFFER(PlacedQuad, PlacedQuad, 8);

STRUCT(OverlayPass) {
    PlacedQuadBuffer quads;
    uvec2 origin; // of the first tile
    uint count;
    uint source, target; // the same image
};

#endif

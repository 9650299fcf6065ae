// Lays out text and panels as the quads of a frame. Lengths are pixels before scaling, and colours are sRGB.
// Failure is sticky: painter_finish reports the first cause.
#pragma once

#include "world/world.h"

typedef struct Painter Painter;

typedef struct Rgba {
    float r, g, b, a;
} Rgba;

typedef struct Rect {
    float x, y, width, height;
} Rect;

// In the order of Label.anchor.
// clang-format off
typedef enum PanelAnchor {
    PANEL_TOP_LEFT, PANEL_TOP, PANEL_TOP_RIGHT,
    PANEL_LEFT, PANEL_CENTER, PANEL_RIGHT,
    PANEL_BOTTOM_LEFT, PANEL_BOTTOM, PANEL_BOTTOM_RIGHT
} PanelAnchor;
// clang-format on

typedef struct Panel {
    const char *text; // UTF-8; lines wrap at the panel's width, or else at the picture's
    float text_size;
    Rgba color, background;
    PanelAnchor anchor; // this point of the panel lies on the same point of the picture, moved by x and y
    float x, y;
    float width, height; // zero fits the text
    bool aligned;        // the text sits towards the anchor, and not at the top left
} Panel;

// Where a panel went.
typedef struct PanelLayout {
    Rect bounds;
    Rect cell; // of the first character, unless the text is aligned
} PanelLayout;

// The renderer must outlive the painter.
Painter *painter_create(gn_renderer *renderer, Error *error);
// Null is allowed.
void painter_destroy(Painter *painter);

// Starts an empty picture of the frame's size, in which every length is multiplied by `scale`.
void painter_begin(Painter *painter, const gn_frame *frame, float scale);
void painter_rect(Painter *painter, Rect rect, Rgba color);
PanelLayout painter_panel(Painter *painter, const Panel *panel);
// Paints the world's visible Labels, the oldest lowest.
void painter_labels(Painter *painter, const World *world);
// Gives the frame its quads, which last until the next painter_begin.
bool painter_finish(Painter *painter, gn_frame *frame, Error *error);

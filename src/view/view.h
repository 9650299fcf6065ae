// Keeps a renderer's scene the same as a world, at a cost that follows what changed.
#pragma once

#include "world/world.h"

typedef struct View View;

// The renderer must outlive the view. A `smooth` view can also show moments between ticks.
View *view_create(gn_renderer *renderer, bool smooth, Error *error);
// Null is allowed.
void view_destroy(View *view);

// Empties the scene, and follows `world` from the next view_sync. Null follows none and cannot fail; pass it
// before the world is destroyed. Assets that the next world shares with this one are not uploaded again.
bool view_follow(View *view, World *world, Error *error);

// Hands over what changed since the last call. A smooth view needs a call after each tick; for another, one
// before each frame will do. An entity that fails with GN_ERROR_INPUT is left out, and the rest are shown.
bool view_sync(View *view, Error *error);

// For a smooth view, before each frame: shows what moved in the last tick `fraction` of the way there, and
// takes `camera`, which is the world's, back to the same moment.
bool view_blend(View *view, double fraction, gn_camera *camera, Error *error);

// What the rest of gnomon may ask of a renderer, beyond the public header.
#pragma once

#include "assets/mesh.h"

// Like gn_mesh_create, for a mesh that is already built.
gn_mesh renderer_add_mesh(gn_renderer *renderer, const Mesh *mesh, Error *error);
// Caps Razor's lists at `entries` each, so that tests can make them overflow. Zero lifts the cap.
void renderer_limit_buffers(gn_renderer *renderer, uint32_t entries);

// The parameters of culling and rasterising, as C and GLSL both see them.
#ifndef RENDER_VISIBILITY_SHARED_H
#define RENDER_VISIBILITY_SHARED_H

#include "render/frame_constants.h"
#include "render/queue_layout.h"

#define PYRAMID_STEP 4 // each level is this many times coarser than the last, and the first than the picture

#define DEPTH_TILE_LEVEL 1 // the level whose tiles bound the receivers of sun and lamps
#define DEPTH_TILE (PYRAMID_STEP * PYRAMID_STEP)
#define DEPTH_MARGIN 1.01f // how far a sample's depth may stray from its surface's

// A job names its eye in the bits above its item.
#define MAX_EYES (1u << (32 - ITEM_BITS))

// A view to rasterise for: the camera's, or one map of a light's.
STRUCT(Eye) {
    View view;
    vec3 high, low; // the world position is their sum
    uint samples;
    uint first_texel; // of its shadow map
    uint skip_id;     // instances with this id are not seen
};
DECLARE_BUFFER(Eye, Eye, 4);

// In nearness, the camera's depth key.
STRUCT(DepthRange) {
    float floor;             // the least nearness, sky included
    float farthest, nearest; // over the surfaces alone; `nearest` is 0 if there are none
    float unused;
};
DECLARE_BUFFER(DepthRange, DepthRange, 16);

// Levels follow each other in `texels`, down to a single one.
STRUCT(Pyramid) {
    DepthRangeBuffer texels; // null if there is nothing to cull against
    uvec2 size;              // of the first level
};

#define ROUND_FIRST 0  // with no earlier frame to go by, takes the large items and defers the rest
#define ROUND_EARLY 1  // takes what the pyramid does not hide and defers the rest
#define ROUND_LATE 2   // the same, of those that were deferred
#define ROUND_ONLY 3   // takes what the pyramid does not hide
#define ROUND_HIDDEN 4 // takes what is still deferred

STRUCT(CullPass) {
    QueueBuffer queue;
    UintBuffer draws;    // a draw's arguments, then the items for the GPU's rasteriser; may be null
    UintBuffer deferred; // a flag for each item
    Pyramid pyramid;
    uint round, layer;
};

STRUCT(RasterPass) {
    QueueBuffer queue;
    UintBuffer draws;
    Uint64Buffer samples; // nearness in the high half and the surface in the low
    UintBuffer shadow_maps;
    EyeBuffer eyes;
    uint eye_count, layer;
};

STRUCT(PyramidLevel) {
    uvec2 size;
    uint first_texel;
};

STRUCT(PyramidPass) {
    Uvec4Buffer samples;
    DepthRangeBuffer texels;
    PyramidLevel source, target;
};

#endif

// Razor's data and parameters, as C and GLSL both see them. Light space has its z towards the sun.
#ifndef RENDER_RAZOR_SHARED_H
#define RENDER_RAZOR_SHARED_H

#include "render/visibility/shared.h"

#define CASCADE_COUNT 4
#define CASCADE_LAMBDA 0.95f // from even splits (0) to logarithmic ones (1)
#define GRID_SIDE 128        // cells along a cascade
#define GRID_CELLS (CASCADE_COUNT * GRID_SIDE * GRID_SIDE)
#define GRID_SLICE 8192 // entries that one invocation walks; lavapipe ends all loops after 65,535 rounds

// Floats are kept as keys that rise with them, so that zeroed memory and atomicMax can gather bounds.
STRUCT(CascadeBounds) {
    uvec3 low, high; // `low` is negated
    uint64_t cover;  // cells that the casters' rectangles add up to
};

#define ENTRY_COUNTER 0
#define SORTED_COUNTER 1
#define OVERFLOW_FLAG 2

STRUCT(RazorState) {
    uvec4 counters; // first, so that claim() can reach them
    CascadeBounds bounds[CASCADE_COUNT];
    vec4 splits;       // the view depth at which each cascade ends
    uvec4 more_slices; // the arguments of the dispatch that walks what the first slice left
};
DECLARE_BUFFER(RazorState, RazorState, 16);

// The grid of casters, which answers for any point inside the cascades.
STRUCT(RazorInputs) {
    RazorStateBuffer state; // null when the sun casts no shadows
    Uvec2Buffer cells; // the end and the length of each one's run of entries; NONE ends one that did not fit
    Uvec2Buffer entries; // an instance, and its bounds within the cell
    mat3 light_from_world;
    float distance;
    uint entry_capacity;
    uint parts_as_solids;
};

STRUCT(FitPass) {
    RazorInputs razor;
    DepthRangeBuffer tiles, whole; // a level of the pyramid, and its top
    uvec2 tile_counts;
    uint region_count; // the tiles, and then the items if any are transparent
};

STRUCT(GridPass) {
    RazorInputs razor;
    QueueBuffer casters;
    uint fills; // or only counts
};

// A point whose ray to the sun crosses a mesh's box.
STRUCT(Receiver) {
    vec3 position; // in light space
    uint samples;  // its pixel's index, above a mask of four bits
};
DECLARE_BUFFER(Receiver, Receiver, 16);

// Receivers are filed in this many buckets, each with a counter in a cache line of its own, since one counter
// would hold up the whole GPU.
#define BUCKET_COUNT 64
#define BUCKET_COUNTER_STRIDE 32

// The cascades lie one under another. A row's first word is where its run of sorted receivers starts, and
// each further word is where one texel's ends.
STRUCT(AtlasPass) {
    RazorInputs razor;
    Uvec4Buffer samples;
    UintBuffer sunlit; // as sunlit.glsl describes
    ReceiverBuffer receivers, sorted;
    UintBuffer bucket_counts;
    UintBuffer rows;
    UintBuffer lowest;     // for each cell, the key of its lowest receiver's negated height
    UintBuffer strictness; // for each cell, as strictness.glsl describes
    QueueBuffer meshlets, long_runs;
    uint bucket_capacity;
    uint side;    // texels along a cascade
    uint step;    // the first slice, or whether to scatter
    uint retests; // set in the second round
};

#define TRACE_BAND 16   // rows of the atlas in one unit of a meshlet's job
#define TRACE_CHUNK 512 // receivers in one unit of a long run
#define TRACE_BATCH 4   // receivers that one lane tests at a time

#endif

// The parameters of the ambient occlusion passes, as C and GLSL both see them.
#ifndef RENDER_AO_SHARED_H
#define RENDER_AO_SHARED_H

#include "base/glsl.h"

#define GTAO_LEVELS 5

STRUCT(GtaoPass) {
    uint depth, normal; // full size
    uint source;        // what the pass before wrote
    uint targets[GTAO_LEVELS];
    uvec2 size;   // half the frame's, rounded up
    float radius; // of the search, in half-size texels
};

#endif

// The parameters of the outputs and debug views, as C and GLSL both see them.
#ifndef RENDER_OUTPUTS_SHARED_H
#define RENDER_OUTPUTS_SHARED_H

#include "render/lights/shared.h"
#include "render/razor/shared.h"

// As gn_output and gn_debug_view number them.
#define OUTPUT_HDR 1
#define OUTPUT_SUN 2
#define OUTPUT_DEPTH 3
#define OUTPUT_ID 4
#define OUTPUT_NORMAL 5
#define DEBUG_SUN 1
#define DEBUG_CASCADES 2
#define DEBUG_LIGHTS 3
#define DEBUG_AO 4
#define DEBUG_NORMALS 5

STRUCT(OutputPass) {
    LightInputs lights;
    RazorInputs razor;
    Uvec4Buffer samples, hidden;
    UintBuffer sunlit;
    FloatBuffer ev;
    UintBuffer words; // an output's
    uint source;      // the radiance, or the picture under a debug view
    uint unlit, ao;
    uint target; // a debug view's
    uint choice, unused;
};

#endif

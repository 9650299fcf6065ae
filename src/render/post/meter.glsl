// The meter's histogram of log luminance.
#include "render/frame.glsl"
#include "render/post/shared.h"

PASS(MeterPass);

// The EV that a frame of one bin's luminance would get. Darker pixels than the first bin's are black.
const float FIRST_BIN_EV = -10;
const float STOPS_PER_BIN = 0.3125;

// From radiance to the picture: exposure, bloom, lens flare, the tone curve and SMAA.
#pragma once

#include "render/sky/sky.h"

// Starts as zero, and lasts from frame to frame.
typedef struct Post {
    bool has_exposure;
    double time; // of the frame that set it
} Post;

// Meters the lit image and adapts the exposure.
void post_meter(Post *post, const Frame *frame, GpuImage *hdr);
// Returns GPU_RGBA8 that holds sRGB and straight alpha. `depth` is view depth.
GpuImage *post_process(const Frame *frame, Sky *sky, ShadedImages shaded, GpuImage *depth);
// One float: the EV that post_meter chose.
GpuBuffer *post_exposure(const Frame *frame);

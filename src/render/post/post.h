// From radiance to the picture: exposure, bloom, lens flare, the tone curve and SMAA.
#pragma once

#include "render/sky/sky.h"

// Starts as zero, and lasts from frame to frame.
typedef struct Post {
    bool has_exposure;
    double time; // of the frame that set it
} Post;

// `hdr` is GPU_RGBA16F, premultiplied by its coverage, and `depth` is view depth; neither is changed.
// Meters the frame and adapts the exposure.
void post_meter(Post *post, const Frame *frame, GpuImage *hdr);
// Returns GPU_RGBA8 that holds sRGB and straight alpha.
GpuImage *post_process(const Frame *frame, Sky *sky, GpuImage *hdr, GpuImage *depth);
// One float: the EV that post_meter chose.
GpuBuffer *post_exposure(const Frame *frame);

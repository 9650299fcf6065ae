// What a renderer holds.
#pragma once

#include "gpu/swapchain.h"
#include "render/post/post.h"
#include "render/surface/surface.h"

// The last frame, kept so that its outputs can be read.
typedef struct Drawn {
    gn_frame settings;
    Frame frame;
    Shading shading;
    gn_path visibility_path;
    ShadedImages shaded;
    GpuImage *picture; // null before the first frame
    double cpu_ms;
} Drawn;

struct gn_renderer {
    Gpu *gpu;
    Swapchain *swapchain; // null without a window
    Log log;
    Scene scene;
    Lights lights;
    Sky sky;
    Visibility visibility;
    Post post;
    uint32_t buffer_limit;
    Drawn drawn;
};

// Fails, naming the field, for a frame that cannot be drawn.
bool frame_check(const gn_renderer *renderer, const gn_frame *settings, Error *error);

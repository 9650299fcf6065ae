// One frame while it is recorded: what each stage is given.
#pragma once

#include "base/geometry.h"
#include "gpu/gpu.h"
#include "render/frame_constants.h"

typedef struct Frame {
    Gpu *gpu;
    const gn_frame *settings;
    FrameConstants constants;
    uint32_t width, height, samples;
    Vec3 camera; // its world position
} Frame;

// Works out the frame's constants and gives them to every later shader. `settings` must outlive the frame.
Frame frame_begin(Gpu *gpu, const gn_frame *settings);

static inline bool frame_has(const Frame *frame, gn_feature feature) {
    return !(frame->settings->off & feature);
}

// Workgroups of `side` by `side` invocations, one invocation a pixel.
static inline uvec3 frame_groups(const Frame *frame, uint32_t side) {
    return gpu_groups_2d(frame->width, frame->height, side);
}

static inline vec3 to_vec3(Vec3 v) {
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline mat3 to_mat3(const Vec3 columns[3]) {
    return (mat3){{to_vec3(columns[0]), to_vec3(columns[1]), to_vec3(columns[2])}};
}

// What to_vec3 rounds away.
static inline vec3 to_vec3_remainder(Vec3 v) {
    return to_vec3((Vec3){v.x - (float)v.x, v.y - (float)v.y, v.z - (float)v.z});
}

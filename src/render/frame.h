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
    Vec3 camera;            // its world position
    uint32_t traits;        // TRAIT_ bits: what it has, so that shaders can be built without the rest
    uint32_t lobes;         // LOBE_ bits: further traits, which only shading needs
    uint32_t lanes;         // invocations in a workgroup that shares one job
    uint32_t scratch_bytes; // for each pixel
} Frame;

// What shading makes, as GPU_RGBA16F. Each is premultiplied by its share of the pixel, which is its alpha.
typedef struct ShadedImages {
    GpuImage *lit;   // radiance
    GpuImage *unlit; // colours to be shown as they are; null if the scene has none
} ShadedImages;

// Works out the frame's constants and gives them to every later shader. `settings` must outlive the frame.
Frame frame_begin(Gpu *gpu, const gn_frame *settings);

// A shader specialised for this frame. Constant 0 is its traits, and constant 1 the lanes that share a job.
#define FRAME_KERNEL(frame, shader, ...) GPU_KERNEL(shader, (frame)->traits, (frame)->lanes, __VA_ARGS__)
// One that shades, and so is also built again when a lobe comes or goes.
#define SHADING_KERNEL(frame, shader, ...) \
    GPU_KERNEL(shader, (frame)->traits | (frame)->lobes, (frame)->lanes, __VA_ARGS__)
// One that reads the camera but not the scene, and so is not built again when the scene changes.
#define CAMERA_KERNEL(frame, shader) GPU_KERNEL(shader, (frame)->traits &TRAIT_ORTHOGRAPHIC)

static inline bool frame_has(const Frame *frame, gn_feature feature) {
    return !(frame->settings->off & feature);
}

// Workgroups of `side` by `side` invocations, one invocation a pixel.
static inline uvec3 frame_groups(const Frame *frame, uint32_t side) {
    return gpu_groups_2d(frame->width, frame->height, side);
}

static inline uint64_t frame_pixels(const Frame *frame) {
    return (uint64_t)frame->width * frame->height;
}

// Memory that Razor's receivers, the water and the glass each use in turn.
static inline GpuBuffer *frame_scratch(const Frame *frame) {
    return gpu_buffer(frame->gpu, "scratch", frame_pixels(frame) * frame->scratch_bytes);
}

// A vector of the world, along the view's axes.
static inline Vec3 to_view(const View *view, Vec3 v) {
    const vec3 *axes = view->world_from_view.columns;
    return (Vec3){vec3_dot(v, from_vec3(axes[0])), vec3_dot(v, from_vec3(axes[1])),
                  vec3_dot(v, from_vec3(axes[2]))};
}

static inline mat3 to_mat3(const Vec3 columns[3]) {
    return (mat3){{to_vec3(columns[0]), to_vec3(columns[1]), to_vec3(columns[2])}};
}

// What to_vec3 rounds away. Without `volatile`, GCC 12's vectoriser drops the rounding and gives zero.
static inline vec3 to_vec3_remainder(Vec3 v) {
    const volatile vec3 rounded = to_vec3(v);
    return to_vec3(vec3_sub(v, from_vec3(rounded)));
}

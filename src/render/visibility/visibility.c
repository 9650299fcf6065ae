#include "render/visibility/visibility.h"

#include "render/queue.h"
#include "render/scene/scene.h"
#include "shaders.h"

enum { TOP_TEXELS = 512, TOP_GROUP = 256 }; // one workgroup takes a level this small, and all above it

static uvec2 coarser(uvec2 size) {
    return (uvec2){divide_up(size.x, PYRAMID_STEP), divide_up(size.y, PYRAMID_STEP)};
}

PyramidLevel pyramid_level(const Frame *frame, uint32_t level) {
    PyramidLevel found = {coarser(frame->constants.view.size)};
    for (; level > 0 && found.size.x * found.size.y > 1; level--)
        found = (PyramidLevel){coarser(found.size), found.first_texel + found.size.x * found.size.y};
    return found;
}

static void build_pyramid(const Visibility *visibility, const Frame *frame) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "hi-z");
    PyramidPass pass = {gpu_read(gpu, visibility->samples), .target.size = frame->constants.view.size};
    for (uint32_t i = 0; i == 0 || pass.target.size.x * pass.target.size.y > 1; i++) {
        pass.source = pass.target, pass.target = pyramid_level(frame, i);
        pass.texels = gpu_write(gpu, visibility->pyramid);
        const uvec2 size = pass.target.size;
        if (i > 0 && size.x * size.y <= TOP_TEXELS) {
            gpu_dispatch(gpu, GPU_KERNEL(visibility_pyramid_comp, TOP_GROUP, 1, false, true),
                         GPU_PARAMS(pass), (uvec3){1, 1, 1});
            break;
        }
        gpu_dispatch(gpu, GPU_KERNEL(visibility_pyramid_comp, 8, 8, i == 0), GPU_PARAMS(pass),
                     gpu_groups_2d(size.x, size.y, 8));
    }
}

static GpuBuffer *cull(const Visibility *visibility, const Frame *frame, CullPass pass, GpuBuffer *draws) {
    Gpu *gpu = frame->gpu;
    GpuBuffer *queue = queue_open(gpu, "visibility.queue", frame_item_count(frame), 1);
    if (draws)
        gpu_upload(gpu, draws, 0, &(uvec4){3 * MESHLET_TRIANGLES}, sizeof(uvec4));
    pass.queue = gpu_write(gpu, queue);
    pass.draws = gpu_write(gpu, draws);
    pass.deferred = gpu_write(gpu, visibility->deferred);
    if (visibility->deferred && pass.round != ROUND_HIDDEN)
        pass.pyramid = (Pyramid){gpu_read(gpu, visibility->pyramid), pyramid_level(frame, 0).size};
    gpu_dispatch(gpu, FRAME_KERNEL(frame, visibility_cull_comp), GPU_PARAMS(pass),
                 gpu_groups(frame_item_count(frame), 64));
    return queue;
}

void visibility_rasterise(const Frame *frame, RasterPass pass, GpuBuffer *queue) {
    pass.queue = gpu_address(queue);
    queue_dispatch(frame->gpu, FRAME_KERNEL(frame, visibility_raster_comp, pass.eyes != 0), GPU_PARAMS(pass),
                   queue);
}

static void draw_round(const Visibility *visibility, const Frame *frame, uint32_t round, gn_path path) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "cull");
    GpuBuffer *draws = path == GN_PATH_RASTER ? gpu_buffer(gpu, "visibility.draws",
                                                           (4 + frame_item_count(frame)) * sizeof(uint32_t))
                                              : NULL;
    GpuBuffer *queue = cull(visibility, frame, (CullPass){.round = round, .layer = LAYER_OPAQUE}, draws);

    gpu_pass(gpu, "prepass");
    const RasterPass pass = {
        .samples = gpu_write(gpu, visibility->samples), .draws = gpu_address(draws), .layer = LAYER_OPAQUE};
    visibility_rasterise(frame, pass, queue);
    if (draws) {
        gpu_write(gpu, visibility->samples);
        gpu_draw(gpu,
                 &(GpuDraw){&visibility_prepass_vert,
                            &visibility_prepass_frag,
                            {frame->traits},
                            frame->width,
                            frame->height,
                            frame->samples,
                            .arguments = draws},
                 GPU_PARAMS(pass));
    }
    build_pyramid(visibility, frame);
}

// The early round culls against the last frame's pyramid. Any guess would do, since the late round retests.
void visibility_find(Visibility *visibility, const Frame *frame, gn_path path) {
    Gpu *gpu = frame->gpu;
    const bool same_size = visibility->size.x == frame->width && visibility->size.y == frame->height;
    const bool culls = frame_has(frame, GN_FEATURE_CULLING);
    const uint64_t texels = pyramid_level(frame, UINT32_MAX).first_texel + 1;
    *visibility = (Visibility){
        frame->constants.view.size,
        gpu_buffer(gpu, "visibility.samples", visibility_bytes(frame)),
        gpu_buffer(gpu, "visibility.pyramid", texels * sizeof(DepthRange)),
        culls ? gpu_buffer(gpu, "visibility.deferred", frame_item_count(frame) * sizeof(uint32_t)) : NULL,
    };
    gpu_pass(gpu, "prepass");
    gpu_fill(gpu, visibility->samples, 0, visibility_bytes(frame), 0);
    if (culls)
        draw_round(visibility, frame, same_size && !visibility->pyramid->fresh ? ROUND_EARLY : ROUND_FIRST,
                   path);
    draw_round(visibility, frame, culls ? ROUND_LATE : ROUND_ONLY, path);
}

GpuBuffer *visibility_cull_glass(const Visibility *visibility, const Frame *frame) {
    return cull(visibility, frame, (CullPass){.round = ROUND_ONLY, .layer = LAYER_GLASS}, NULL);
}

static void draw_apart(const Visibility *visibility, const Frame *frame, uint32_t round, uint32_t layer,
                       GpuBuffer *samples) {
    GpuBuffer *queue = cull(visibility, frame, (CullPass){.round = round, .layer = layer}, NULL);
    visibility_rasterise(frame, (RasterPass){.samples = gpu_write(frame->gpu, samples), .layer = layer},
                         queue);
}

void visibility_draw_water(const Visibility *visibility, const Frame *frame, GpuBuffer *samples) {
    gpu_fill(frame->gpu, samples, 0, visibility_bytes(frame), 0);
    draw_apart(visibility, frame, ROUND_ONLY, LAYER_WATER, samples);
}

void visibility_draw_hidden(const Visibility *visibility, const Frame *frame, GpuBuffer *samples) {
    gpu_fill(frame->gpu, samples, 0, visibility_bytes(frame), 0);
    if (visibility->deferred)
        draw_apart(visibility, frame, ROUND_HIDDEN, LAYER_OPAQUE, samples);
}

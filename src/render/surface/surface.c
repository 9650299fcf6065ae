#include "render/surface/surface.h"

#include "render/queue.h"
#include "render/surface/shared.h"
#include "shaders.h"

Guides surface_guides(const Frame *frame, const Visibility *visibility) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "guides");
    const Guides guides = {
        gpu_image(gpu, "guides.depth", (GpuImageDesc){GPU_R32F, frame->width, frame->height}),
        gpu_image(gpu, "guides.normal", (GpuImageDesc){GPU_RGBA16F, frame->width, frame->height})};
    const GuidePass pass = {gpu_read(gpu, visibility->samples), gpu_store(gpu, guides.depth, 0),
                            gpu_store(gpu, guides.normal, 0)};
    gpu_dispatch(gpu, FRAME_KERNEL(frame, surface_guides_comp), GPU_PARAMS(pass), frame_groups(frame, 8));
    return guides;
}

static ShadePass shade_pass(const Frame *frame, const Shading *shading) {
    Gpu *gpu = frame->gpu;
    return (ShadePass){
        .sky = sky_inputs(shading->sky, frame),
        .lights = lights_inputs(shading->lights, gpu),
        .razor = razor_inputs(&shading->razor, gpu),
        .samples = gpu_read(gpu, shading->visibility->samples),
        .sunlit = gpu_read(gpu, shading->razor.sunlit),
        .ao = gpu_sample(gpu, shading->ao),
        .depth = gpu_sample(gpu, shading->guides.depth),
        .fill = CLAMP(frame->settings->lighting.shadows.fill, 0, 1),
        .has_sky = !frame->settings->transparent,
    };
}

static ShadedImages shaded_images(const Frame *frame, const char *lit, const char *unlit, bool is_drawn) {
    const GpuImageDesc stored = {GPU_RGBA16F, frame->width, frame->height},
                       drawn = {GPU_RGBA16F, frame->width, frame->height, .role = GPU_ATTACHMENT};
    return (ShadedImages){gpu_image(frame->gpu, lit, is_drawn ? drawn : stored),
                          frame->traits & TRAIT_UNLIT ? gpu_image(frame->gpu, unlit, stored) : NULL};
}

static ShadedImages shade_opaque(const Frame *frame, const Shading *shading) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "opaque");
    const ShadedImages result =
        shaded_images(frame, "opaque.lit", "opaque.unlit", shading->path == GN_PATH_RASTER);
    ShadePass pass = shade_pass(frame, shading);
    if (result.unlit)
        pass.target[1] = gpu_store(gpu, result.unlit, 0);
    if (shading->path == GN_PATH_RASTER) {
        const GpuDraw draw = {&surface_screen_vert, &surface_opaque_frag, {frame->traits | frame->lobes},
                              frame->width,         frame->height,        .samples = 1,
                              .target = result.lit};
        gpu_draw(gpu, &draw, GPU_PARAMS(pass));
    } else {
        pass.target[0] = gpu_store(gpu, result.lit, 0);
        gpu_dispatch(gpu, SHADING_KERNEL(frame, surface_opaque_comp), GPU_PARAMS(pass),
                     frame_groups(frame, 8));
    }
    return result;
}

// Returns a key for each pixel.
static GpuBuffer *draw_water(const Frame *frame, const Shading *shading) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "water");
    visibility_draw_water(shading->visibility, frame, frame_scratch(frame));
    GpuBuffer *keys = gpu_buffer(gpu, "water.keys", frame_pixels(frame) * sizeof(uint64_t));
    const WaterPass pass = {gpu_read(gpu, shading->visibility->samples), gpu_read(gpu, frame_scratch(frame)),
                            gpu_write(gpu, keys)};
    gpu_dispatch(gpu, GPU_KERNEL(surface_water_front_comp), GPU_PARAMS(pass), frame_groups(frame, 8));
    return keys;
}

// Returns each pixel's layers.
static GpuBuffer *draw_glass(const Frame *frame, const Shading *shading) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "glass");
    GpuBuffer *layers = frame_scratch(frame);
    gpu_fill(gpu, layers, 0,
             frame_pixels(frame) * GLASS_PLANES(frame->traits & TRAIT_UNLIT) * sizeof(uint64_t), 0);
    GpuBuffer *queue = visibility_cull_glass(shading->visibility, frame);
    ShadePass pass = shade_pass(frame, shading);
    pass.glass = gpu_write(gpu, layers);
    pass.queue = gpu_address(queue);
    queue_dispatch(gpu, SHADING_KERNEL(frame, surface_glass_comp), GPU_PARAMS(pass), queue);
    return layers;
}

static ShadedImages composite(const Frame *frame, const Shading *shading, ShadedImages opaque,
                              GpuBuffer *glass, GpuBuffer *water) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "transparency");
    const ShadedImages result = shaded_images(frame, "composite.lit", "composite.unlit", false);
    ShadePass pass = shade_pass(frame, shading);
    pass.glass = gpu_read(gpu, glass), pass.water = gpu_read(gpu, water);
    pass.source[0] = gpu_sample(gpu, opaque.lit), pass.target[0] = gpu_store(gpu, result.lit, 0);
    if (result.unlit)
        pass.source[1] = gpu_sample(gpu, opaque.unlit), pass.target[1] = gpu_store(gpu, result.unlit, 0);
    gpu_dispatch(gpu,
                 SHADING_KERNEL(frame, *(water ? &surface_composite_water_comp : &surface_composite_comp),
                                glass != NULL),
                 GPU_PARAMS(pass), frame_groups(frame, 8));
    return result;
}

ShadedImages surface_shade(const Frame *frame, const Shading *shading) {
    const ShadedImages opaque = shade_opaque(frame, shading);
    GpuBuffer *water = shading->scene->census[CENSUS_WATER] ? draw_water(frame, shading) : NULL;
    GpuBuffer *glass = shading->scene->census[CENSUS_GLASS] ? draw_glass(frame, shading) : NULL;
    return glass || water ? composite(frame, shading, opaque, glass, water) : opaque;
}

uint32_t surface_scratch_bytes(const Frame *frame, const Scene *scene) {
    return scene->census[CENSUS_GLASS] ? GLASS_PLANES(frame->traits & TRAIT_UNLIT) * sizeof(uint64_t) : 0;
}

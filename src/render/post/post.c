#include "render/post/stages.h"

#include "shaders.h"

// The lens flare, or one with no colour when there is none to draw.
static Flare aim_flare(const Frame *frame, const Sky *sky) {
    const gn_lighting *lighting = &frame->settings->lighting;
    const View *view = &frame->constants.view;
    const Vec3 seen = to_view(view, from_vec3(frame->constants.to_sun));
    if (lighting->flare.intensity <= 0 || lighting->flare.scale <= 0 || frame->settings->transparent ||
        frame->traits & TRAIT_ORTHOGRAPHIC || !sky_sun_is_up(frame) || seen.z > -0.01)
        return (Flare){0};

    const Vec3 tint = vec3_scale(vec3_from_floats(lighting->flare.tint), lighting->flare.intensity);
    return (Flare){.sun_pixel = {view->principal.x - view->focal.x * seen.x / seen.z,
                                 view->principal.y + view->focal.y * seen.y / seen.z},
                   .color = to_vec3(vec3_mul(tint, from_vec3(sky->inputs.sun))),
                   .scale = lighting->flare.scale,
                   .ghost = lighting->flare.ghost};
}

static GpuImage *tonemap(const Frame *frame, ShadedImages shaded, GpuImage *depth, GpuBuffer *ev, Bloom bloom,
                         Flare flare) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "tonemap");
    const bool has_flare = flare.color.x + flare.color.y + flare.color.z > 0;
    if (has_flare) {
        GpuBuffer *sun_seen = gpu_buffer(gpu, "flare.sun_seen", sizeof(float));
        flare.depth = gpu_sample(gpu, depth);
        flare.sun_seen = gpu_write(gpu, sun_seen);
        gpu_dispatch(gpu, GPU_KERNEL(post_sun_seen_comp), GPU_PARAMS(flare), (uvec3){1, 1, 1});
        flare.sun_seen = gpu_read(gpu, sun_seen);
    }

    GpuImage *color =
        gpu_image(gpu, "tonemap.result", (GpuImageDesc){GPU_RGBA8, frame->width, frame->height});
    TonemapPass pass = {.flare = flare,
                        .ev = gpu_read(gpu, ev),
                        .hdr = gpu_sample(gpu, shaded.lit),
                        .unlit = shaded.unlit ? gpu_sample(gpu, shaded.unlit) : 0,
                        .target = gpu_store(gpu, color, 0)};
    if (bloom.image) {
        pass.glows = gpu_read(gpu, bloom.glows);
        pass.bloom = gpu_sample(gpu, bloom.image);
        pass.bloom_texel = texel_size(bloom.image);
        pass.bloom_weight = bloom.weight;
    }
    gpu_dispatch(gpu, GPU_KERNEL(post_tonemap_comp, has_flare, bloom.image != NULL, shaded.unlit != NULL),
                 GPU_PARAMS(pass), column_groups(frame));
    return color;
}

GpuImage *post_process(const Frame *frame, Sky *sky, ShadedImages shaded, GpuImage *depth) {
    GpuBuffer *ev = post_exposure(frame);
    const Bloom bloom = frame_has(frame, GN_FEATURE_BLOOM) ? bloom_build(frame, shaded.lit) : (Bloom){0};
    GpuImage *color = tonemap(frame, shaded, depth, ev, bloom, aim_flare(frame, sky));
    return frame->settings->smaa == GN_SMAA_OFF ? color : smaa_apply(frame, color);
}

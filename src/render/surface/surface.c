#include "render/surface/surface.h"

#include "render/queue.h"
#include "render/surface/shared.h"
#include "shaders.h"

_Static_assert(GLASS_SUMS * sizeof(uint64_t) <= SCRATCH_BYTES_PER_PIXEL, "the glass's sums fit the scratch");

Guides surface_guides(const Frame *frame, const Visibility *visibility) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "guides");
    const Guides guides = {
        gpu_image(gpu, "guides.depth", (GpuImageDesc){GPU_R32F, frame->width, frame->height}),
        gpu_image(gpu, "guides.normal", (GpuImageDesc){GPU_RG16F, frame->width, frame->height})};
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
        .ev = gpu_read(gpu, shading->ev),
        .ao = gpu_sample(gpu, shading->ao),
        .depth = gpu_sample(gpu, shading->guides.depth),
        .fill = CLAMP(frame->settings->lighting.shadows.fill, 0, 1),
        .has_sky = !frame->settings->transparent,
    };
}

static GpuImage *radiance_image(const Frame *frame, const char *name, bool is_drawn) {
    return gpu_image(frame->gpu, name,
                     (GpuImageDesc){GPU_RGBA16F, frame->width, frame->height,
                                    .role = is_drawn ? GPU_ATTACHMENT : GPU_STORAGE});
}

static GpuImage *shade_opaque(const Frame *frame, const Shading *shading) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "opaque");
    GpuImage *hdr = radiance_image(frame, "surface.opaque", shading->path == GN_PATH_RASTER);
    ShadePass pass = shade_pass(frame, shading);
    if (shading->path == GN_PATH_RASTER) {
        gpu_draw(gpu,
                 &(GpuDraw){&surface_screen_vert,
                            &surface_opaque_frag,
                            {frame->traits},
                            frame->width,
                            frame->height,
                            1,
                            hdr},
                 GPU_PARAMS(pass));
    } else {
        pass.target = gpu_store(gpu, hdr, 0);
        gpu_dispatch(gpu, FRAME_KERNEL(frame, surface_opaque_comp), GPU_PARAMS(pass), frame_groups(frame, 8));
    }
    return hdr;
}

// Lays what the scratch holds over `hdr`, into the image of that name.
static GpuImage *lay_over(const Frame *frame, const Shading *shading, GpuKernel kernel, GpuImage *hdr,
                          const char *name) {
    GpuImage *result = radiance_image(frame, name, false);
    ShadePass pass = shade_pass(frame, shading);
    pass.scratch = gpu_read(frame->gpu, frame_scratch(frame));
    pass.source = gpu_sample(frame->gpu, hdr);
    pass.target = gpu_store(frame->gpu, result, 0);
    gpu_dispatch(frame->gpu, kernel, GPU_PARAMS(pass), frame_groups(frame, 8));
    return result;
}

static GpuImage *add_water(const Frame *frame, const Shading *shading, GpuImage *hdr) {
    gpu_pass(frame->gpu, "water");
    visibility_draw_water(shading->visibility, frame, frame_scratch(frame));
    return lay_over(frame, shading, FRAME_KERNEL(frame, surface_water_comp), hdr, "surface.water");
}

static GpuImage *add_glass(const Frame *frame, const Shading *shading, GpuImage *hdr) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "transparency");
    gpu_fill(gpu, frame_scratch(frame), 0, frame_pixels(frame) * GLASS_SUMS * sizeof(uint64_t), 0);
    GpuBuffer *queue = visibility_cull_glass(shading->visibility, frame);
    ShadePass pass = shade_pass(frame, shading);
    pass.scratch = gpu_write(gpu, frame_scratch(frame));
    pass.queue = gpu_address(queue);
    queue_dispatch(gpu, FRAME_KERNEL(frame, surface_glass_comp), GPU_PARAMS(pass), queue);
    return lay_over(frame, shading, GPU_KERNEL(surface_blend_comp), hdr, "surface.glass");
}

GpuImage *surface_shade(const Frame *frame, const Shading *shading) {
    GpuImage *hdr = shade_opaque(frame, shading);
    if (shading->scene->census[CENSUS_WATER])
        hdr = add_water(frame, shading, hdr);
    return shading->scene->census[CENSUS_GLASS] ? add_glass(frame, shading, hdr) : hdr;
}

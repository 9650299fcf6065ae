#include "render/outputs/outputs.h"

#include "render/outputs/shared.h"
#include "render/post/post.h"
#include "shaders.h"

_Static_assert(OUTPUT_NORMAL == GN_OUTPUT_NORMAL && DEBUG_NORMALS == GN_DEBUG_NORMALS,
               "shaders number the choices as the header does");

static OutputPass output_pass(Gpu *gpu, const Shading *shading, GpuImage *source, uint32_t choice) {
    return (OutputPass){.lights = lights_inputs(shading->lights, gpu),
                        .razor = razor_inputs(&shading->razor, gpu),
                        .samples = gpu_read(gpu, shading->visibility->samples),
                        .sunlit = gpu_read(gpu, shading->razor.sunlit),
                        .source = gpu_sample(gpu, source),
                        .ao = gpu_sample(gpu, shading->ao),
                        .choice = choice};
}

GpuBuffer *outputs_extract(const Frame *frame, const Shading *shading, ShadedImages shaded,
                           gn_output output) {
    Gpu *gpu = frame->gpu;
    GpuBuffer *words = gpu_buffer(gpu, "outputs.words", frame_pixels(frame) * gn_output_stride(output));
    OutputPass pass = output_pass(gpu, shading, shaded.lit, output);
    pass.unlit = shaded.unlit ? gpu_sample(gpu, shaded.unlit) : 0;
    pass.ev = gpu_read(gpu, post_exposure(frame));
    pass.words = gpu_write(gpu, words);
    gpu_dispatch(gpu, FRAME_KERNEL(frame, outputs_output_comp), GPU_PARAMS(pass), frame_groups(frame, 8));
    return words;
}

GpuImage *outputs_debug_view(const Frame *frame, const Shading *shading, GpuImage *picture) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "debug");
    GpuBuffer *hidden = frame->settings->debug == GN_DEBUG_CULLED ? frame_scratch(frame) : NULL;
    if (hidden)
        visibility_draw_hidden(shading->visibility, frame, hidden);
    GpuImage *view = gpu_image(gpu, "outputs.debug", (GpuImageDesc){GPU_RGBA8, frame->width, frame->height});
    OutputPass pass = output_pass(gpu, shading, picture, frame->settings->debug);
    pass.hidden = gpu_read(gpu, hidden);
    pass.target = gpu_store(gpu, view, 0);
    gpu_dispatch(gpu, FRAME_KERNEL(frame, outputs_debug_comp), GPU_PARAMS(pass), frame_groups(frame, 8));
    return view;
}

// Jimenez, Wu, Pesce and Jarabo 2016, "Practical Real-Time Strategies for Accurate Indirect Occlusion".
#include "render/ao/gtao.h"

#include "render/ao/shared.h"
#include "shaders.h"

// The search covers a fixed share of the picture's height, so it suits a city and a teacup alike.
#define SEARCH_RADIUS 0.1f

static GpuImage *white_texel(Gpu *gpu) {
    GpuImage *white = gpu_image(gpu, "gtao.off", (GpuImageDesc){GPU_R8, 1, 1, .role = GPU_TEXTURE});
    if (white->fresh)
        gpu_upload_image(gpu, white, &(uint8_t){255});
    return white;
}

GpuImage *gtao_compute(const Frame *frame, GpuImage *depth, GpuImage *normal) {
    Gpu *gpu = frame->gpu;
    if (!frame_has(frame, GN_FEATURE_GTAO))
        return white_texel(gpu);

    gpu_pass(gpu, "gtao");
    const uint32_t width = divide_up(frame->width, 2), height = divide_up(frame->height, 2);
    const uint32_t coarsest = 1 << (GTAO_LEVELS - 1); // padding to this lets every level halve exactly
    const GpuImageDesc levels = {GPU_R32F, round_up(width, coarsest), round_up(height, coarsest),
                                 .levels = GTAO_LEVELS};
    GpuImage *source = depth;
    const struct {
        const GpuShader *shader;
        GpuImage *target;
    } steps[] = {
        {&ao_pyramid_comp, gpu_image(gpu, "gtao.pyramid", levels)},
        {&ao_horizons_comp, gpu_image(gpu, "gtao.noisy", (GpuImageDesc){GPU_R32F, width, height})},
        {&ao_denoise_comp, gpu_image(gpu, "gtao.smooth", (GpuImageDesc){GPU_R32F, width, height})},
        // Twice, which takes out the moire between the search's pattern and straight creases.
        {&ao_denoise_comp, gpu_image(gpu, "gtao.noisy", (GpuImageDesc){GPU_R32F, width, height})},
        {&ao_upsample_comp,
         gpu_image(gpu, "gtao.result", (GpuImageDesc){GPU_R8, frame->width, frame->height})},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        GtaoPass pass = {.depth = gpu_sample(gpu, depth),
                         .normal = gpu_sample(gpu, normal),
                         .source = gpu_sample(gpu, source),
                         .size = {width, height},
                         .radius = SEARCH_RADIUS * height};
        for (uint32_t level = 0; level < MAX(steps[i].target->desc.levels, 1); level++)
            pass.targets[level] = gpu_store(gpu, steps[i].target, level);
        gpu_dispatch(gpu, CAMERA_KERNEL(frame, *steps[i].shader), GPU_PARAMS(pass),
                     gpu_groups_2d(width, height, 8));
        source = steps[i].target;
    }
    return source;
}

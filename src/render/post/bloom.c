// Jimenez 2014, "Next Generation Post Processing in Call of Duty: Advanced Warfare": the bright part of the
// frame is halved again and again, and the levels are summed on the way back up.
#include "render/post/stages.h"

#include <stdio.h>

#include "shaders.h"

#define MAX_LEVELS 12
#define COARSEST_SIDE 12 // texels; ending at a size, not a count, keeps the halo's width in any resolution
#define STRENGTH 0.05f   // the share of the bright light that the finest level spreads
#define FALLOFF 0.75f    // and each coarser level's, against the one before

static GpuImage *level_image(Gpu *gpu, const char *way, int level, uint32_t width, uint32_t height) {
    char name[32];
    snprintf(name, sizeof name, "bloom.%s%d", way, level);
    return gpu_image(gpu, name, (GpuImageDesc){GPU_RGBA16F, width, height});
}

// `pass` comes with its flag, and with its finer level if the shader adds one.
static void filter(Gpu *gpu, const GpuShader *shader, BloomPass pass, GpuImage *source, GpuImage *target) {
    pass.source = gpu_sample(gpu, source);
    pass.source_texel = texel_size(source);
    pass.target = gpu_store(gpu, target, 0);
    pass.size = (uvec2){target->desc.width, target->desc.height};
    gpu_dispatch(gpu, GPU_KERNEL(*shader), GPU_PARAMS(pass), gpu_groups_2d(pass.size.x, pass.size.y, 8));
}

Bloom bloom_build(const Frame *frame, GpuImage *hdr) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "bloom");
    GpuBuffer *glows = gpu_buffer(gpu, "bloom.glows", sizeof(uint32_t));
    gpu_fill(gpu, glows, 0, sizeof(uint32_t), 0);

    GpuImage *levels[MAX_LEVELS];
    GpuImage *image = hdr;
    int count = 0;
    do {
        levels[count] = level_image(gpu, "down", count, divide_up(image->desc.width, 2),
                                    divide_up(image->desc.height, 2));
        if (count == 0)
            filter(gpu, &post_bloom_extract_comp, (BloomPass){gpu_write(gpu, glows)}, image, levels[count]);
        else
            filter(gpu, &post_bloom_down_comp, (BloomPass){gpu_read(gpu, glows)}, image, levels[count]);
        image = levels[count++];
    } while (count < MAX_LEVELS && image->desc.height > COARSEST_SIDE);

    for (int level = count - 2; level >= 0; level--) {
        GpuImage *finer = levels[level];
        GpuImage *sum = level_image(gpu, "up", level, finer->desc.width, finer->desc.height);
        const BloomPass pass = {gpu_read(gpu, glows), .finer = gpu_sample(gpu, finer),
                                .source_weight = FALLOFF};
        filter(gpu, &post_bloom_up_comp, pass, image, sum);
        image = sum;
    }
    return (Bloom){image, glows, STRENGTH};
}

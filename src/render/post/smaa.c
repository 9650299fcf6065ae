// Jimenez, Echevarria, Sousa and Gutierrez 2012, "SMAA: Enhanced Subpixel Morphological Antialiasing".
#include "render/post/stages.h"

#include "shaders.h"

// The list passes are sized for this share of the pixels holding an edge. With more, invocations loop.
#define PIXELS_PER_INVOCATION 16

static const SmaaPass PRESETS[] = {
    [GN_SMAA_LOW] = {.threshold = 0.15f, .search_steps = 4, .corner_rounding = 1},
    [GN_SMAA_MEDIUM] = {.threshold = 0.1f, .search_steps = 8, .corner_rounding = 1},
    [GN_SMAA_HIGH] = {.threshold = 0.1f, .search_steps = 16, .diagonal_steps = 8, .corner_rounding = 0.25f},
    [GN_SMAA_ULTRA] = {.threshold = 0.05f,
                       .search_steps = SMAA_MAX_SEARCH_STEPS,
                       .diagonal_steps = SMAA_MAX_DIAGONAL_STEPS,
                       .corner_rounding = 0.25f},
};

static GpuImage *area_table(Gpu *gpu) {
    enum { TILES = SMAA_STRAIGHT_TILES + SMAA_DIAGONAL_TILES };
    const GpuImageDesc desc = {GPU_RG8, TILES * SMAA_TILE_SIDE, SMAA_TILE_SIDE, .role = GPU_TEXTURE};
    GpuImage *table = gpu_image(gpu, "smaa.area", desc);
    if (table->fresh) {
        uint8_t texels[SMAA_TILE_SIDE][TILES][SMAA_TILE_SIDE][2];
        smaa_make_area_table(texels);
        gpu_upload_image(gpu, table, texels);
    }
    return table;
}

static GpuImage *search_table(Gpu *gpu) {
    GpuImage *table =
        gpu_image(gpu, "smaa.search", (GpuImageDesc){GPU_R8, SMAA_SEARCH_CODES, 2, .role = GPU_TEXTURE});
    if (table->fresh) {
        uint8_t texels[2][SMAA_SEARCH_CODES];
        smaa_make_search_table(texels);
        gpu_upload_image(gpu, table, texels);
    }
    return table;
}

GpuImage *smaa_apply(const Frame *frame, GpuImage *color) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "smaa");
    const uint64_t pixel_count = (uint64_t)frame->width * frame->height;
    const uvec3 list_groups = gpu_groups(divide_up(pixel_count, PIXELS_PER_INVOCATION), SMAA_GROUP_SIZE);
    GpuImage *areas = area_table(gpu), *search = search_table(gpu);
    GpuImage *edges = gpu_image(gpu, "smaa.edges", (GpuImageDesc){GPU_R8, frame->width, frame->height});
    GpuImage *weights =
        gpu_image(gpu, "smaa.weights", (GpuImageDesc){GPU_RGBA8, frame->width, frame->height});
    GpuImage *result = gpu_image(gpu, "smaa.result", (GpuImageDesc){GPU_RGBA8, frame->width, frame->height});
    GpuBuffer *pixels = gpu_buffer(gpu, "smaa.pixels", pixel_count * sizeof(uint32_t));
    GpuBuffer *count = gpu_buffer(gpu, "smaa.count", sizeof(uint32_t));
    gpu_fill(gpu, count, 0, sizeof(uint32_t), 0);

    SmaaPass pass = PRESETS[frame->settings->smaa];
    pass.count = gpu_write(gpu, count);
    pass.pixels = gpu_write(gpu, pixels);
    pass.color = gpu_sample(gpu, color);
    pass.target = gpu_store(gpu, result, 0);
    pass.edges_target = gpu_store(gpu, edges, 0);
    gpu_dispatch(gpu, GPU_KERNEL(post_smaa_edges_comp), GPU_PARAMS(pass), column_groups(frame));

    pass.count = gpu_read(gpu, count);
    pass.pixels = gpu_read(gpu, pixels);
    pass.edges = gpu_sample(gpu, edges);
    pass.area_table = gpu_sample(gpu, areas);
    pass.search_table = gpu_sample(gpu, search);
    pass.target = gpu_store(gpu, weights, 0);
    gpu_dispatch(gpu, GPU_KERNEL(post_smaa_weights_comp), GPU_PARAMS(pass), list_groups);

    pass.count = gpu_read(gpu, count);
    pass.pixels = gpu_read(gpu, pixels);
    pass.color = gpu_sample(gpu, color);
    pass.edges = gpu_sample(gpu, edges);
    pass.weights = gpu_sample(gpu, weights);
    pass.target = gpu_store(gpu, result, 0);
    gpu_dispatch(gpu, GPU_KERNEL(post_smaa_blend_comp), GPU_PARAMS(pass), list_groups);
    return result;
}

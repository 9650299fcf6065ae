// Pipelines, built on first use and kept on disk between runs.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "gpu/internal.h"

enum { MAX_CACHE_BYTES = 64 << 20 };

static bool cache_path(const Gpu *gpu, char path[PATH_MAX]) {
    char name[64];
    snprintf(name, sizeof name, "pipelines-%016" PRIx64, gpu->info.identity);
    return path_in_cache(name, path);
}

// The file is the driver's data followed by its hash, since drivers need not survive damaged data.
void pipelines_open(Gpu *gpu) {
    char path[PATH_MAX];
    Bytes file = {0};
    uint64_t hash;
    if (cache_path(gpu, path) && file_read(path, MAX_CACHE_BYTES, &file, NULL) && file.count > sizeof hash) {
        const size_t size = file.count - sizeof hash;
        memcpy(&hash, file.items + size, sizeof hash);
        gpu->cached_bytes = hash == hash_bytes(file.items, size, 0) ? size : 0;
    }
    const VkPipelineCacheCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                            .initialDataSize = gpu->cached_bytes, .pInitialData = file.items};
    vk_ok(gpu, vkCreatePipelineCache(gpu->device, &info, NULL, &gpu->pipeline_cache),
          "opening the pipeline cache");
    array_free(&file);
}

static void save_cache(const Gpu *gpu) {
    char path[PATH_MAX];
    size_t size = 0;
    if (vkGetPipelineCacheData(gpu->device, gpu->pipeline_cache, &size, NULL) != VK_SUCCESS ||
        size <= gpu->cached_bytes || !cache_path(gpu, path))
        return;
    char *data = malloc(size + sizeof(uint64_t));
    if (data && vkGetPipelineCacheData(gpu->device, gpu->pipeline_cache, &size, data) == VK_SUCCESS) {
        const uint64_t hash = hash_bytes(data, size, 0);
        memcpy(data + size, &hash, sizeof hash);
        file_write(path, data, size + sizeof hash, NULL);
    }
    free(data);
}

void pipelines_close(Gpu *gpu) {
    if (!gpu_failed(gpu))
        save_cache(gpu);
    for (size_t i = 0; i < gpu->pipelines.capacity; i++)
        vkDestroyPipeline(gpu->device, gpu->pipelines.entries[i].pointer, NULL);
    vkDestroyPipelineCache(gpu->device, gpu->pipeline_cache, NULL);
    map_free(&gpu->pipelines);
}

// Everything that tells one pipeline from another. It has no padding, so it can be hashed.
typedef struct PipelineKey {
    const GpuShader *first, *fragment; // a compute shader alone, or a vertex and a fragment shader
    uint32_t constants[GPU_MAX_CONSTANTS];
    VkFormat color_format;
    uint32_t samples;
} PipelineKey;

static VkResult build_graphics(Gpu *gpu, const PipelineKey *key,
                               const VkPipelineShaderStageCreateInfo stages[2], VkPipeline *pipeline) {
    const uint32_t colors = key->color_format != VK_FORMAT_UNDEFINED;
    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        &(VkPipelineRenderingCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                         .colorAttachmentCount = colors,
                                         .pColorAttachmentFormats = &key->color_format},
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &(
            VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                 .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples =
                                                        (VkSampleCountFlagBits)key->samples},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = colors,
                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, .dynamicStateCount = 2,
                .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}},
        .layout = gpu->layout,
    };
    return vkCreateGraphicsPipelines(gpu->device, gpu->pipeline_cache, 1, &info, NULL, pipeline);
}

static VkPipelineShaderStageCreateInfo load_stage(Gpu *gpu, const GpuShader *shader,
                                                  VkShaderStageFlagBits stage,
                                                  const VkSpecializationInfo *constants) {
    VkPipelineShaderStageCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage, .pName = "main",
                                            .pSpecializationInfo = constants};
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = shader->size, .pCode = shader->code};
    vk_ok(gpu, vkCreateShaderModule(gpu->device, &module, NULL, &info.module), shader->name);
    return info;
}

static VkPipeline build(Gpu *gpu, const PipelineKey *key) {
    VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS];
    for (uint32_t i = 0; i < GPU_MAX_CONSTANTS; i++)
        entries[i] = (VkSpecializationMapEntry){i, i * sizeof(uint32_t), sizeof(uint32_t)};
    const VkSpecializationInfo constants = {GPU_MAX_CONSTANTS, entries, sizeof key->constants,
                                            key->constants};
    VkPipelineShaderStageCreateInfo stages[2] = {
        load_stage(gpu, key->first, key->fragment ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_COMPUTE_BIT,
                   &constants)};
    if (key->fragment)
        stages[1] = load_stage(gpu, key->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &constants);

    VkPipeline pipeline = VK_NULL_HANDLE;
    const VkComputePipelineCreateInfo compute = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                 .stage = stages[0], .layout = gpu->layout};
    if (!gpu_failed(gpu))
        vk_ok(gpu,
              key->fragment
                  ? build_graphics(gpu, key, stages, &pipeline)
                  : vkCreateComputePipelines(gpu->device, gpu->pipeline_cache, 1, &compute, NULL, &pipeline),
              key->first->name);
    vkDestroyShaderModule(gpu->device, stages[0].module, NULL);
    vkDestroyShaderModule(gpu->device, stages[1].module, NULL);
    return pipeline;
}

static VkPipeline find_or_build(Gpu *gpu, const PipelineKey *key) {
    MapEntry *entry = map_insert(&gpu->pipelines, hash_bytes(key, sizeof *key, 0));
    if (!entry) {
        (void)gpu_fail_memory(gpu);
        return VK_NULL_HANDLE;
    }
    if (!entry->pointer && !gpu_failed(gpu) && memory_check_reserve(gpu, "compiling a shader"))
        entry->pointer = build(gpu, key);
    return entry->pointer;
}

VkPipeline pipeline_for_kernel(Gpu *gpu, const GpuKernel *kernel) {
    PipelineKey key = {.first = kernel->shader};
    memcpy(key.constants, kernel->constants, sizeof key.constants);
    return find_or_build(gpu, &key);
}

VkPipeline pipeline_for_draw(Gpu *gpu, const GpuDraw *draw) {
    PipelineKey key = {.first = draw->vertex,
                       .fragment = draw->fragment,
                       .color_format =
                           draw->target ? format_to_vulkan(draw->target->desc.format) : VK_FORMAT_UNDEFINED,
                       .samples = draw->samples};
    memcpy(key.constants, draw->constants, sizeof key.constants);
    return find_or_build(gpu, &key);
}

// The life of a Gpu, and how it fails.
#include <string.h>

#include "gpu/internal.h"

static const char *describe(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of GPU memory";
    case VK_ERROR_MEMORY_MAP_FAILED:
        return "out of memory or address space";
    case VK_ERROR_TOO_MANY_OBJECTS:
        return "the driver allows no more of them";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no Vulkan driver was found";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "Vulkan's validation layer is not installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
        return "the driver lacks an extension";
    default:
        return "the driver refused";
    }
}

bool vk_ok(Gpu *gpu, VkResult result, const char *doing) {
    return result >= 0 ||
           gpu_fail(gpu, GN_ERROR_DEVICE, "%s: %s (VkResult %d)", doing, describe(result), result);
}

bool gpu_check(const Gpu *gpu, Error *error) {
    return !gpu_failed(gpu) || error_set(error, gpu->failure.status, "%s", gpu->failure.message);
}

const GpuInfo *gpu_info(const Gpu *gpu) {
    return &gpu->info;
}

static bool read_barrier_mode(Gpu *gpu) {
    const char *mode = getenv("GNOMON_BARRIERS");
    gpu->always_barrier = mode && *mode;
    return !gpu->always_barrier || strcmp(mode, "all") == 0 ||
           gpu_fail(gpu, GN_ERROR_INPUT, "GNOMON_BARRIERS is \"%s\", and its only value is \"all\"", mode);
}

Gpu *gpu_create(const gn_renderer_desc *desc, Error *error) {
    Gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        (void)error_memory(error);
        return NULL;
    }
    gpu->log = (Log){desc->warn, desc->warn_context};
    gpu->epoch = 1;
    if (read_barrier_mode(gpu) && instance_create(gpu, desc) && device_create(gpu, desc) &&
        bindless_create(gpu) && batches_create(gpu))
        pipelines_open(gpu);
    if (gpu_check(gpu, error))
        return gpu;
    gpu_destroy(gpu);
    return NULL;
}

void gpu_destroy(Gpu *gpu) {
    if (!gpu)
        return;
    if (gpu->device) {
        vkDeviceWaitIdle(gpu->device);
        batches_destroy(gpu);
        pipelines_close(gpu);
        while (gpu->resources.count)
            resource_destroy(gpu, gpu->resources.items[gpu->resources.count - 1]);
        bindless_destroy(gpu);
        vkDestroyDevice(gpu->device, NULL);
    }
    instance_destroy(gpu);
    array_free(&gpu->resources);
    array_free(&gpu->blocks);
    map_free(&gpu->named);
    free(gpu);
}

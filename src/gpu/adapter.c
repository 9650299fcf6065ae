// Chooses a device by what it can do.
#include <stdio.h>
#include <string.h>

#include "gpu/surface.h"

enum { MAX_DEVICES = 32, MAX_QUEUE_FAMILIES = 16, MAX_EXTENSIONS = 1024 };

typedef struct Features {
    VkPhysicalDeviceFeatures2 v10;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceVulkan13Features v13;
} Features;

// clang-format off
#define FEATURE(version, name) {offsetof(Features, version.name), #name}
// clang-format on

static const struct {
    size_t offset;
    const char *name;
} required_features[] = {
    FEATURE(v12, runtimeDescriptorArray),
    FEATURE(v12, descriptorBindingPartiallyBound),
    FEATURE(v12, descriptorBindingSampledImageUpdateAfterBind),
    FEATURE(v12, descriptorBindingStorageImageUpdateAfterBind),
    FEATURE(v12, descriptorBindingUpdateUnusedWhilePending),
    FEATURE(v12, shaderSampledImageArrayNonUniformIndexing),
    FEATURE(v12, bufferDeviceAddress),
    FEATURE(v12, scalarBlockLayout),
    FEATURE(v12, shaderBufferInt64Atomics),
    FEATURE(v13, dynamicRendering),
    FEATURE(v13, synchronization2),
    FEATURE(v10.features, shaderInt64),
    FEATURE(v10.features, samplerAnisotropy),
    FEATURE(v10.features, fragmentStoresAndAtomics),
    FEATURE(v10.features, shaderSampledImageArrayDynamicIndexing),
    FEATURE(v10.features, shaderStorageImageArrayDynamicIndexing),
    FEATURE(v10.features, shaderStorageImageExtendedFormats),
    FEATURE(v10.features, shaderStorageImageWriteWithoutFormat),
};

typedef struct Adapter {
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    uint64_t max_allocation_size, max_buffer_size;
    uint32_t queue_family;
    gn_device_info info;
} Adapter;

static void chain_features(Features *features) {
    *features = (Features){{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features->v12},
                           {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features->v13},
                           {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES}};
}

static VkBool32 *required_feature(Features *features, size_t index) {
    return (VkBool32 *)((char *)features + required_features[index].offset);
}

static bool has_swapchains(VkPhysicalDevice physical) {
    uint32_t count = MAX_EXTENSIONS;
    VkExtensionProperties *extensions = calloc(count, sizeof *extensions);
    bool found = false;
    if (extensions && vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions) >= 0)
        for (uint32_t i = 0; i < count; i++)
            found |= strcmp(extensions[i].extensionName, VK_KHR_SWAPCHAIN_EXTENSION_NAME) == 0;
    free(extensions);
    return found;
}

static bool can_present(const Adapter *adapter, VkSurfaceKHR surface) {
    VkBool32 presents = VK_FALSE;
    return vkGetPhysicalDeviceSurfaceSupportKHR(adapter->physical, adapter->queue_family, surface,
                                                &presents) == VK_SUCCESS &&
           presents;
}

// One that can also present to `surface`, unless that is null.
static bool find_queue_family(Adapter *adapter, VkSurfaceKHR surface) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(adapter->physical, &count, families);
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (adapter->queue_family = 0; adapter->queue_family < count; adapter->queue_family++) {
        const VkQueueFamilyProperties *family = &families[adapter->queue_family];
        if ((family->queueFlags & both) == both && family->timestampValidBits >= 32 &&
            (!surface || can_present(adapter, surface)))
            return true;
    }
    return false;
}

// The first thing that the device lacks, or null.
static const char *find_lack(Adapter *adapter, VkSurfaceKHR surface) {
    if (adapter->properties.apiVersion < VK_API_VERSION_1_3)
        return "Vulkan 1.3";
    VkPhysicalDeviceVulkan11Properties v11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties v12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &v11};
    VkPhysicalDeviceVulkan13Properties v13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES, &v12};
    vkGetPhysicalDeviceProperties2(
        adapter->physical,
        &(VkPhysicalDeviceProperties2){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v13});
    adapter->max_allocation_size = v11.maxMemoryAllocationSize;
    adapter->max_buffer_size = MIN(v13.maxBufferSize, v11.maxMemoryAllocationSize);
    snprintf(adapter->info.driver, sizeof adapter->info.driver, "%.100s %.150s", v12.driverName,
             v12.driverInfo);

    Features features;
    chain_features(&features);
    vkGetPhysicalDeviceFeatures2(adapter->physical, &features.v10);
    for (size_t i = 0; i < COUNT_OF(required_features); i++)
        if (!*required_feature(&features, i))
            return required_features[i].name;

    const VkSubgroupFeatureFlags subgroups =
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    const VkPhysicalDeviceLimits *limits = &adapter->properties.limits;
    if ((v11.subgroupSupportedOperations & subgroups) != subgroups ||
        !(v11.subgroupSupportedStages & VK_SHADER_STAGE_FRAGMENT_BIT))
        return "subgroup arithmetic, ballots and shuffles";
    if (limits->maxComputeWorkGroupInvocations < 256 || limits->maxComputeWorkGroupSize[0] < 256)
        return "workgroups of 256";
    if (!limits->standardSampleLocations ||
        !(limits->framebufferNoAttachmentsSampleCounts & VK_SAMPLE_COUNT_4_BIT))
        return "4x multisampling at the standard positions";
    if (!find_queue_family(adapter, VK_NULL_HANDLE))
        return "a timed queue for graphics and compute";
    if (surface && !(has_swapchains(adapter->physical) && find_queue_family(adapter, surface)))
        return "a way to draw to this display";
    return NULL;
}

static uint32_t list_adapters(Gpu *gpu, VkSurfaceKHR surface, Adapter adapters[MAX_DEVICES]) {
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    const VkResult listed = vkEnumeratePhysicalDevices(gpu->instance, &count, devices);
    if (listed == VK_ERROR_INITIALIZATION_FAILED || (listed >= 0 && count == 0))
        return gpu_fail(gpu, GN_ERROR_DEVICE, "no usable device: Vulkan lists none");
    if (!vk_ok(gpu, listed, "no usable device"))
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        Adapter *adapter = &adapters[i];
        *adapter = (Adapter){.physical = devices[i]};
        vkGetPhysicalDeviceProperties(devices[i], &adapter->properties);
        snprintf(adapter->info.name, sizeof adapter->info.name, "%s", adapter->properties.deviceName);
        const char *lack = find_lack(adapter, surface);
        if (lack)
            snprintf(adapter->info.problem, sizeof adapter->info.problem, "lacks %s", lack);
    }
    return count;
}

static int rank_of(const Adapter *adapter) {
    if (adapter->info.problem[0])
        return 0;
    switch (adapter->properties.deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 3;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return 1;
    default:
        return 2;
    }
}

static bool choose_adapter(Gpu *gpu, const gn_renderer_desc *desc, Adapter *chosen) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (desc->window.system != GN_WINDOW_NONE && !surface_create(gpu, &desc->window, &surface))
        return false;
    Adapter adapters[MAX_DEVICES];
    const uint32_t count = list_adapters(gpu, surface, adapters);
    if (surface)
        vkDestroySurfaceKHR(gpu->instance, surface, NULL);

    const char *wanted = desc->device;
    const Adapter *best = NULL;
    for (const Adapter *adapter = adapters; adapter < adapters + count; adapter++) {
        const bool named = !wanted || strcasestr(adapter->info.name, wanted) ||
                           (!strcasecmp(wanted, "lavapipe") && strstr(adapter->info.name, "llvmpipe"));
        if (named && (!best || rank_of(adapter) > rank_of(best)))
            best = adapter;
    }
    if (!best)
        return gpu_fail(gpu, GN_ERROR_DEVICE, "no usable device: none is named '%s'", wanted ? wanted : "");
    if (best->info.problem[0])
        return gpu_fail(gpu, GN_ERROR_DEVICE, "no usable device: %s %s", best->info.name, best->info.problem);
    *chosen = *best;
    return true;
}

bool device_create(Gpu *gpu, const gn_renderer_desc *desc) {
    Adapter adapter = {0};
    if (!choose_adapter(gpu, desc, &adapter))
        return false;
    gpu->physical = adapter.physical;
    gpu->limits = adapter.properties.limits;
    gpu->max_allocation_size = adapter.max_allocation_size;
    gpu->max_buffer_size = adapter.max_buffer_size & ~0xFFFFull; // so that no rounding takes a buffer past it
    gpu->queue_family = adapter.queue_family;
    memcpy(gpu->info.name, adapter.info.name, sizeof gpu->info.name);
    gpu->info.identity = hash_bytes(&adapter.info, sizeof adapter.info, adapter.properties.driverVersion);
    gpu->info.is_cpu = adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    gpu->info.max_image_size = gpu->limits.maxImageDimension2D;

    Features features;
    chain_features(&features);
    for (size_t i = 0; i < COUNT_OF(required_features); i++)
        *required_feature(&features, i) = VK_TRUE;
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = gpu->queue_family, .queueCount = 1,
                                           .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        &features.v10,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = desc->window.system != GN_WINDOW_NONE,
        .ppEnabledExtensionNames = (const char *[]){VK_KHR_SWAPCHAIN_EXTENSION_NAME},
    };
    const char *doing = "opening the device";
    if (!memory_check_reserve(gpu, doing) ||
        !vk_ok(gpu, vkCreateDevice(gpu->physical, &info, NULL, &gpu->device), doing))
        return false;
    vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &gpu->queue);
    return true;
}

uint32_t gpu_list_devices(gn_device_info *devices, uint32_t capacity, Error *error) {
    Gpu gpu = {0};
    Adapter adapters[MAX_DEVICES];
    const uint32_t found =
        instance_create(&gpu, &(gn_renderer_desc){0}) ? list_adapters(&gpu, VK_NULL_HANDLE, adapters) : 0;
    for (uint32_t i = 0; i < MIN(found, capacity); i++)
        devices[i] = adapters[i].info;
    instance_destroy(&gpu);
    return gpu_check(&gpu, error) ? MIN(found, capacity) : 0;
}

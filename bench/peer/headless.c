// Stands in for the Vulkan loader, so that Godot can run on a GPU that cannot present. Surfaces are
// pretended and a swapchain is a few plain images; every other call goes to the real loader.
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

enum { IMAGE_COUNT = 3, MAX_ITEMS = 1024 };

typedef struct Swapchain {
    VkImage images[IMAGE_COUNT];
    VkDeviceMemory memories[IMAGE_COUNT];
    uint32_t acquired;
} Swapchain;

static PFN_vkGetInstanceProcAddr loader;
static VkInstance instance;
static VkPhysicalDevice physical;
static VkQueue first_queue;
static PFN_vkQueueSubmit real_submit;
static pthread_mutex_t submit_lock = PTHREAD_MUTEX_INITIALIZER;

#define REAL(name) ((PFN_##name)loader(instance, #name))
#define REAL_GLOBAL(name) ((PFN_##name)loader(NULL, #name))

// Vulkan's way of returning a list.
static VkResult answer(const void *items, uint32_t available, size_t size, uint32_t *count, void *out) {
    if (!out || *count > available)
        *count = available;
    if (out)
        memcpy(out, items, *count * size);
    return *count < available ? VK_INCOMPLETE : VK_SUCCESS;
}

// ---- Extensions: Godot sees those for windows, and the driver never does ----

static bool is_for_windows(const char *name) {
    return strstr(name, "_surface") || strstr(name, "swapchain") || strstr(name, "_display") ||
           strstr(name, "_present") || strstr(name, "hdr_metadata");
}

static uint32_t drop_window_extensions(VkExtensionProperties *list, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!is_for_windows(list[i].extensionName))
            list[kept++] = list[i];
    return kept;
}

static uint32_t drop_window_names(const char *const *names, uint32_t count, const char **out) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && kept < MAX_ITEMS; i++)
        if (!is_for_windows(names[i]))
            out[kept++] = names[i];
    return kept;
}

static VkResult instance_extensions(const char *layer, uint32_t *count, VkExtensionProperties *out) {
    VkExtensionProperties list[MAX_ITEMS + 2];
    uint32_t found = MAX_ITEMS;
    const VkResult result = REAL_GLOBAL(vkEnumerateInstanceExtensionProperties)(layer, &found, list);
    if (result < 0)
        return result;
    found = drop_window_extensions(list, found);
    list[found++] = (VkExtensionProperties){"VK_KHR_surface", 1};
    list[found++] = (VkExtensionProperties){"VK_KHR_xlib_surface", 1};
    return answer(list, found, sizeof *list, count, out);
}

static VkResult device_extensions(VkPhysicalDevice device, const char *layer, uint32_t *count,
                                  VkExtensionProperties *out) {
    VkExtensionProperties list[MAX_ITEMS + 1];
    uint32_t found = MAX_ITEMS;
    const VkResult result = REAL(vkEnumerateDeviceExtensionProperties)(device, layer, &found, list);
    if (result < 0)
        return result;
    found = drop_window_extensions(list, found);
    list[found++] = (VkExtensionProperties){"VK_KHR_swapchain", 1};
    return answer(list, found, sizeof *list, count, out);
}

static VkResult create_instance(const VkInstanceCreateInfo *given, const VkAllocationCallbacks *allocator,
                                VkInstance *out) {
    const char *names[MAX_ITEMS];
    VkInstanceCreateInfo info = *given;
    info.enabledExtensionCount =
        drop_window_names(info.ppEnabledExtensionNames, info.enabledExtensionCount, names);
    info.ppEnabledExtensionNames = names;
    const VkResult result = REAL_GLOBAL(vkCreateInstance)(&info, allocator, out);
    instance = result == VK_SUCCESS ? *out : instance;
    return result;
}

static VkResult create_device(VkPhysicalDevice device, const VkDeviceCreateInfo *given,
                              const VkAllocationCallbacks *allocator, VkDevice *out) {
    const char *names[MAX_ITEMS];
    VkDeviceCreateInfo info = *given;
    info.enabledExtensionCount =
        drop_window_names(info.ppEnabledExtensionNames, info.enabledExtensionCount, names);
    info.ppEnabledExtensionNames = names;
    const VkResult result = REAL(vkCreateDevice)(device, &info, allocator, out);
    if (result != VK_SUCCESS)
        return result;
    physical = device;
    real_submit = REAL(vkQueueSubmit);
    REAL(vkGetDeviceQueue)(*out, info.pQueueCreateInfos[0].queueFamilyIndex, 0, &first_queue);
    return VK_SUCCESS;
}

// ---- Surfaces ----

#define UNUSED __attribute__((unused))

static VkResult create_surface(UNUSED VkInstance owner, UNUSED const void *info, UNUSED const void *allocator,
                               VkSurfaceKHR *out) {
    *out = (VkSurfaceKHR)&instance;
    return VK_SUCCESS;
}

static void destroy_surface(UNUSED VkInstance owner, UNUSED VkSurfaceKHR surface,
                            UNUSED const void *allocator) {}

static VkResult surface_support(VkPhysicalDevice device, uint32_t family, UNUSED VkSurfaceKHR surface,
                                VkBool32 *supported) {
    VkQueueFamilyProperties families[MAX_ITEMS];
    uint32_t count = MAX_ITEMS;
    REAL(vkGetPhysicalDeviceQueueFamilyProperties)(device, &count, families);
    *supported = family < count && families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT;
    return VK_SUCCESS;
}

static VkResult surface_capabilities(UNUSED VkPhysicalDevice device, UNUSED VkSurfaceKHR surface,
                                     VkSurfaceCapabilitiesKHR *out) {
    *out = (VkSurfaceCapabilitiesKHR){
        .minImageCount = IMAGE_COUNT,
        .maxImageCount = IMAGE_COUNT,
        .currentExtent = {UINT32_MAX, UINT32_MAX},
        .minImageExtent = {1, 1},
        .maxImageExtent = {8192, 8192},
        .maxImageArrayLayers = 1,
        .supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .supportedUsageFlags = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    };
    return VK_SUCCESS;
}

static VkResult surface_formats(UNUSED VkPhysicalDevice device, UNUSED VkSurfaceKHR surface, uint32_t *count,
                                VkSurfaceFormatKHR *out) {
    const VkSurfaceFormatKHR format = {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    return answer(&format, 1, sizeof format, count, out);
}

static VkResult present_modes(UNUSED VkPhysicalDevice device, UNUSED VkSurfaceKHR surface, uint32_t *count,
                              VkPresentModeKHR *out) {
    const VkPresentModeKHR modes[] = {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_FIFO_KHR};
    return answer(modes, 2, sizeof *modes, count, out);
}

// ---- Swapchains ----

static VkResult bind_memory(VkDevice device, VkImage image, VkDeviceMemory *memory) {
    VkMemoryRequirements needs;
    REAL(vkGetImageMemoryRequirements)(device, image, &needs);
    VkPhysicalDeviceMemoryProperties kinds;
    REAL(vkGetPhysicalDeviceMemoryProperties)(physical, &kinds);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           !(kinds.memoryTypes[info.memoryTypeIndex].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT))
        info.memoryTypeIndex++;
    const VkResult result = REAL(vkAllocateMemory)(device, &info, NULL, memory);
    return result == VK_SUCCESS ? REAL(vkBindImageMemory)(device, image, *memory, 0) : result;
}

static void destroy_swapchain(VkDevice device, Swapchain *chain, UNUSED const void *allocator) {
    for (int i = 0; chain && i < IMAGE_COUNT; i++) {
        REAL(vkDestroyImage)(device, chain->images[i], NULL);
        REAL(vkFreeMemory)(device, chain->memories[i], NULL);
    }
    free(chain);
}

static VkResult create_swapchain(VkDevice device, const VkSwapchainCreateInfoKHR *wanted,
                                 UNUSED const void *allocator, Swapchain **out) {
    const VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = wanted->imageFormat,
        .extent = {wanted->imageExtent.width, wanted->imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = wanted->imageUsage,
    };
    Swapchain *chain = *out = calloc(1, sizeof *chain);
    VkResult result = chain ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (int i = 0; i < IMAGE_COUNT && result == VK_SUCCESS; i++) {
        result = REAL(vkCreateImage)(device, &info, NULL, &chain->images[i]);
        if (result == VK_SUCCESS)
            result = bind_memory(device, chain->images[i], &chain->memories[i]);
    }
    if (result != VK_SUCCESS)
        destroy_swapchain(device, chain, NULL);
    return result;
}

static VkResult swapchain_images(UNUSED VkDevice device, Swapchain *chain, uint32_t *count, VkImage *out) {
    return answer(chain->images, IMAGE_COUNT, sizeof *out, count, out);
}

// Acquiring an image submits too, on a queue that Godot's other threads may be using.
static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence) {
    pthread_mutex_lock(&submit_lock);
    const VkResult result = real_submit(queue, count, work, fence);
    pthread_mutex_unlock(&submit_lock);
    return result;
}

static VkResult acquire_image(UNUSED VkDevice device, Swapchain *chain, UNUSED uint64_t timeout,
                              VkSemaphore ready, VkFence fence, uint32_t *index) {
    *index = chain->acquired++ % IMAGE_COUNT;
    const VkSubmitInfo work = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .signalSemaphoreCount = ready ? 1 : 0,
                               .pSignalSemaphores = &ready};
    return submit(first_queue, 1, &work, fence);
}

static VkResult present(VkQueue queue, const VkPresentInfoKHR *info) {
    VkPipelineStageFlags stages[MAX_ITEMS];
    for (uint32_t i = 0; i < info->waitSemaphoreCount; i++)
        stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo work = {VK_STRUCTURE_TYPE_SUBMIT_INFO, NULL, info->waitSemaphoreCount,
                               info->pWaitSemaphores, stages};
    const VkResult result = submit(queue, 1, &work, VK_NULL_HANDLE);
    for (uint32_t i = 0; info->pResults && i < info->swapchainCount; i++)
        info->pResults[i] = result;
    return result;
}

// Without the swapchain extension, the layout for presenting does not exist.
static VkResult create_render_pass(VkDevice device, const VkRenderPassCreateInfo2 *given,
                                   const VkAllocationCallbacks *allocator, VkRenderPass *out) {
    VkAttachmentDescription2 attachments[MAX_ITEMS];
    VkRenderPassCreateInfo2 info = *given;
    for (uint32_t i = 0; i < info.attachmentCount; i++) {
        attachments[i] = given->pAttachments[i];
        if (attachments[i].finalLayout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR)
            attachments[i].finalLayout = VK_IMAGE_LAYOUT_GENERAL;
    }
    info.pAttachments = attachments;
    return REAL(vkCreateRenderPass2KHR)(device, &info, allocator, out);
}

// ---- Finding functions ----

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance owner, const char *name);
static PFN_vkVoidFunction device_function(VkDevice device, const char *name);

static PFN_vkVoidFunction replacement(const char *name) {
    static const struct {
        const char *name;
        void *function;
    } table[] = {
        {"vkGetInstanceProcAddr", vkGetInstanceProcAddr},
        {"vkGetDeviceProcAddr", device_function},
        {"vkEnumerateInstanceExtensionProperties", instance_extensions},
        {"vkEnumerateDeviceExtensionProperties", device_extensions},
        {"vkCreateInstance", create_instance},
        {"vkCreateDevice", create_device},
        {"vkCreateXlibSurfaceKHR", create_surface},
        {"vkDestroySurfaceKHR", destroy_surface},
        {"vkGetPhysicalDeviceSurfaceSupportKHR", surface_support},
        {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", surface_capabilities},
        {"vkGetPhysicalDeviceSurfaceFormatsKHR", surface_formats},
        {"vkGetPhysicalDeviceSurfacePresentModesKHR", present_modes},
        {"vkCreateSwapchainKHR", create_swapchain},
        {"vkDestroySwapchainKHR", destroy_swapchain},
        {"vkGetSwapchainImagesKHR", swapchain_images},
        {"vkAcquireNextImageKHR", acquire_image},
        {"vkQueuePresentKHR", present},
        {"vkQueueSubmit", submit},
        {"vkCreateRenderPass2KHR", create_render_pass},
    };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strcmp(name, table[i].name) == 0)
            return (PFN_vkVoidFunction)table[i].function;
    return NULL;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name) {
    const PFN_vkVoidFunction function = replacement(name);
    return function ? function : REAL(vkGetDeviceProcAddr)(device, name);
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance owner, const char *name) {
    if (!loader) {
        unsetenv("DISPLAY"); // Godot has connected by now, and the driver must not
        loader = dlsym(dlopen("lib/loader.so", RTLD_NOW | RTLD_LOCAL), "vkGetInstanceProcAddr");
    }
    const PFN_vkVoidFunction function = replacement(name);
    return function ? function : loader(owner, name);
}

#include "gpu/swapchain.h"

#include "gpu/surface.h"
#include "gpu/wayland.h"

enum {
    MAX_IMAGES = 16, // drivers make two to five
    MAX_FORMATS = 128,
};

#define MAX_WAIT_SECONDS 0.1 // a hidden window may never show a frame, or give an image back

struct Swapchain {
    Gpu *gpu;
    gn_window window;
    VkSurfaceKHR surface;
    VkSwapchainKHR chain; // null while the window has no pixels
    VkExtent2D extent;
    VkExtent2D picture_size; // what it was built for; it differs from `extent` in the middle of a resize
    VkResult state;          // anything but success calls for a rebuild
    VkImage images[MAX_IMAGES];
    VkSemaphore drawn[MAX_IMAGES];
    VkSemaphore acquired[BATCH_COUNT];
    FrameCallbacks *callbacks; // on Wayland
    bool overdue;              // the last wait for them ran out
};

// Takes note of the results that a rebuild cures, and fails the Gpu for other errors.
static bool check(Swapchain *swapchain, VkResult result, const char *doing) {
    if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR ||
        result == VK_ERROR_SURFACE_LOST_KHR) {
        swapchain->state = result;
        return result == VK_SUBOPTIMAL_KHR;
    }
    return vk_ok(swapchain->gpu, result, doing) && result != VK_TIMEOUT && result != VK_NOT_READY;
}

// Destroys the images, with the semaphores that an abandoned presentation may have left signalled.
static void destroy_chain(Swapchain *swapchain) {
    VkDevice device = swapchain->gpu->device;
    vk_ok(swapchain->gpu, vkDeviceWaitIdle(device), "waiting for a frame");
    vkDestroySwapchainKHR(device, swapchain->chain, NULL);
    swapchain->chain = VK_NULL_HANDLE;
    for (int i = 0; i < MAX_IMAGES; i++) {
        vkDestroySemaphore(device, swapchain->drawn[i], NULL);
        swapchain->drawn[i] = VK_NULL_HANDLE;
    }
}

static bool create_semaphores(Gpu *gpu, VkSemaphore *semaphores, uint32_t count) {
    const VkSemaphoreCreateInfo info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < count; i++)
        if (!vk_ok(gpu, vkCreateSemaphore(gpu->device, &info, NULL, &semaphores[i]), "opening the window"))
            return false;
    return true;
}

// A format that stores the picture's bytes as they are, where an sRGB one would encode them again.
static bool choose_format(Swapchain *swapchain, VkFormat *chosen) {
    Gpu *gpu = swapchain->gpu;
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    if (!check(swapchain,
               vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, swapchain->surface, &count, formats),
               "listing the window's formats"))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        *chosen = formats[i].format;
        if (formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (*chosen == VK_FORMAT_B8G8R8A8_UNORM || *chosen == VK_FORMAT_R8G8B8A8_UNORM ||
             *chosen == VK_FORMAT_A2R10G10B10_UNORM_PACK32 || *chosen == VK_FORMAT_A2B10G10R10_UNORM_PACK32))
            return true;
    }
    return gpu_fail(gpu, GN_ERROR_DEVICE, "the display offers no 8-bit or 10-bit colour format");
}

// X11 fixes the extent by making its two bounds equal. On Wayland the picture decides.
static VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR *can, VkExtent2D wanted) {
    return (VkExtent2D){CLAMP(wanted.width, can->minImageExtent.width, can->maxImageExtent.width),
                        CLAMP(wanted.height, can->minImageExtent.height, can->maxImageExtent.height)};
}

static bool create_chain(Swapchain *swapchain) {
    Gpu *gpu = swapchain->gpu;
    const char *doing = "sizing the window's images";
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkSurfaceCapabilitiesKHR can;
    if (!choose_format(swapchain, &format) ||
        !check(swapchain, vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, swapchain->surface, &can),
               doing))
        return false;
    swapchain->extent = choose_extent(&can, swapchain->picture_size);
    if (!swapchain->extent.width || !swapchain->extent.height)
        return false;
    const VkSwapchainCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = swapchain->surface,
        .minImageCount = CLAMP(3, can.minImageCount, can.maxImageCount ? can.maxImageCount : MAX_IMAGES),
        .imageFormat = format,
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = swapchain->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = can.currentTransform,
        // The lowest bit that is offered, which is opaque wherever that is.
        .compositeAlpha = can.supportedCompositeAlpha & -can.supportedCompositeAlpha,
        // Every Wayland driver has the mode that never waits.
        .presentMode = swapchain->callbacks ? VK_PRESENT_MODE_MAILBOX_KHR : VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
    };
    uint32_t count = MAX_IMAGES;
    if (!check(swapchain, vkCreateSwapchainKHR(gpu->device, &info, NULL, &swapchain->chain), doing))
        return false;
    const VkResult listed = vkGetSwapchainImagesKHR(gpu->device, swapchain->chain, &count, swapchain->images);
    if (listed == VK_INCOMPLETE)
        return gpu_fail(gpu, GN_ERROR_DEVICE, "the window has more than %d images", MAX_IMAGES);
    return vk_ok(gpu, listed, doing) && create_semaphores(gpu, swapchain->drawn, count);
}

static bool rebuild(Swapchain *swapchain) {
    destroy_chain(swapchain);
    if (swapchain->state == VK_ERROR_SURFACE_LOST_KHR) {
        vkDestroySurfaceKHR(swapchain->gpu->instance, swapchain->surface, NULL);
        swapchain->surface = VK_NULL_HANDLE;
        if (!surface_create(swapchain->gpu, &swapchain->window, &swapchain->surface))
            return false;
    }
    swapchain->state = VK_SUCCESS;
    return create_chain(swapchain);
}

Swapchain *swapchain_create(Gpu *gpu, const gn_window *window, Error *error) {
    Swapchain *swapchain = calloc(1, sizeof *swapchain);
    if (!swapchain) {
        (void)error_memory(error);
        return NULL;
    }
    *swapchain = (Swapchain){.gpu = gpu, .window = *window};
    if (surface_create(gpu, window, &swapchain->surface) &&
        create_semaphores(gpu, swapchain->acquired, BATCH_COUNT) && window->system == GN_WINDOW_WAYLAND)
        swapchain->callbacks = frame_callbacks_create(gpu, window);
    if (gpu_check(gpu, error))
        return swapchain;
    swapchain_destroy(swapchain);
    return NULL;
}

void swapchain_destroy(Swapchain *swapchain) {
    if (!swapchain)
        return;
    destroy_chain(swapchain);
    for (int i = 0; i < BATCH_COUNT; i++)
        vkDestroySemaphore(swapchain->gpu->device, swapchain->acquired[i], NULL);
    vkDestroySurfaceKHR(swapchain->gpu->instance, swapchain->surface, NULL);
    frame_callbacks_destroy(swapchain->callbacks);
    free(swapchain);
}

bool swapchain_is_hidden(Swapchain *swapchain) {
    swapchain->overdue = swapchain->overdue && !frame_callbacks_await(swapchain->callbacks, 0);
    return swapchain->overdue;
}

// Makes the open batch wait for one of the window's images. False if there is none for this frame.
static bool acquire(Swapchain *swapchain, VkExtent2D size, uint32_t *index) {
    Gpu *gpu = swapchain->gpu;
    const bool resized =
        size.width != swapchain->picture_size.width || size.height != swapchain->picture_size.height;
    swapchain->picture_size = size;
    if ((resized || !swapchain->chain || swapchain->state != VK_SUCCESS) && !rebuild(swapchain))
        return false;
    VkSemaphore acquired =
        swapchain->acquired[gpu->batch]; // free, since opening a batch waits for its last use
    if (!check(swapchain,
               vkAcquireNextImageKHR(gpu->device, swapchain->chain, (uint64_t)(MAX_WAIT_SECONDS * 1e9),
                                     acquired, VK_NULL_HANDLE, index),
               "taking an image from the window"))
        return false;
    gpu->wait_for = acquired;
    gpu->signal = swapchain->drawn[*index];
    return true;
}

static void record_blit(const Swapchain *swapchain, GpuImage *picture, VkImage target) {
    gpu_sample(swapchain->gpu, picture);
    VkCommandBuffer commands = command_begin(swapchain->gpu);
    const VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit whole = {color,
                               {{0}, {picture->desc.width, picture->desc.height, 1}},
                               color,
                               {{0}, {swapchain->extent.width, swapchain->extent.height, 1}}};
    command_change_layout(commands, target, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdBlitImage(commands, ((Resource *)picture)->vk_image, VK_IMAGE_LAYOUT_GENERAL, target,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &whole, VK_FILTER_NEAREST);
    command_change_layout(commands, target, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                          VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

bool swapchain_present(Swapchain *swapchain, GpuImage *picture, Error *error) {
    Gpu *gpu = swapchain->gpu;
    uint32_t index = 0;
    if (!batch_open(gpu) ||
        !acquire(swapchain, (VkExtent2D){picture->desc.width, picture->desc.height}, &index))
        return gpu_submit(gpu, error);
    record_blit(swapchain, picture, swapchain->images[index]);
    if (!gpu_submit(gpu, error))
        return false;
    const VkPresentInfoKHR info = {
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &swapchain->drawn[index],
        .swapchainCount = 1,
        .pSwapchains = &swapchain->chain,
        .pImageIndices = &index,
    };
    FrameCallbacks *callbacks = swapchain->callbacks;
    if (callbacks) {
        swapchain->overdue = !frame_callbacks_await(callbacks, MAX_WAIT_SECONDS);
        frame_callbacks_request(callbacks);
    }
    if (!check(swapchain, vkQueuePresentKHR(gpu->queue, &info), "showing a frame") && callbacks)
        frame_callbacks_cancel(callbacks);
    return gpu_check(gpu, error);
}

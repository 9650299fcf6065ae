#include "gpu/surface.h"

// All that vulkan_xlib.h needs of Xlib, so that the library builds without any window system's headers.
typedef struct Display Display;
typedef unsigned long Window, VisualID;

#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xlib.h>

static VkResult create_for_x11(const Gpu *gpu, const gn_window *window, VkSurfaceKHR *surface) {
    const VkXlibSurfaceCreateInfoKHR info = {VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR,
                                             .dpy = window->display, .window = window->handle};
    const PFN_vkVoidFunction create = vkGetInstanceProcAddr(gpu->instance, "vkCreateXlibSurfaceKHR");
    return ((PFN_vkCreateXlibSurfaceKHR)create)(gpu->instance, &info, NULL, surface);
}

static VkResult create_for_wayland(const Gpu *gpu, const gn_window *window, VkSurfaceKHR *surface) {
    const VkWaylandSurfaceCreateInfoKHR info = {
        VK_STRUCTURE_TYPE_WAYLAND_SURFACE_CREATE_INFO_KHR, .display = window->display,
        .surface = (struct wl_surface *)window->handle}; // NOLINT(performance-no-int-to-ptr)
    const PFN_vkVoidFunction create = vkGetInstanceProcAddr(gpu->instance, "vkCreateWaylandSurfaceKHR");
    return ((PFN_vkCreateWaylandSurfaceKHR)create)(gpu->instance, &info, NULL, surface);
}

bool surface_create(Gpu *gpu, const gn_window *window, VkSurfaceKHR *surface) {
    if (!window->display || !window->handle)
        return gpu_fail(gpu, GN_ERROR_INPUT, "the window lacks a display or a handle");
    return vk_ok(
        gpu, (window->system == GN_WINDOW_X11 ? create_for_x11 : create_for_wayland)(gpu, window, surface),
        "opening the window");
}

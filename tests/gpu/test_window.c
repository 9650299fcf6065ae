// A Wayland window under a headless Weston. The linker adds a device that cannot present: a twin of the
// first.
#include "support/test.h"

#include <signal.h>
#include <unistd.h>
#include <xdg-shell.h>

#include "gpu/internal.h"
#include "support/process.h"

static struct {
    struct wl_display *display;
    struct wl_compositor *compositor;
    struct xdg_wm_base *shell;
    struct xdg_toplevel *toplevel;
    gn_renderer_desc desc;
} client;

static Process weston;

// ---- The twin ----

static bool has_twin, in_twin; // the second says which of the two is being examined
static int examined;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
WRAPPED(vkEnumeratePhysicalDevices);
WRAPPED(vkGetPhysicalDeviceProperties);
WRAPPED(vkGetPhysicalDeviceSurfaceSupportKHR);

VkResult __wrap_vkEnumeratePhysicalDevices(VkInstance instance, uint32_t *count, VkPhysicalDevice *devices) {
    *count -= has_twin;
    const VkResult result = __real_vkEnumeratePhysicalDevices(instance, count, devices + has_twin);
    devices[0] = devices[has_twin];
    *count += has_twin;
    examined = 0;
    return result;
}

void __wrap_vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties) {
    __real_vkGetPhysicalDeviceProperties(device, properties);
    in_twin = has_twin && examined++ == 0;
    if (in_twin) {
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
        memcpy(properties->deviceName, "Twin", sizeof "Twin");
    }
}

VkResult __wrap_vkGetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice device, uint32_t family,
                                                     VkSurfaceKHR surface, VkBool32 *presents) {
    const VkResult result = __real_vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, presents);
    *presents &= !in_twin;
    return result;
}
// NOLINTEND(bugprone-reserved-identifier)

// ---- The window ----

static void on_global(void *context, struct wl_registry *registry, uint32_t name, const char *interface,
                      uint32_t version) {
    (void)context, (void)version;
    if (strcmp(interface, wl_compositor_interface.name) == 0)
        client.compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 4);
    if (strcmp(interface, xdg_wm_base_interface.name) == 0)
        client.shell = wl_registry_bind(registry, name, &xdg_wm_base_interface, 1);
}

static void on_configure(void *context, struct xdg_surface *surface, uint32_t serial) {
    (void)context;
    xdg_surface_ack_configure(surface, serial);
}

static int open_window(void **state) {
    (void)state;
    if (run_program("sh", "-c", "command -v weston").status != 0)
        return 0;
    weston = start_process(WORDS(format_text("XDG_RUNTIME_DIR=%s", temp_path("")), "weston", "--no-config",
                                 "--backend=headless-backend.so", "--socket=display"));
    await_output(weston, "weston-desktop-shell");
    assert_non_null(client.display = wl_display_connect(temp_path("display")));
    static const struct wl_registry_listener globals = {on_global};
    wl_registry_add_listener(wl_display_get_registry(client.display), &globals, NULL);
    wl_display_roundtrip(client.display);

    struct wl_surface *surface = wl_compositor_create_surface(client.compositor);
    struct xdg_surface *window = xdg_wm_base_get_xdg_surface(client.shell, surface);
    static const struct xdg_surface_listener configures = {on_configure};
    xdg_surface_add_listener(window, &configures, NULL);
    client.toplevel = xdg_surface_get_toplevel(window);
    wl_surface_commit(surface);
    wl_display_roundtrip(client.display);
    wl_display_roundtrip(client.display); // Weston configures once it is idle
    client.desc.window = (gn_window){GN_WINDOW_WAYLAND, client.display, (uintptr_t)surface};
    return 0;
}

static int close_window(void **state) {
    (void)state;
    if (client.display)
        stop_process(weston, SIGTERM);
    return 0;
}

#define NEEDS_WINDOW() \
    if (!client.display) \
    skip()

// The device's name, or the error.
static const char *choose(gn_renderer_desc desc) {
    Error error;
    has_twin = true;
    Gpu *gpu = gpu_create(&desc, &error);
    has_twin = false;
    const char *text = format_text("%s", gpu ? gpu_info(gpu)->name : error.message);
    gpu_destroy(gpu);
    return text;
}

TEST(the_best_device_is_passed_over_if_it_cannot_present) {
    NEEDS_WINDOW();
    assert_string_equal(choose((gn_renderer_desc){0}), "Twin");
    const char *chosen = choose(client.desc);
    assert_true(!strstr(chosen, "Twin") && !strstr(chosen, "no usable device"));
    assert_contains(choose((gn_renderer_desc){"twin", client.desc.window}),
                    "Twin lacks a way to draw to this display");
}

static void draw(gn_renderer *renderer) {
    gn_frame frame = gn_default_frame();
    frame.width = frame.height = 32;
    frame.lighting.sky.mode = GN_SKY_COLOR;
    Error error;
    assert_ok(gn_render(renderer, &frame, &error), error);
}

TEST(frames_go_on_while_the_window_is_hidden) {
    NEEDS_WINDOW();
    alarm(120); // the fault is a wait with no end
    Error error;
    gn_renderer *renderer = gn_renderer_create(&client.desc, &error);
    assert_ok(renderer, error);
    for (int i = 0; i < 10; i++) {
        draw(renderer);
        while (gn_window_is_hidden(renderer)) // a busy compositor may be late, but not for ever
            usleep(10000);
    }
    xdg_toplevel_set_minimized(client.toplevel);
    for (int i = 0; i < 10; i++) // more than a swapchain has images
        draw(renderer);
    assert_true(gn_window_is_hidden(renderer));
    gn_renderer_destroy(renderer);
    assert_int_equal(wl_display_get_error(client.display), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_device_is_passed_over_if_it_cannot_present),
        cmocka_unit_test(frames_go_on_while_the_window_is_hidden),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}

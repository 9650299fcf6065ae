#include "cli/commands.h"

enum { MAX_DEVICES = 64 };

bool command_info(const Options *options, Error *error) {
    (void)options;
    gn_device_info devices[MAX_DEVICES];
    const uint32_t count = gn_list_devices(devices, MAX_DEVICES, error);
    if (count == 0)
        return false;
    bool any_usable = false;
    for (const gn_device_info *device = devices; device < devices + MIN(count, MAX_DEVICES); device++) {
        printf("%s\n  driver: %s\n  %s%s\n", device->name, device->driver,
               device->problem[0] ? "cannot be used: " : "usable", device->problem);
        any_usable |= !device->problem[0];
    }
    return any_usable || error_set(error, GN_ERROR_DEVICE, "no usable Vulkan device");
}

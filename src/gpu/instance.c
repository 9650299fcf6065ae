// The Vulkan instance, with the validation layer when it is asked for.
#include <stdio.h>
#include <string.h>

#include "gpu/internal.h"

#define INSTANCE_FUNCTION(gpu, name) ((PFN_##name)vkGetInstanceProcAddr((gpu)->instance, #name))

// The layer cannot tell which entries of the bindless table a shader uses, so it charges each with them all.
static bool is_guessed_hazard(const char *message) {
    return strstr(message, "SYNC-HAZARD") &&
           (strstr(message, "_SHADER_SHADER_STORAGE_") || strstr(message, "_SHADER_SHADER_SAMPLED_"));
}

static VKAPI_ATTR VkBool32 report_validation(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                             VkDebugUtilsMessageTypeFlagsEXT type,
                                             const VkDebugUtilsMessengerCallbackDataEXT *data,
                                             void *context) {
    (void)severity, (void)type, (void)context;
    if (!is_guessed_hazard(data->pMessage))
        fprintf(stderr, "gnomon: validation: %s\n", data->pMessage);
    return VK_FALSE;
}

static bool start_reporting(Gpu *gpu) {
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = report_validation,
    };
    const PFN_vkCreateDebugUtilsMessengerEXT create = INSTANCE_FUNCTION(gpu, vkCreateDebugUtilsMessengerEXT);
    return vk_ok(gpu, create(gpu->instance, &info, NULL, &gpu->messenger), "starting validation");
}

bool instance_create(Gpu *gpu, const gn_renderer_desc *desc) {
    const char *setting = getenv("GNOMON_VALIDATE");
    const bool validate = desc->validate || (setting && strcmp(setting, "1") == 0);
    const char *extensions[4] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    uint32_t extension_count = 1;
    if (validate)
        extensions[extension_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    if (desc->window.system != GN_WINDOW_NONE) {
        extensions[extension_count++] = VK_KHR_SURFACE_EXTENSION_NAME;
        extensions[extension_count++] =
            desc->window.system == GN_WINDOW_X11 ? "VK_KHR_xlib_surface" : "VK_KHR_wayland_surface";
    }
    const VkValidationFeaturesEXT checks = {
        VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        validate ? &checks : NULL,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "gnomon",
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    if (!vk_ok(gpu, vkCreateInstance(&info, NULL, &gpu->instance), "no usable device"))
        return false;
    gpu->begin_label = INSTANCE_FUNCTION(gpu, vkCmdBeginDebugUtilsLabelEXT);
    gpu->end_label = INSTANCE_FUNCTION(gpu, vkCmdEndDebugUtilsLabelEXT);
    return !validate || start_reporting(gpu);
}

void instance_destroy(Gpu *gpu) {
    if (gpu->messenger)
        INSTANCE_FUNCTION(gpu, vkDestroyDebugUtilsMessengerEXT)(gpu->instance, gpu->messenger, NULL);
    vkDestroyInstance(gpu->instance, NULL);
}

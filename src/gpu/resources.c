// Buffers and images: making them, finding them by name, and freeing them once the device is done.
#include <string.h>

#include "gpu/internal.h"

enum { IDLE_FRAMES = 8 }; // a named resource outlasts this many frames that do not ask for it

static const struct {
    VkFormat vulkan;
    uint32_t bytes;
} formats[] = {
    [GPU_RGBA8] = {VK_FORMAT_R8G8B8A8_UNORM, 4},
    [GPU_RGBA8_SRGB] = {VK_FORMAT_R8G8B8A8_SRGB, 4},
    [GPU_RGBA16F] = {VK_FORMAT_R16G16B16A16_SFLOAT, 8},
    [GPU_RGBA32F] = {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
    [GPU_RG8] = {VK_FORMAT_R8G8_UNORM, 2},
    [GPU_R8] = {VK_FORMAT_R8_UNORM, 1},
    [GPU_R32F] = {VK_FORMAT_R32_SFLOAT, 4},
};

VkFormat format_to_vulkan(GpuFormat format) {
    return formats[format].vulkan;
}

uint32_t format_bytes(GpuFormat format) {
    return formats[format].bytes;
}

static Resource *resource_create(Gpu *gpu) {
    Resource *resource = gpu_failed(gpu) ? NULL : calloc(1, sizeof *resource);
    if (resource && array_push(&gpu->resources, resource)) {
        resource->place = gpu->resources.count - 1;
        return resource;
    }
    free(resource);
    (void)gpu_fail_memory(gpu);
    return &gpu->placeholder;
}

void resource_destroy(Gpu *gpu, Resource *resource) {
    for (int level = 0; level < MAX_LEVELS; level++)
        vkDestroyImageView(gpu->device, resource->level_views[level], NULL);
    vkDestroyImageView(gpu->device, resource->view, NULL);
    vkDestroyImage(gpu->device, resource->vk_image, NULL);
    vkDestroyBuffer(gpu->device, resource->vk_buffer, NULL);
    ranges_give_back(&gpu->texture_slots, resource->texture_slot);
    ranges_give_back(&gpu->image_slots, resource->image_slots);
    memory_free(gpu, resource->allocation);

    Resource *last = array_pop(&gpu->resources);
    last->place = resource->place;
    gpu->resources.items[last->place] = last;
    free(resource);
}

void resource_release(Gpu *gpu, Resource *resource) {
    Batch *batch = resource ? batch_open(gpu) : NULL;
    if (!batch)
        return; // after a failure, gpu_destroy frees it
    resource->next_released = batch->released;
    batch->released = resource;
}

void gpu_buffer_release(Gpu *gpu, GpuBuffer *buffer) {
    resource_release(gpu, (Resource *)buffer);
}

void gpu_image_release(Gpu *gpu, GpuImage *image) {
    resource_release(gpu, (Resource *)image);
}

Resource *buffer_create(Gpu *gpu, uint64_t size, MemoryKind kind) {
    Resource *resource = resource_create(gpu);
    resource->buffer = (GpuBuffer){.size = round_up(MAX(size, 1), 16), .fresh = true};
    const VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = resource->buffer.size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    if (gpu_failed(gpu) || !memory_check_size(gpu, "a buffer", size, gpu->max_buffer_size) ||
        !vk_ok(gpu, vkCreateBuffer(gpu->device, &info, NULL, &resource->vk_buffer), "making a buffer"))
        return resource;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, resource->vk_buffer, &needs);
    if (!memory_allocate(gpu, needs, kind, &resource->allocation))
        return resource;
    const MemoryBlock *block = resource->allocation.block;
    const uint64_t offset = resource->allocation.range.start;
    if (!vk_ok(gpu, vkBindBufferMemory(gpu->device, resource->vk_buffer, block->memory, offset),
               "making a buffer"))
        return resource;
    resource->mapped = block->mapped ? block->mapped + offset : NULL;
    resource->address = vkGetBufferDeviceAddress(
        gpu->device, &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL,
                                                  resource->vk_buffer});
    return resource;
}

uint64_t buffer_size_with_room(const Gpu *gpu, uint64_t size, uint64_t roomy) {
    return MAX(size, MIN(roomy, gpu->max_buffer_size));
}

GpuBuffer *gpu_buffer_create(Gpu *gpu, uint64_t size) {
    return &buffer_create(gpu, size, MEMORY_BUFFERS)->buffer;
}

static GpuImageDesc with_defaults(GpuImageDesc desc) {
    desc.depth = MAX(desc.depth, 1);
    desc.levels = MAX(desc.levels, 1);
    return desc;
}

static VkImageUsageFlags usage_of(GpuImageDesc desc) {
    if (desc.role == GPU_ATTACHMENT)
        return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
           (desc.role == GPU_STORAGE ? VK_IMAGE_USAGE_STORAGE_BIT : 0);
}

static void make_view(Gpu *gpu, const Resource *resource, uint32_t level, uint32_t levels,
                      VkImageView *view) {
    const GpuImageDesc desc = resource->image.desc;
    const VkImageViewCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = resource->vk_image,
        .viewType = desc.depth > 1 ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D,
        .format = format_to_vulkan(desc.format),
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, level, levels, 0, 1},
    };
    vk_ok(gpu, vkCreateImageView(gpu->device, &info, NULL, view), "making an image");
}

static bool make_image(Gpu *gpu, Resource *resource) {
    const GpuImageDesc desc = resource->image.desc;
    const VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = desc.depth > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = format_to_vulkan(desc.format),
        .extent = {desc.width, desc.height, desc.depth},
        .mipLevels = desc.levels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage_of(desc),
    };
    if (!vk_ok(gpu, vkCreateImage(gpu->device, &info, NULL, &resource->vk_image), "making an image"))
        return false;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, resource->vk_image, &needs);
    Allocation *place = &resource->allocation;
    return memory_allocate(gpu, needs, MEMORY_IMAGES, place) &&
           vk_ok(gpu,
                 vkBindImageMemory(gpu->device, resource->vk_image, place->block->memory, place->range.start),
                 "making an image");
}

// Images stay in the general layout for life, so that one memory barrier serves every hazard.
GpuImage *gpu_image_create(Gpu *gpu, GpuImageDesc desc) {
    Resource *resource = resource_create(gpu);
    desc = with_defaults(desc);
    resource->image = (GpuImage){.desc = desc, .fresh = true};
    if (gpu_failed(gpu) || !make_image(gpu, resource))
        return &resource->image;
    make_view(gpu, resource, 0, desc.levels, &resource->view);
    for (uint32_t level = 0; desc.role == GPU_STORAGE && level < desc.levels; level++)
        make_view(gpu, resource, level, 1, &resource->level_views[level]);
    const Batch *batch = batch_open(gpu);
    if (batch) {
        bindless_add(gpu, resource);
        command_change_layout(batch->commands, resource->vk_image, VK_IMAGE_LAYOUT_UNDEFINED,
                              VK_IMAGE_LAYOUT_GENERAL);
    }
    return &resource->image;
}

static Resource *find_named(Gpu *gpu, uint64_t key) {
    const MapEntry *entry = map_find(&gpu->named, key);
    Resource *resource = entry ? entry->pointer : NULL;
    if (resource)
        resource->last_frame = gpu->frame;
    return resource;
}

static Resource *set_named(Gpu *gpu, uint64_t key, Resource *resource) {
    MapEntry *entry = map_insert(&gpu->named, key);
    if (entry) {
        resource_release(gpu, entry->pointer);
        entry->pointer = resource;
    } else {
        (void)gpu_fail_memory(gpu);
    }
    resource->last_frame = gpu->frame;
    return resource;
}

GpuBuffer *gpu_buffer(Gpu *gpu, const char *name, uint64_t size) {
    const uint64_t key = hash_bytes(name, strlen(name), 0);
    Resource *found = find_named(gpu, key);
    if (found && found->buffer.size >= size) {
        found->buffer.fresh = false;
        return &found->buffer;
    }
    if (found) // what grew once tends to grow again
        size = buffer_size_with_room(gpu, size, size + size / 4);
    return &set_named(gpu, key, buffer_create(gpu, size, MEMORY_BUFFERS))->buffer;
}

GpuImage *gpu_image(Gpu *gpu, const char *name, GpuImageDesc desc) {
    const uint64_t key = hash_bytes(name, strlen(name), 1);
    Resource *found = find_named(gpu, key);
    desc = with_defaults(desc);
    if (found && memcmp(&found->image.desc, &desc, sizeof desc) == 0) {
        found->image.fresh = false;
        return &found->image;
    }
    return &set_named(gpu, key, (Resource *)gpu_image_create(gpu, desc))->image;
}

void resources_release_idle(Gpu *gpu) {
    for (size_t i = 0; i < gpu->named.capacity; i++) {
        const MapEntry entry = gpu->named.entries[i];
        if (entry.key && ((Resource *)entry.pointer)->last_frame + IDLE_FRAMES < gpu->frame) {
            resource_release(gpu, entry.pointer);
            map_remove(&gpu->named, entry.key);
        }
    }
}

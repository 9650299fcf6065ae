// Moves bytes between the host and the device.
#include <string.h>

#include "gpu/internal.h"

enum {
    STAGING_BYTES = 4 << 20,     // each batch keeps one such buffer; a larger upload gets its own
    MAX_BYTES_STAGED = 64 << 20, // past this a batch is sent early, which bounds the host memory in use
    MAX_SPARSE_GAP = 8,          // copying this many clean elements costs less than a second region
    MAX_REGIONS = 256,
};

typedef struct Staged {
    Resource *buffer; // null after a failure
    uint64_t offset;
} Staged;

static Staged stage(Gpu *gpu, uint64_t size) {
    Batch *batch = batch_open(gpu);
    if (batch && batch->bytes_staged > MAX_BYTES_STAGED) {
        batch_submit(gpu);
        batch = batch_open(gpu);
    }
    if (!batch)
        return (Staged){0};
    batch->bytes_staged += size;
    Staged staged = {batch->staging, batch->staging_used};
    if (size > STAGING_BYTES) {
        staged = (Staged){buffer_create(gpu, size, MEMORY_UPLOAD)};
        resource_release(gpu, staged.buffer);
    } else {
        if (!batch->staging || staged.offset + size > STAGING_BYTES) {
            resource_release(gpu, batch->staging);
            batch->staging = buffer_create(gpu, STAGING_BYTES, MEMORY_UPLOAD);
            staged = (Staged){batch->staging};
        }
        batch->staging_used = round_up(staged.offset + size, 16);
    }
    return gpu_failed(gpu) ? (Staged){0} : staged;
}

static Staged stage_bytes(Gpu *gpu, const void *data, uint64_t size) {
    const Staged staged = size ? stage(gpu, size) : (Staged){0};
    if (staged.buffer)
        memcpy(staged.buffer->mapped + staged.offset, data, size);
    return staged;
}

static void copy(Gpu *gpu, Resource *from, Resource *to, const VkBufferCopy *regions, uint32_t count) {
    resource_access(gpu, from, false);
    resource_access(gpu, to, true);
    VkCommandBuffer commands = command_begin(gpu);
    if (commands)
        vkCmdCopyBuffer(commands, from->vk_buffer, to->vk_buffer, count, regions);
}

void gpu_fill(Gpu *gpu, GpuBuffer *buffer, uint64_t offset, uint64_t size, uint32_t word) {
    gpu_write(gpu, buffer);
    VkCommandBuffer commands = command_begin(gpu);
    if (commands && size)
        vkCmdFillBuffer(commands, ((Resource *)buffer)->vk_buffer, offset, size, word);
}

void gpu_upload(Gpu *gpu, GpuBuffer *buffer, uint64_t offset, const void *data, uint64_t size) {
    const Staged staged = stage_bytes(gpu, data, size);
    if (staged.buffer)
        copy(gpu, staged.buffer, (Resource *)buffer, &(VkBufferCopy){staged.offset, offset, size}, 1);
}

GpuBuffer *gpu_buffer_from(Gpu *gpu, const char *name, const void *data, uint64_t size) {
    GpuBuffer *buffer = gpu_buffer(gpu, name, size);
    gpu_upload(gpu, buffer, 0, data, size);
    return buffer;
}

void gpu_upload_sparse(Gpu *gpu, GpuBuffer *buffer, const void *array, size_t stride, const uint32_t *indices,
                       size_t count) {
    for (size_t next = 0; next < count;) {
        VkBufferCopy regions[MAX_REGIONS];
        uint32_t region_count = 0;
        uint64_t total = 0;
        for (; next < count && region_count < MAX_REGIONS; next++) {
            const uint32_t first = indices[next];
            while (next + 1 < count && indices[next + 1] - indices[next] <= MAX_SPARSE_GAP)
                next++;
            regions[region_count] =
                (VkBufferCopy){total, first * stride, (indices[next] + 1 - first) * stride};
            total += regions[region_count++].size;
        }
        const Staged staged = stage(gpu, total);
        if (!staged.buffer)
            return;
        for (VkBufferCopy *region = regions; region < regions + region_count; region++) {
            region->srcOffset += staged.offset;
            memcpy(staged.buffer->mapped + region->srcOffset, (const char *)array + region->dstOffset,
                   region->size);
        }
        copy(gpu, staged.buffer, (Resource *)buffer, regions, region_count);
    }
}

void gpu_buffer_grow(Gpu *gpu, GpuBuffer **buffer, uint64_t size) {
    GpuBuffer *old = *buffer;
    if (old && old->size >= size)
        return;
    *buffer = gpu_buffer_create(gpu, old ? buffer_size_with_room(gpu, size, old->size * 3 / 2) : size);
    if (old)
        copy(gpu, (Resource *)old, (Resource *)*buffer, &(VkBufferCopy){.size = old->size}, 1);
    gpu_buffer_release(gpu, old);
}

void gpu_note(Gpu *gpu, GpuBuffer *buffer, size_t size) {
    const Batch *batch = batch_open(gpu);
    if (batch)
        copy(gpu, (Resource *)buffer, batch->note, &(VkBufferCopy){.size = size}, 1);
}

static uint64_t bytes_of_level_0(const GpuImage *image) {
    return (uint64_t)image->desc.width * image->desc.height * image->desc.depth *
           format_bytes(image->desc.format);
}

static VkBufferImageCopy all_of_level_0(const GpuImage *image, uint64_t offset) {
    return (VkBufferImageCopy){.bufferOffset = offset,
                               .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                               .imageExtent = {image->desc.width, image->desc.height, image->desc.depth}};
}

static VkOffset3D level_size(const GpuImage *image, uint32_t level) {
    return (VkOffset3D){MAX(image->desc.width >> level, 1), MAX(image->desc.height >> level, 1), 1};
}

void gpu_upload_image(Gpu *gpu, GpuImage *image, const void *texels) {
    const Staged staged = stage_bytes(gpu, texels, bytes_of_level_0(image));
    VkImage target = ((Resource *)image)->vk_image;
    for (uint32_t level = 0; staged.buffer && level < image->desc.levels; level++) {
        resource_access(gpu, (Resource *)image, true);
        VkCommandBuffer commands = command_begin(gpu);
        if (!commands)
            return;
        if (level == 0) {
            const VkBufferImageCopy region = all_of_level_0(image, staged.offset);
            vkCmdCopyBufferToImage(commands, staged.buffer->vk_buffer, target, VK_IMAGE_LAYOUT_GENERAL, 1,
                                   &region);
        } else {
            const VkImageBlit halve = {{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                                       {{0}, level_size(image, level - 1)},
                                       {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                       {{0}, level_size(image, level)}};
            vkCmdBlitImage(commands, target, VK_IMAGE_LAYOUT_GENERAL, target, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &halve, VK_FILTER_LINEAR);
        }
    }
}

// Host memory that is kept between downloads, since a sequence reads one picture after another.
static Resource *readback_buffer(Gpu *gpu, uint64_t size) {
    if (!gpu->readback || gpu->readback->buffer.size < size) {
        resource_release(gpu, gpu->readback);
        gpu->readback = buffer_create(gpu, size, MEMORY_DOWNLOAD);
    }
    return gpu->readback;
}

static bool collect(Gpu *gpu, void *data, uint64_t size, Error *error) {
    if (!gpu_wait(gpu, error))
        return false;
    memcpy(data, gpu->readback->mapped, size);
    return true;
}

bool gpu_download(Gpu *gpu, GpuBuffer *buffer, void *data, uint64_t size, Error *error) {
    copy(gpu, (Resource *)buffer, readback_buffer(gpu, size), &(VkBufferCopy){.size = size}, 1);
    return collect(gpu, data, size, error);
}

bool gpu_download_image(Gpu *gpu, GpuImage *image, void *texels, Error *error) {
    const Resource *readback = readback_buffer(gpu, bytes_of_level_0(image));
    const VkBufferImageCopy region = all_of_level_0(image, 0);
    gpu_sample(gpu, image);
    VkCommandBuffer commands = command_begin(gpu);
    if (commands)
        vkCmdCopyImageToBuffer(commands, ((Resource *)image)->vk_image, VK_IMAGE_LAYOUT_GENERAL,
                               readback->vk_buffer, 1, &region);
    return collect(gpu, texels, bytes_of_level_0(image), error);
}

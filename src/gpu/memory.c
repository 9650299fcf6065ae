// Device memory. Small resources share blocks, since a driver need allow only 4,096 allocations.
#include <inttypes.h>
#include <sys/mman.h>

#include "gpu/internal.h"

enum { BLOCK_BYTES = 16 << 20, OWN_BLOCK_FROM = 6 << 20 };
enum { DRIVER_RESERVE_BYTES = 192 << 20 }; // more than a driver takes to compile a frame's shaders

// Drivers and their compilers crash when an allocation of their own fails, so we must run out first.
bool memory_check_reserve(Gpu *gpu, const char *doing) {
    void *reserve = mmap(NULL, DRIVER_RESERVE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (reserve == MAP_FAILED)
        return vk_ok(gpu, VK_ERROR_MEMORY_MAP_FAILED, doing);
    munmap(reserve, DRIVER_RESERVE_BYTES);
    return true;
}

// The first type with the properties that `kind` prefers, or else with those that it needs.
static uint32_t find_type(const Gpu *gpu, uint32_t allowed, MemoryKind kind) {
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags choices[][2] = {
        [MEMORY_BUFFERS] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
        [MEMORY_IMAGES] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
        [MEMORY_UPLOAD] = {mappable, mappable},
        [MEMORY_DOWNLOAD] = {mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, mappable},
    };
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &memory);
    for (int choice = 0; choice < 2; choice++)
        for (uint32_t type = 0; type < memory.memoryTypeCount; type++)
            if ((allowed >> type & 1) && !(choices[kind][choice] & ~memory.memoryTypes[type].propertyFlags))
                return type;
    return 0; // Vulkan promises a type for each kind
}

static bool is_mapped(MemoryKind kind) {
    return kind == MEMORY_UPLOAD || kind == MEMORY_DOWNLOAD;
}

// Lavapipe maps all of its memory, and reports success even when the address space is full. Only the pointer
// tells, so there every block is mapped.
static bool map_block(Gpu *gpu, MemoryBlock *block) {
    if (!is_mapped(block->kind) && !gpu->info.is_cpu)
        return true;
    void *mapped = NULL;
    VkResult result = vkMapMemory(gpu->device, block->memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    if (result == VK_SUCCESS && (!mapped || mapped == MAP_FAILED))
        result = VK_ERROR_MEMORY_MAP_FAILED;
    block->mapped = mapped;
    return vk_ok(gpu, result, "mapping memory") && memory_check_reserve(gpu, "mapping memory");
}

static MemoryBlock *block_create(Gpu *gpu, MemoryKind kind, uint32_t type, uint64_t size) {
    MemoryBlock *block = malloc(sizeof *block);
    if (!block || !array_reserve(&gpu->blocks, gpu->blocks.count + 1)) {
        free(block);
        (void)gpu_fail_memory(gpu);
        return NULL;
    }
    *block = (MemoryBlock){.kind = kind, .type = type, .size = size};
    const VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, size, type};
    if (!vk_ok(gpu, vkAllocateMemory(gpu->device, &info, NULL, &block->memory), "allocating memory")) {
        free(block);
        return NULL;
    }
    if (!map_block(gpu, block)) {
        vkFreeMemory(gpu->device, block->memory, NULL);
        free(block);
        return NULL;
    }
    if (!is_mapped(kind))
        gpu->info.bytes_allocated += size;
    gpu->blocks.items[gpu->blocks.count++] = block;
    return block;
}

static void block_destroy(Gpu *gpu, MemoryBlock *block) {
    size_t place = 0;
    while (gpu->blocks.items[place] != block)
        place++;
    gpu->blocks.items[place] = array_pop(&gpu->blocks);
    if (!is_mapped(block->kind))
        gpu->info.bytes_allocated -= block->size;
    vkFreeMemory(gpu->device, block->memory, NULL);
    ranges_free(&block->used);
    free(block);
}

static bool take_from(MemoryBlock *block, VkMemoryRequirements needs, Allocation *allocation) {
    uint64_t start;
    if (!ranges_take(&block->used, needs.size, MAX(needs.alignment, 256), block->size, &start))
        return false;
    *allocation = (Allocation){block, {start, needs.size}};
    block->allocation_count++;
    return true;
}

bool memory_check_size(Gpu *gpu, const char *what, uint64_t size, uint64_t limit) {
    return size <= limit ||
           gpu_fail(gpu, GN_ERROR_DEVICE, "%s of %" PRIu64 " MiB is needed, and %s allows %" PRIu64 " MiB",
                    what, divide_up(size, 1 << 20), gpu->info.name, limit >> 20);
}

bool memory_allocate(Gpu *gpu, VkMemoryRequirements needs, MemoryKind kind, Allocation *allocation) {
    if (!memory_check_size(gpu, "an allocation", needs.size, gpu->max_allocation_size))
        return false;
    const uint32_t type = find_type(gpu, needs.memoryTypeBits, kind);
    const bool shares = needs.size < OWN_BLOCK_FROM;
    array_each (block, &gpu->blocks) {
        if (shares && (*block)->kind == kind && (*block)->type == type &&
            take_from(*block, needs, allocation))
            return true;
    }
    MemoryBlock *block = block_create(gpu, kind, type, shares ? BLOCK_BYTES : needs.size);
    return block && (take_from(block, needs, allocation) || gpu_fail_memory(gpu));
}

void memory_free(Gpu *gpu, Allocation allocation) {
    if (!allocation.block)
        return;
    ranges_give_back(&allocation.block->used, allocation.range);
    if (--allocation.block->allocation_count == 0)
        block_destroy(gpu, allocation.block);
}

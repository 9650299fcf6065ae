// What the files of the GPU layer share.
#pragma once

#include <vulkan/vulkan.h>

#include "base/map.h"
#include "base/ranges.h"
#include "gpu/gpu.h"

enum {
    BATCH_COUNT = 2,             // the host records one while the device runs the other
    BATCH_PARAM_BYTES = 1 << 20, // several times what a frame with every shadow map needs
    BATCH_MARKS = 64,
    MAX_ACCESSES = 64, // resources named by one command
    MAX_LEVELS = 15,   // of a 16,384-texel image
};

typedef enum MemoryKind { MEMORY_BUFFERS, MEMORY_IMAGES, MEMORY_UPLOAD, MEMORY_DOWNLOAD } MemoryKind;

typedef struct MemoryBlock {
    VkDeviceMemory memory;
    MemoryKind kind;
    uint32_t type;
    uint64_t size;
    Ranges used;
    uint32_t allocation_count;
    char *mapped;
} MemoryBlock;

typedef struct Allocation {
    MemoryBlock *block;
    Range range;
} Allocation;

// When a resource was last read and written, counted in barriers.
typedef struct Use {
    uint64_t read, written;
} Use;

// A buffer or an image. Callers hold a pointer to its first member.
typedef struct Resource {
    union {
        GpuBuffer buffer;
        GpuImage image;
    };
    Use use;
    Allocation allocation;
    size_t place;        // in Gpu.resources
    uint64_t last_frame; // when it was last asked for by name
    struct Resource *next_released;

    VkBuffer vk_buffer;
    uint64_t address;
    char *mapped;

    VkImage vk_image;
    VkImageView view, level_views[MAX_LEVELS];
    Range texture_slot, image_slots; // in the bindless table
} Resource;

// Commands recorded together and submitted together.
typedef struct Batch {
    VkCommandPool pool;
    VkCommandBuffer preamble, commands; // the preamble copies the parameters to the device
    VkFence fence;
    VkQueryPool timestamps;
    const char *marks[BATCH_MARKS]; // the pass that starts at each timestamp
    uint32_t mark_count;
    uint32_t param_bytes;
    Resource *staging, *note;
    uint64_t staging_used, bytes_staged;
    Resource *released; // freed once the batch is finished
    bool recording, pending;
} Batch;

struct Gpu {
    GpuInfo info;
    Error failure;
    Log log;
    Resource placeholder; // stands in for whatever could not be made

    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;
    VkPhysicalDevice physical;
    VkPhysicalDeviceLimits limits;
    uint64_t max_allocation_size, max_buffer_size; // the second is no larger
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;

    Array(MemoryBlock *) blocks;
    Array(Resource *) resources;
    Map named;
    uint64_t frame;

    VkSampler samplers[GPU_SAMPLER_COUNT];
    VkDescriptorSetLayout set_layouts[2];
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet sets[2];
    VkPipelineLayout layout;
    Ranges texture_slots, image_slots;
    Resource *host_params, *device_params;
    Resource *readback; // where downloads arrive

    Map pipelines;
    VkPipelineCache pipeline_cache;
    size_t cached_bytes;

    Batch batches[BATCH_COUNT];
    uint32_t batch;
    uint8_t frame_params[GPU_MAX_PARAMS];
    uint32_t frame_size, frame_offset;
    bool frame_pushed; // this batch has its copy of frame_params, at frame_offset
    GpuReport report;
    VkSemaphore wait_for, signal; // for the next submission alone; may be null

    uint64_t epoch; // barriers recorded, plus one
    bool barrier_due;
    bool only_compute_waits; // for what came before the last barrier
    bool always_barrier;     // GNOMON_BARRIERS=all
    struct {
        Use *use;
        bool writes;
    } accesses[MAX_ACCESSES];
    uint32_t access_count;
};

static inline bool gpu_failed(const Gpu *gpu) {
    return gpu->failure.status != GN_OK;
}

// Keeps the first failure, and is false.
#define gpu_fail(gpu, status, ...) (!gpu_failed(gpu) && error_set(&(gpu)->failure, status, __VA_ARGS__))
#define gpu_fail_memory(gpu) gpu_fail(gpu, GN_ERROR_MEMORY, "out of memory")

// True if `result` is a success; otherwise fails the Gpu, saying what it was `doing`.
bool vk_ok(Gpu *gpu, VkResult result, const char *doing);

// instance.c
bool instance_create(Gpu *gpu, const gn_renderer_desc *desc);
void instance_destroy(Gpu *gpu);

// adapter.c
bool device_create(Gpu *gpu, const gn_renderer_desc *desc);

// memory.c
bool memory_check_reserve(Gpu *gpu, const char *doing);
bool memory_check_size(Gpu *gpu, const char *what, uint64_t size, uint64_t limit);
bool memory_allocate(Gpu *gpu, VkMemoryRequirements needs, MemoryKind kind, Allocation *allocation);
void memory_free(Gpu *gpu, Allocation allocation);

// resources.c
Resource *buffer_create(Gpu *gpu, uint64_t size, MemoryKind kind);
// `roomy`, or as near to it as the device allows, but at least `size`.
uint64_t buffer_size_with_room(const Gpu *gpu, uint64_t size, uint64_t roomy);
void resource_release(Gpu *gpu, Resource *resource);
void resource_destroy(Gpu *gpu, Resource *resource);
void resources_release_idle(Gpu *gpu);
VkFormat format_to_vulkan(GpuFormat format);
uint32_t format_bytes(GpuFormat format);

// bindless.c
bool bindless_create(Gpu *gpu);
void bindless_destroy(Gpu *gpu);
void bindless_add(Gpu *gpu, Resource *image);

// pipelines.c
void pipelines_open(Gpu *gpu);
void pipelines_close(Gpu *gpu);
VkPipeline pipeline_for_kernel(Gpu *gpu, const GpuKernel *kernel);
VkPipeline pipeline_for_draw(Gpu *gpu, const GpuDraw *draw);

// batch.c
bool batches_create(Gpu *gpu);
void batches_destroy(Gpu *gpu);
// The batch being recorded, begun if need be. Null after a failure.
Batch *batch_open(Gpu *gpu);
void batch_submit(Gpu *gpu);

// commands.c
void resource_access(Gpu *gpu, Resource *resource, bool writes);
// Where to record the next command, after any barrier that its accesses need. Null after a failure.
VkCommandBuffer command_begin(Gpu *gpu);
void command_memory_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before);
void command_change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to);

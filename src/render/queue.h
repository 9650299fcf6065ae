// The host's side of the job queues that queue_layout.h describes.
#pragma once

#include "gpu/gpu.h"
#include "render/queue_layout.h"

// The named queue, emptied.
static inline GpuBuffer *queue_open(Gpu *gpu, const char *name, uint64_t capacity, uint32_t units_per_group) {
    GpuBuffer *queue = gpu_buffer(gpu, name, sizeof(QueueHeader) + capacity * sizeof(Job));
    const QueueHeader header = {.capacity = capacity, .units_per_group = units_per_group, .groups.z = 1};
    gpu_upload(gpu, queue, 0, &header, sizeof header);
    return queue;
}

static inline void queue_dispatch(Gpu *gpu, GpuKernel kernel, GpuParams params, GpuBuffer *queue) {
    gpu_dispatch_indirect(gpu, kernel, params, queue, offsetof(QueueHeader, groups));
}

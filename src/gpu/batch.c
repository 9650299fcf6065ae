// Batches of commands: recording, submitting, timing, and waiting for them.
#include <string.h>

#include "gpu/internal.h"

static bool batch_create(Gpu *gpu, Batch *batch) {
    const char *doing = "making a command buffer";
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = gpu->queue_family};
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const VkQueryPoolCreateInfo queries = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = BATCH_MARKS + 1};
    if (!vk_ok(gpu, vkCreateCommandPool(gpu->device, &pool, NULL, &batch->pool), doing))
        return false;
    const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = batch->pool, .commandBufferCount = 1};
    batch->note = buffer_create(gpu, GPU_MAX_NOTE, MEMORY_DOWNLOAD);
    if (gpu_failed(gpu))
        return false;
    memset(batch->note->mapped, 0, GPU_MAX_NOTE);
    return vk_ok(gpu, vkAllocateCommandBuffers(gpu->device, &one, &batch->preamble), doing) &&
           vk_ok(gpu, vkAllocateCommandBuffers(gpu->device, &one, &batch->commands), doing) &&
           vk_ok(gpu, vkCreateFence(gpu->device, &fence, NULL, &batch->fence), doing) &&
           vk_ok(gpu, vkCreateQueryPool(gpu->device, &queries, NULL, &batch->timestamps), doing);
}

bool batches_create(Gpu *gpu) {
    for (int i = 0; i < BATCH_COUNT; i++)
        if (!batch_create(gpu, &gpu->batches[i]))
            return false;
    return true;
}

void batches_destroy(Gpu *gpu) {
    for (const Batch *batch = gpu->batches; batch < gpu->batches + BATCH_COUNT; batch++) {
        vkDestroyCommandPool(gpu->device, batch->pool, NULL);
        vkDestroyFence(gpu->device, batch->fence, NULL);
        vkDestroyQueryPool(gpu->device, batch->timestamps, NULL);
    }
}

static void add_time(GpuReport *report, const char *name, double ms) {
    uint32_t i = 0;
    while (i < report->pass_count && strcmp(report->passes[i].name, name) != 0)
        i++;
    report->total_ms += ms;
    if (i == GN_MAX_PASSES)
        return;
    report->pass_count = MAX(report->pass_count, i + 1);
    report->passes[i].name = name;
    report->passes[i].ms += ms;
}

static void read_report(Gpu *gpu, const Batch *batch) {
    uint64_t ticks[BATCH_MARKS + 1];
    const VkResult result = vkGetQueryPoolResults(gpu->device, batch->timestamps, 0, batch->mark_count + 1,
                                                  sizeof ticks, ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT);
    if (!vk_ok(gpu, result, "reading a frame's timers") || result == VK_NOT_READY)
        return;
    gpu->report = (GpuReport){0};
    for (uint32_t i = 0; i < batch->mark_count; i++) {
        const uint64_t elapsed =
            ticks[i + 1] > ticks[i] ? ticks[i + 1] - ticks[i] : 0; // the counter may wrap
        add_time(&gpu->report, batch->marks[i], (double)elapsed * gpu->limits.timestampPeriod * 1e-6);
    }
    memcpy(gpu->report.note, batch->note->mapped, GPU_MAX_NOTE);
}

// Takes what a submitted batch measured and frees what it held, if it finishes within `timeout` nanoseconds.
static bool finish(Gpu *gpu, Batch *batch, uint64_t timeout) {
    if (!batch->pending)
        return true;
    const VkResult result = vkWaitForFences(gpu->device, 1, &batch->fence, VK_TRUE, timeout);
    if (!vk_ok(gpu, result, "waiting for a frame") || result == VK_TIMEOUT)
        return false;
    batch->pending = false;
    if (batch->mark_count)
        read_report(gpu, batch);
    while (batch->released) {
        Resource *resource = batch->released;
        batch->released = resource->next_released;
        resource_destroy(gpu, resource);
    }
    return true;
}

// Oldest first, so that the report ends as the newest.
static void finish_all(Gpu *gpu, uint64_t timeout) {
    for (uint32_t age = 0; age < BATCH_COUNT; age++)
        if (gpu_failed(gpu) || !finish(gpu, &gpu->batches[(gpu->batch + age) % BATCH_COUNT], timeout))
            return;
}

static bool begin_commands(Gpu *gpu, VkCommandBuffer commands) {
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return vk_ok(gpu, vkBeginCommandBuffer(commands, &info), "recording commands");
}

Batch *batch_open(Gpu *gpu) {
    Batch *batch = &gpu->batches[gpu->batch];
    if (gpu_failed(gpu))
        return NULL;
    if (batch->recording)
        return batch;
    if (!finish(gpu, batch, UINT64_MAX) ||
        !vk_ok(gpu, vkResetFences(gpu->device, 1, &batch->fence), "recording commands") ||
        !vk_ok(gpu, vkResetCommandPool(gpu->device, batch->pool, 0), "recording commands") ||
        !begin_commands(gpu, batch->commands))
        return NULL;
    vkCmdResetQueryPool(batch->commands, batch->timestamps, 0, BATCH_MARKS + 1);
    vkCmdBindDescriptorSets(batch->commands, VK_PIPELINE_BIND_POINT_COMPUTE, gpu->layout, 0, 1, gpu->sets, 0,
                            NULL);
    batch->recording = true;
    batch->mark_count = batch->param_bytes = 0;
    batch->staging_used = batch->bytes_staged = 0;
    return batch;
}

static void end_pass(const Gpu *gpu, const Batch *batch) {
    if (batch->mark_count)
        gpu->end_label(batch->commands);
    vkCmdWriteTimestamp2(batch->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, batch->timestamps,
                         batch->mark_count);
}

void gpu_pass(Gpu *gpu, const char *name) {
    Batch *batch = batch_open(gpu);
    if (!batch || batch->mark_count == BATCH_MARKS)
        return;
    end_pass(gpu, batch);
    gpu->begin_label(batch->commands,
                     &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, name});
    batch->marks[batch->mark_count++] = name;
}

// Copies the batch's parameters to device memory, and makes it wait for the batch before.
static bool record_preamble(Gpu *gpu, const Batch *batch) {
    if (!begin_commands(gpu, batch->preamble))
        return false;
    const uint64_t offset = gpu->batch * BATCH_PARAM_BYTES;
    if (batch->param_bytes)
        vkCmdCopyBuffer(batch->preamble, gpu->host_params->vk_buffer, gpu->device_params->vk_buffer, 1,
                        &(VkBufferCopy){offset, offset, batch->param_bytes});
    command_memory_barrier(batch->preamble, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    return vk_ok(gpu, vkEndCommandBuffer(batch->preamble), "recording commands");
}

void batch_submit(Gpu *gpu) {
    Batch *batch = &gpu->batches[gpu->batch];
    if (gpu_failed(gpu) || !batch->recording)
        return;
    if (batch->mark_count)
        end_pass(gpu, batch);
    command_memory_barrier(batch->commands, VK_PIPELINE_STAGE_2_HOST_BIT);
    const VkSubmitInfo submit = {
        VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = gpu->wait_for != VK_NULL_HANDLE,
        .pWaitSemaphores = &gpu->wait_for,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT},
        .commandBufferCount = 2,
        .pCommandBuffers = (VkCommandBuffer[]){batch->preamble, batch->commands},
        .signalSemaphoreCount = gpu->signal != VK_NULL_HANDLE,
        .pSignalSemaphores = &gpu->signal,
    };
    batch->pending = vk_ok(gpu, vkEndCommandBuffer(batch->commands), "recording commands") &&
                     record_preamble(gpu, batch) &&
                     vk_ok(gpu, vkQueueSubmit(gpu->queue, 1, &submit, batch->fence), "submitting a frame");
    batch->recording = false;
    gpu->wait_for = gpu->signal = VK_NULL_HANDLE;
    gpu->batch = (gpu->batch + 1) % BATCH_COUNT;
    gpu->epoch++;
    gpu->frame_pushed = false;
}

// Lavapipe goes idle to read a timer, so with two frames in flight it would finish them in bursts.
void gpu_begin(Gpu *gpu) {
    if (gpu->info.is_cpu)
        finish_all(gpu, UINT64_MAX);
    batch_open(gpu);
}

bool gpu_submit(Gpu *gpu, Error *error) {
    resources_release_idle(gpu);
    batch_submit(gpu);
    gpu->frame++;
    return gpu_check(gpu, error);
}

bool gpu_wait(Gpu *gpu, Error *error) {
    batch_submit(gpu);
    finish_all(gpu, UINT64_MAX);
    return gpu_check(gpu, error);
}

const GpuReport *gpu_report(Gpu *gpu) {
    finish_all(gpu, 0);
    return &gpu->report;
}

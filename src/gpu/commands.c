// Dispatches and draws, and the barriers that their reads and writes call for.
#include <string.h>

#include "gpu/internal.h"

void resource_access(Gpu *gpu, Resource *resource, bool writes) {
    if (resource->use.written == gpu->epoch || (writes && resource->use.read == gpu->epoch))
        gpu->barrier_due = true;
    if (gpu->access_count == MAX_ACCESSES) {
        (void)gpu_fail(gpu, GN_ERROR_USAGE, "one command names more than %d resources", MAX_ACCESSES);
        return;
    }
    gpu->accesses[gpu->access_count].use = &resource->use;
    gpu->accesses[gpu->access_count++].writes = writes;
}

uint64_t gpu_address(const GpuBuffer *buffer) {
    return buffer ? ((const Resource *)buffer)->address : 0;
}

uint64_t gpu_read(Gpu *gpu, GpuBuffer *buffer) {
    if (buffer)
        resource_access(gpu, (Resource *)buffer, false);
    return gpu_address(buffer);
}

uint64_t gpu_write(Gpu *gpu, GpuBuffer *buffer) {
    if (buffer)
        resource_access(gpu, (Resource *)buffer, true);
    return gpu_address(buffer);
}

uint32_t gpu_texture_index(const GpuImage *image) {
    return ((const Resource *)image)->texture_slot.start;
}

uint32_t gpu_sample(Gpu *gpu, GpuImage *image) {
    resource_access(gpu, (Resource *)image, false);
    return gpu_texture_index(image);
}

uint32_t gpu_store(Gpu *gpu, GpuImage *image, uint32_t level) {
    resource_access(gpu, (Resource *)image, true);
    return ((Resource *)image)->image_slots.start + level;
}

void gpu_barrier(Gpu *gpu) {
    gpu->barrier_due = true;
}

static void record_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before, VkAccessFlags2 accesses) {
    const VkMemoryBarrier2 barrier = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT, .dstStageMask = before, .dstAccessMask = accesses};
    vkCmdPipelineBarrier2(commands,
                          &(VkDependencyInfo){VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1,
                                              .pMemoryBarriers = &barrier});
}

void command_memory_barrier(VkCommandBuffer commands, VkPipelineStageFlags2 before) {
    record_barrier(commands, before, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT);
}

void command_change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier2 barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1},
    };
    vkCmdPipelineBarrier2(commands,
                          &(VkDependencyInfo){VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1,
                                              .pImageMemoryBarriers = &barrier});
}

// A barrier that holds up only compute shaders is about 3 microseconds quicker on an H100. A direct dispatch
// gets that kind, and the next command of any other sort then needs a full one.
static VkCommandBuffer begin(Gpu *gpu, bool is_direct_dispatch) {
    const Batch *batch = batch_open(gpu);
    if (batch &&
        (gpu->barrier_due || gpu->always_barrier || (gpu->only_compute_waits && !is_direct_dispatch))) {
        gpu->only_compute_waits = is_direct_dispatch && !gpu->always_barrier;
        if (gpu->only_compute_waits)
            record_barrier(batch->commands, VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                           VK_ACCESS_2_SHADER_SAMPLED_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_READ_BIT |
                               VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT);
        else
            command_memory_barrier(batch->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
        gpu->epoch++;
    }
    for (uint32_t i = 0; i < gpu->access_count; i++) {
        Use *use = gpu->accesses[i].use;
        *(gpu->accesses[i].writes ? &use->written : &use->read) = gpu->epoch;
    }
    gpu->access_count = 0;
    gpu->barrier_due = false;
    return batch ? batch->commands : VK_NULL_HANDLE;
}

VkCommandBuffer command_begin(Gpu *gpu) {
    return begin(gpu, false);
}

// Copies a parameter block for this batch's shaders and returns its offset.
static uint32_t push_params(Gpu *gpu, GpuParams params) {
    Batch *batch = batch_open(gpu);
    if (!batch)
        return 0;
    const uint32_t size = round_up(params.size, MAX(gpu->limits.minUniformBufferOffsetAlignment, 64));
    if (params.size > GPU_MAX_PARAMS || batch->param_bytes + size > BATCH_PARAM_BYTES)
        return gpu_fail(gpu, GN_ERROR_USAGE, "a frame's shader parameters do not fit their buffer");
    const uint32_t offset = gpu->batch * BATCH_PARAM_BYTES + batch->param_bytes;
    if (params.size)
        memcpy(gpu->host_params->mapped + offset, params.data, params.size);
    batch->param_bytes += size;
    return offset;
}

void gpu_set_frame(Gpu *gpu, GpuParams params) {
    memcpy(gpu->frame_params, params.data, MIN(params.size, GPU_MAX_PARAMS));
    gpu->frame_size = params.size;
    gpu->frame_pushed = false;
}

// Begins a command that runs shaders. Null after a failure.
static VkCommandBuffer bind_params(Gpu *gpu, VkPipelineBindPoint point, GpuParams params,
                                   bool is_direct_dispatch) {
    if (!gpu->frame_pushed)
        gpu->frame_offset = push_params(gpu, (GpuParams){gpu->frame_params, gpu->frame_size});
    gpu->frame_pushed = true;
    const uint32_t offsets[] = {gpu->frame_offset, push_params(gpu, params)};
    VkCommandBuffer commands = begin(gpu, is_direct_dispatch);
    if (commands)
        vkCmdBindDescriptorSets(commands, point, gpu->layout, 1, 1, &gpu->sets[1], COUNT_OF(offsets),
                                offsets);
    return commands;
}

static VkCommandBuffer bind_kernel(Gpu *gpu, const GpuKernel *kernel, GpuParams params, bool is_direct) {
    VkPipeline pipeline = pipeline_for_kernel(gpu, kernel);
    VkCommandBuffer commands = bind_params(gpu, VK_PIPELINE_BIND_POINT_COMPUTE, params, is_direct);
    if (commands)
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    return commands;
}

uvec3 gpu_groups(uint64_t count, uint32_t group_size) {
    const uint64_t groups = divide_up(count, group_size);
    return (uvec3){MIN(groups, GPU_GROUPS_PER_ROW), divide_up(groups, GPU_GROUPS_PER_ROW), 1};
}

uvec3 gpu_groups_2d(uint32_t width, uint32_t height, uint32_t group_side) {
    return (uvec3){divide_up(width, group_side), divide_up(height, group_side), 1};
}

void gpu_dispatch(Gpu *gpu, GpuKernel kernel, GpuParams params, uvec3 groups) {
    VkCommandBuffer commands = bind_kernel(gpu, &kernel, params, true);
    if (commands)
        vkCmdDispatch(commands, groups.x, groups.y, groups.z);
}

void gpu_dispatch_indirect(Gpu *gpu, GpuKernel kernel, GpuParams params, GpuBuffer *arguments,
                           uint64_t offset) {
    gpu_read(gpu, arguments);
    VkCommandBuffer commands = bind_kernel(gpu, &kernel, params, false);
    if (commands)
        vkCmdDispatchIndirect(commands, ((Resource *)arguments)->vk_buffer, offset);
}

void gpu_draw(Gpu *gpu, const GpuDraw *draw, GpuParams params) {
    VkRenderingAttachmentInfo color = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    if (draw->target) {
        resource_access(gpu, (Resource *)draw->target, true);
        color.imageView = ((Resource *)draw->target)->view;
    }
    gpu_read(gpu, draw->arguments);
    VkPipeline pipeline = pipeline_for_draw(gpu, draw);
    VkCommandBuffer commands = bind_params(gpu, VK_PIPELINE_BIND_POINT_GRAPHICS, params, false);
    if (!commands)
        return;
    const VkRect2D area = {.extent = {draw->width, draw->height}};
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, gpu->layout, 0, 1, gpu->sets, 0, NULL);
    vkCmdBeginRendering(commands, &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = area,
                                                     .layerCount = 1, .colorAttachmentCount = !!draw->target,
                                                     .pColorAttachments = &color});
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, 0, draw->width, draw->height, 0, 1});
    vkCmdSetScissor(commands, 0, 1, &area);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (draw->arguments)
        vkCmdDrawIndirect(commands, ((Resource *)draw->arguments)->vk_buffer, 0, 1, 0);
    else
        vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);
}

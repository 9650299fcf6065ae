// The one pipeline layout: a table of every image and sampler, and the two parameter blocks.
#include "gpu/internal.h"

enum { MAX_ANISOTROPY = 8 };

static void make_sampler(Gpu *gpu, uint32_t index, gn_wrap wrap_u, gn_wrap wrap_v, bool nearest) {
    const VkSamplerAddressMode modes[] = {[GN_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                          [GN_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                          [GN_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .addressModeU = modes[wrap_u],
        .addressModeV = modes[wrap_v],
        .addressModeW = modes[wrap_v],
        .anisotropyEnable = index >= SAMPLER_MATERIAL(0, 0, 0) && !nearest && !gpu->info.is_cpu,
        .maxAnisotropy = MAX_ANISOTROPY,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    vk_ok(gpu, vkCreateSampler(gpu->device, &info, NULL, &gpu->samplers[index]), "making a sampler");
}

static bool make_samplers(Gpu *gpu) {
    make_sampler(gpu, SAMPLER_CLAMP, GN_WRAP_CLAMP, GN_WRAP_CLAMP, false);
    make_sampler(gpu, SAMPLER_REPEAT, GN_WRAP_REPEAT, GN_WRAP_REPEAT, false);
    for (int nearest = 0; nearest < 2; nearest++)
        for (gn_wrap v = 0; v <= GN_WRAP_MIRROR; v++)
            for (gn_wrap u = 0; u <= GN_WRAP_MIRROR; u++)
                make_sampler(gpu, SAMPLER_MATERIAL(u, v, nearest), u, v, nearest);
    return !gpu_failed(gpu);
}

static bool make_layouts(Gpu *gpu) {
    const VkShaderStageFlags all =
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;
    const VkDescriptorSetLayoutBinding table[] = {
        {GPU_BINDING_TEXTURES, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, GPU_MAX_TEXTURES, all},
        {GPU_BINDING_IMAGES, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, GPU_MAX_IMAGES, all},
        {GPU_BINDING_SAMPLERS, VK_DESCRIPTOR_TYPE_SAMPLER, GPU_SAMPLER_COUNT, all},
    };
    const VkDescriptorSetLayoutBinding blocks[] = {{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, all},
                                                   {1, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1, all}};
    const VkDescriptorBindingFlags live = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                          VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                          VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, NULL, COUNT_OF(table),
        (VkDescriptorBindingFlags[]){live, live, live}};
    const VkDescriptorSetLayoutCreateInfo sets[] = {
        {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, &flags,
         VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, COUNT_OF(table), table},
        {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, COUNT_OF(blocks), blocks},
    };
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (!vk_ok(gpu, vkCreateDescriptorSetLayout(gpu->device, &sets[i], NULL, &gpu->set_layouts[i]),
                   "making a layout"))
            return false;
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = COUNT_OF(sets),
                                               .pSetLayouts = gpu->set_layouts};
    return vk_ok(gpu, vkCreatePipelineLayout(gpu->device, &layout, NULL, &gpu->layout), "making a layout");
}

static bool make_sets(Gpu *gpu) {
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, GPU_MAX_TEXTURES},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, GPU_MAX_IMAGES},
                                          {VK_DESCRIPTOR_TYPE_SAMPLER, GPU_SAMPLER_COUNT},
                                          {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 2}};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                             .maxSets = COUNT_OF(gpu->sets), .poolSizeCount = COUNT_OF(sizes),
                                             .pPoolSizes = sizes};
    if (!vk_ok(gpu, vkCreateDescriptorPool(gpu->device, &pool, NULL, &gpu->descriptor_pool),
               "making the table"))
        return false;
    const VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              gpu->descriptor_pool, COUNT_OF(gpu->sets), gpu->set_layouts};
    return vk_ok(gpu, vkAllocateDescriptorSets(gpu->device, &sets, gpu->sets), "making the table");
}

static void write_slot(Gpu *gpu, uint32_t binding, uint64_t slot, VkDescriptorType type,
                       VkDescriptorImageInfo image) {
    const VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, gpu->sets[0], binding, slot, 1, type, &image};
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

bool bindless_create(Gpu *gpu) {
    const uint64_t param_bytes = BATCH_COUNT * BATCH_PARAM_BYTES + GPU_MAX_PARAMS;
    gpu->host_params = buffer_create(gpu, param_bytes, MEMORY_UPLOAD);
    gpu->device_params = buffer_create(gpu, param_bytes, MEMORY_BUFFERS);
    if (!make_samplers(gpu) || !make_layouts(gpu) || !make_sets(gpu))
        return false;
    for (uint32_t i = 0; i < GPU_SAMPLER_COUNT; i++)
        write_slot(gpu, GPU_BINDING_SAMPLERS, i, VK_DESCRIPTOR_TYPE_SAMPLER,
                   (VkDescriptorImageInfo){gpu->samplers[i]});
    for (uint32_t binding = 0; binding < 2; binding++) {
        const VkDescriptorBufferInfo block = {gpu->device_params->vk_buffer, 0, GPU_MAX_PARAMS};
        const VkWriteDescriptorSet write = {
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,    NULL, gpu->sets[1], binding, 0, 1,
            VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, NULL, &block};
        vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    }
    return true;
}

void bindless_destroy(Gpu *gpu) {
    vkDestroyDescriptorPool(gpu->device, gpu->descriptor_pool, NULL);
    vkDestroyPipelineLayout(gpu->device, gpu->layout, NULL);
    for (size_t i = 0; i < COUNT_OF(gpu->set_layouts); i++)
        vkDestroyDescriptorSetLayout(gpu->device, gpu->set_layouts[i], NULL);
    for (int i = 0; i < GPU_SAMPLER_COUNT; i++)
        vkDestroySampler(gpu->device, gpu->samplers[i], NULL);
    ranges_free(&gpu->texture_slots);
    ranges_free(&gpu->image_slots);
}

static bool take_slots(Gpu *gpu, Ranges *slots, uint32_t count, uint32_t limit, Range *taken) {
    if (!ranges_take(slots, count, 1, limit, &taken->start))
        return gpu_fail(gpu, GN_ERROR_DEVICE, "more than %u images are in use", limit);
    taken->size = count;
    return true;
}

void bindless_add(Gpu *gpu, Resource *image) {
    const uint32_t levels = image->image.desc.role == GPU_STORAGE ? image->image.desc.levels : 0;
    if (!take_slots(gpu, &gpu->texture_slots, 1, GPU_MAX_TEXTURES, &image->texture_slot) ||
        (levels && !take_slots(gpu, &gpu->image_slots, levels, GPU_MAX_IMAGES, &image->image_slots)))
        return;
    write_slot(gpu, GPU_BINDING_TEXTURES, image->texture_slot.start, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
               (VkDescriptorImageInfo){NULL, image->view, VK_IMAGE_LAYOUT_GENERAL});
    for (uint32_t level = 0; level < levels; level++)
        write_slot(gpu, GPU_BINDING_IMAGES, image->image_slots.start + level,
                   VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                   (VkDescriptorImageInfo){NULL, image->level_views[level], VK_IMAGE_LAYOUT_GENERAL});
}

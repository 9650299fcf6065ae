// Textures: checked, uploaded, and measured for how clear they can be.
#include "assets/image.h"
#include "render/scene/scene.h"

enum { MAX_TEXTURES = 16000 }; // the passes take the rest of the bindless table

static bool prepare_texture(Scene *scene, const gn_texture_desc *desc, Error *error) {
    const uint32_t limit = MIN(IMAGE_MAX_SIDE, gpu_info(scene->gpu)->max_image_size);
    if (!desc->width || !desc->height || MAX(desc->width, desc->height) > limit)
        return error_input(error, "a texture of %u by %u is outside 1 to %u", desc->width, desc->height,
                           limit);
    if (!desc->rgba)
        return error_input(error, "the texture has no pixels");
    return slots_prepare(&scene->texture_slots, MAX_TEXTURES, "textures", error) &&
           (array_resize(&scene->textures, slots_needed(&scene->texture_slots)) || error_memory(error));
}

gn_texture scene_add_texture(Scene *scene, const gn_texture_desc *desc, Error *error) {
    if (!prepare_texture(scene, desc, error))
        return (gn_texture){0};
    const uint32_t levels = 32 - __builtin_clz(MAX(desc->width, desc->height));
    GpuImage *image =
        gpu_image_create(scene->gpu, (GpuImageDesc){desc->srgb ? GPU_RGBA8_SRGB : GPU_RGBA8, desc->width,
                                                    desc->height, .levels = levels, .role = GPU_TEXTURE});
    gpu_upload_image(scene->gpu, image, desc->rgba);
    if (!gpu_check(scene->gpu, error))
        return (gn_texture){0};
    const uint64_t handle = slots_take(&scene->texture_slots);
    scene->textures.items[slot_of(handle)] =
        (SceneTexture){image, alpha_range(desc->rgba + 3, (size_t)desc->width * desc->height, 4)};
    return (gn_texture){handle};
}

void scene_release_texture(Scene *scene, uint32_t slot) {
    if (slots_release(&scene->texture_slots, slot))
        (void)array_push(&scene->retired_images,
                         scene->textures.items[slot].image); // or it goes with the device
}

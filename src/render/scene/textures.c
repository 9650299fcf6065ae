// Textures: checked, uploaded, and measured for how clear they can be.
#include "assets/image.h"
#include "base/half.h"
#include "render/scene/scene.h"

enum { MAX_TEXTURES = 16000 }; // the passes take the rest of the bindless table

static bool prepare_texture(Scene *scene, const gn_texture_desc *desc, Error *error) {
    const uint32_t limit = MIN(IMAGE_MAX_SIDE, gpu_info(scene->gpu)->max_image_size);
    if (!desc->width || !desc->height || MAX(desc->width, desc->height) > limit)
        return error_input(error, "a texture of %u by %u is outside 1 to %u", desc->width, desc->height,
                           limit);
    if (!desc->rgba)
        return error_input(error, "the texture has no pixels");
    if ((unsigned)desc->format > GN_TEXTURE_RGBA16F)
        return error_input(error, "the texture's format is out of range");
    return slots_prepare(&scene->texture_slots, MAX_TEXTURES, "textures", error) &&
           (array_resize(&scene->textures, slots_needed(&scene->texture_slots)) || error_memory(error));
}

// Halves from zero up have the order of their bits. Fails for any other but minus zero.
static bool measure_halves(const uint8_t *halves, size_t count, AlphaRange *alpha, Error *error) {
    uint32_t low = HALF_INFINITY, high = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t half = half_at(halves, i) == HALF_SIGN ? 0 : half_at(halves, i);
        if (half >= HALF_INFINITY)
            return error_input(error, "the texture's texel %zu is negative or not finite", i / 4);
        if (i % 4 == 3)
            low = MIN(low, half), high = MAX(high, half);
    }
    *alpha = (AlphaRange){float_from_half(low), float_from_half(high)};
    return true;
}

static bool measure_alpha(const gn_texture_desc *desc, AlphaRange *alpha, Error *error) {
    const size_t texels = (size_t)desc->width * desc->height;
    if (desc->format == GN_TEXTURE_RGBA16F)
        return measure_halves(desc->rgba, 4 * texels, alpha, error);
    *alpha = alpha_range(desc->rgba + 3, texels, 4);
    return true;
}

static GpuFormat format_of(const gn_texture_desc *desc) {
    return desc->format == GN_TEXTURE_RGBA16F ? GPU_RGBA16F : desc->srgb ? GPU_RGBA8_SRGB : GPU_RGBA8;
}

gn_texture scene_add_texture(Scene *scene, const gn_texture_desc *desc, Error *error) {
    AlphaRange alpha;
    if (!prepare_texture(scene, desc, error) || !measure_alpha(desc, &alpha, error))
        return (gn_texture){0};
    const uint32_t levels = 32 - __builtin_clz(MAX(desc->width, desc->height));
    GpuImage *image = gpu_image_create(scene->gpu, (GpuImageDesc){format_of(desc), desc->width, desc->height,
                                                                  .levels = levels, .role = GPU_TEXTURE});
    gpu_upload_image(scene->gpu, image, desc->rgba);
    if (!gpu_check(scene->gpu, error))
        return (gn_texture){0};
    const uint64_t handle = slots_take(&scene->texture_slots);
    scene->textures.items[slot_of(handle)] = (SceneTexture){image, alpha};
    return (gn_texture){handle};
}

void scene_release_texture(Scene *scene, uint32_t slot) {
    if (slots_release(&scene->texture_slots, slot))
        (void)array_push(&scene->retired_images,
                         scene->textures.items[slot].image); // or it goes with the device
}

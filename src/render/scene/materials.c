// Textures, and the materials that hold them.
#include <string.h>

#include "assets/image.h"
#include "assets/material.h"
#include "render/scene/scene.h"

enum { MAX_TEXTURES = 16000, MAX_MATERIALS = 1 << 20 }; // the passes take the rest of the bindless table

_Static_assert(MAP_COUNT == GN_MAP_COUNT && MAP_UNDERLAY == GN_MAP_UNDERLAY && MAP_FOAM == GN_MAP_FOAM,
               "shaders number the maps as the header does");
_Static_assert(sizeof(Water) == sizeof(gn_water), "water is copied as it is");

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

static bool is_same_map(const gn_map *a, const gn_map *b) {
    for (size_t i = 0; i < COUNT_OF(a->transform); i++)
        if (a->transform[i] != b->transform[i])
            return false;
    return a->texture.id == b->texture.id && a->uv_set == b->uv_set && a->wrap_u == b->wrap_u &&
           a->wrap_v == b->wrap_v && a->nearest == b->nearest;
}

static uint32_t material_flags(const gn_material_desc *desc) {
    const gn_map *maps = desc->maps;
    bool one_orm = maps[GN_MAP_ROUGHNESS].texture.id;
    for (int slot = GN_MAP_METALLIC; slot <= GN_MAP_OCCLUSION; slot++)
        one_orm &= !maps[slot].texture.id || is_same_map(&maps[slot], &maps[GN_MAP_ROUGHNESS]);
    const bool blends = desc->pipeline == GN_PIPELINE_TRANSPARENT || desc->pipeline == GN_PIPELINE_DECAL;
    return (desc->mapping != GN_MAPPING_UV ? MATERIAL_TRIPLANAR : 0) |
           (desc->mapping == GN_MAPPING_STUD ? MATERIAL_STUDS : 0) | (desc->tinted ? MATERIAL_TINTED : 0) |
           (desc->layered ? MATERIAL_LAYERED : 0) | (desc->neon ? MATERIAL_NEON : 0) |
           (desc->unlit ? MATERIAL_UNLIT : 0) | (blends ? MATERIAL_BLENDS : 0) |
           (one_orm ? MATERIAL_ONE_ORM : 0);
}

static float sane(float value) {
    return CLAMP(value, 0, MAX_RADIANCE);
}

static GpuMaterial make_gpu_material(const Scene *scene, const gn_material_desc *desc) {
    GpuMaterial material = {
        .tint = {sane(desc->tint[0]), sane(desc->tint[1]), sane(desc->tint[2]), sane(desc->tint[3])},
        .emission = {sane(desc->emission[0]), sane(desc->emission[1]), sane(desc->emission[2])},
        .flags = material_flags(desc),
        .roughness = desc->roughness,
        .metallic = desc->metallic,
        .normal_strength = CLAMP(desc->normal_strength, -1e3f, 1e3f),
        .occlusion_strength = CLAMP(desc->occlusion_strength, 0, 1),
        .alpha_cutoff = desc->alpha_cutoff,
        .tile_size = MAX(desc->tile_size, 1e-6f),
        .studs_per_tile = MAX(desc->studs_per_tile, 1e-6f),
    };
    memcpy(&material.water, &desc->water, sizeof material.water);
    for (int slot = 0; slot < GN_MAP_COUNT; slot++) {
        const gn_map *map = &desc->maps[slot];
        if (!map->texture.id)
            continue;
        material.flags |= 1u << slot;
        material.maps[slot] = (GpuMap){
            .u_row = {map->transform[0], map->transform[1], map->transform[2]},
            .v_row = {map->transform[3], map->transform[4], map->transform[5]},
            .image = gpu_texture_index(scene->textures.items[slot_of(map->texture.id)].image),
            .filtering = SAMPLER_MATERIAL(map->wrap_u, map->wrap_v, map->nearest) | map->uv_set << 8};
    }
    return material;
}

static bool prepare_material(Scene *scene, const gn_material_desc *desc, Error *error) {
    if (!material_check(desc, error))
        return false;
    for (int slot = 0; slot < GN_MAP_COUNT; slot++)
        if (desc->maps[slot].texture.id && !slots_has(&scene->texture_slots, desc->maps[slot].texture.id))
            return error_set(error, GN_ERROR_USAGE, "the texture of the material's map %d is stale", slot);
    const size_t rows = slots_needed(&scene->material_slots);
    return slots_prepare(&scene->material_slots, MAX_MATERIALS, "materials", error) &&
           ((array_resize(&scene->materials, rows) && table_reserve(&scene->gpu_materials, rows)) ||
            error_memory(error));
}

static AlphaRange material_alpha(const Scene *scene, const gn_material_desc *desc) {
    const AlphaRange tint = {sane(desc->tint[3]), sane(desc->tint[3])};
    const uint64_t albedo = desc->maps[GN_MAP_ALBEDO].texture.id;
    return albedo && !desc->layered ? alpha_product(tint, scene->textures.items[slot_of(albedo)].alpha)
                                    : tint;
}

gn_material scene_add_material(Scene *scene, const gn_material_desc *desc, Error *error) {
    if (!prepare_material(scene, desc, error))
        return (gn_material){0};
    const uint64_t handle = slots_take(&scene->material_slots);
    *(GpuMaterial *)table_edit(&scene->gpu_materials, slot_of(handle)) = make_gpu_material(scene, desc);
    SceneMaterial *material = &scene->materials.items[slot_of(handle)];
    *material = (SceneMaterial){.flags = (desc->two_sided ? APPEARANCE_TWO_SIDED : 0) |
                                         (desc->unlit ? INSTANCE_UNLIT : 0),
                                .pipeline = desc->pipeline,
                                .alpha = material_alpha(scene, desc),
                                .alpha_cutoff = desc->alpha_cutoff};
    for (int slot = 0; slot < GN_MAP_COUNT; slot++) {
        const uint64_t texture = desc->maps[slot].texture.id;
        material->textures[slot] = texture ? slot_of(texture) : NONE;
        if (texture) {
            slots_hold(&scene->texture_slots, slot_of(texture));
            material->flags |= INSTANCE_TEXTURED;
        }
    }
    return (gn_material){handle};
}

void scene_release_material(Scene *scene, uint32_t slot) {
    if (!slots_release(&scene->material_slots, slot))
        return;
    const uint32_t *textures = scene->materials.items[slot].textures;
    for (int map = 0; map < GN_MAP_COUNT; map++)
        if (textures[map] != NONE)
            scene_release_texture(scene, textures[map]);
}

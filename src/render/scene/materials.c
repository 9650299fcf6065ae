// Materials, packed for the GPU as the material table says.
#include <string.h>

#include "assets/material.h"
#include "render/scene/scene.h"

enum { MAX_MATERIALS = 1 << 20 };

// For each row of the table.
static const struct {
    uint32_t offset; // in a GpuMaterial
    uint32_t flag, lobe;
} places[] = GPU_MATERIAL_PLACES;

static bool is_same_map(const gn_map *a, const gn_map *b) {
    for (size_t i = 0; i < COUNT_OF(a->transform); i++)
        if (a->transform[i] != b->transform[i])
            return false;
    return a->texture.id == b->texture.id && a->uv_set == b->uv_set && a->wrap_u == b->wrap_u &&
           a->wrap_v == b->wrap_v && a->nearest == b->nearest;
}

// The flags that are no one member.
static uint32_t derived_flags(const Material *desc) {
    const gn_map *maps = desc->maps;
    bool one_orm = maps[GN_MAP_ROUGHNESS].texture.id;
    for (int slot = GN_MAP_METALLIC; slot <= GN_MAP_OCCLUSION; slot++)
        one_orm &= !maps[slot].texture.id || is_same_map(&maps[slot], &maps[GN_MAP_ROUGHNESS]);
    const bool blends = desc->pipeline == GN_PIPELINE_TRANSPARENT || desc->pipeline == GN_PIPELINE_DECAL;
    return (desc->mapping != GN_MAPPING_UV ? MATERIAL_TRIPLANAR : 0) |
           (desc->mapping == GN_MAPPING_STUD ? MATERIAL_STUDS : 0) | (blends ? MATERIAL_BLENDS : 0) |
           (one_orm ? MATERIAL_ONE_ORM : 0);
}

static void pack_floats(const MaterialField *field, const float *values, float *packed) {
    const MaterialRange range = field->wider.high ? field->wider : field->range;
    for (size_t i = 0; i < material_field_floats(field); i++)
        packed[i] = CLAMP(values[i], range.low, range.high);
}

// All but where its maps are.
static GpuMaterial pack_material(const Material *desc) {
    GpuMaterial packed = {.header.flags = derived_flags(desc)};
    each_material_member (field) {
        const size_t row = field - material_table;
        const void *member = material_member(desc, field);
        void *place = (char *)&packed + places[row].offset;
        const bool is_set = field->type == MATERIAL_MAP ? ((const gn_map *)member)->texture.id != 0
                                                        : !material_member_is_default(desc, field);
        if (is_set)
            packed.header.flags |= places[row].flag | places[row].lobe;
        if (field->type == MATERIAL_MAP)
            packed.header.maps |= (uint32_t)is_set << material_field_slot(field);
        else if (field->type == MATERIAL_CHOICE)
            memcpy(place, member, field->size);
        else
            pack_floats(field, member, place);
    }
    return packed;
}

static Range map_rows(MaterialHeader header) {
    return (Range){header.first_map, __builtin_popcount(header.maps)};
}

static bool take_map_rows(Scene *scene, MaterialHeader *header, Error *error) {
    Range rows = map_rows(*header);
    if (!rows.size)
        return true;
    if (!ranges_take(&scene->map_ranges, rows.size, 1, UINT32_MAX, &rows.start))
        return error_memory(error);
    header->first_map = rows.start;
    const size_t count = MAX(rows.start + rows.size, scene->map_textures.count);
    if (array_resize(&scene->map_textures, count) && table_reserve(&scene->gpu_maps, count))
        return true;
    ranges_give_back(&scene->map_ranges, rows);
    return error_memory(error);
}

// The row holds its texture.
static void place_map(Scene *scene, const gn_map *map, uint32_t row) {
    const uint32_t texture = scene->map_textures.items[row] = slot_of(map->texture.id);
    slots_hold(&scene->texture_slots, texture);
    *(GpuMap *)table_edit(&scene->gpu_maps, row) =
        (GpuMap){.u_row = {map->transform[0], map->transform[1], map->transform[2]},
                 .v_row = {map->transform[3], map->transform[4], map->transform[5]},
                 .image = gpu_texture_index(scene->textures.items[texture].image),
                 .filtering = SAMPLER_MATERIAL(map->wrap_u, map->wrap_v, map->nearest) | map->uv_set << 8};
}

static bool prepare_material(Scene *scene, const Material *desc, Error *error) {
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

static AlphaRange material_alpha(const Scene *scene, const Material *desc, float opacity) {
    const AlphaRange tint = {opacity, opacity};
    const uint64_t albedo = desc->maps[GN_MAP_ALBEDO].texture.id;
    return albedo && !desc->layered ? alpha_product(tint, scene->textures.items[slot_of(albedo)].alpha)
                                    : tint;
}

gn_material scene_add_material(Scene *scene, const Material *desc, Error *error) {
    if (!prepare_material(scene, desc, error))
        return (gn_material){0};
    GpuMaterial packed = pack_material(desc);
    if (!take_map_rows(scene, &packed.header, error))
        return (gn_material){0};
    for (uint32_t slot = 0, row = packed.header.first_map; slot < GN_MAP_COUNT; slot++)
        if (desc->maps[slot].texture.id)
            place_map(scene, &desc->maps[slot], row++);

    const uint64_t handle = slots_take(&scene->material_slots);
    *(GpuMaterial *)table_edit(&scene->gpu_materials, slot_of(handle)) = packed;
    scene->materials.items[slot_of(handle)] = (SceneMaterial){
        .flags = (desc->two_sided ? APPEARANCE_TWO_SIDED : 0) | (desc->unlit ? INSTANCE_UNLIT : 0) |
                 (packed.header.maps ? INSTANCE_TEXTURED : 0),
        .lobes = packed.header.flags >> FIRST_LOBE_BIT,
        .pipeline = desc->pipeline,
        .alpha = material_alpha(scene, desc, packed.tint.w),
        .alpha_cutoff = desc->alpha_cutoff};
    return (gn_material){handle};
}

void scene_release_material(Scene *scene, uint32_t slot) {
    if (!slots_release(&scene->material_slots, slot))
        return;
    const Range rows = map_rows(((const GpuMaterial *)table_row(&scene->gpu_materials, slot))->header);
    for (uint32_t i = 0; i < rows.size; i++)
        scene_release_texture(scene, scene->map_textures.items[rows.start + i]);
    ranges_give_back(&scene->map_ranges, rows);
}

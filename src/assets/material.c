#include "assets/material.h"

#include "assets/finite.h"

#define NUMBERS(field) \
    { #field, offsetof(Material, field), sizeof((Material){0}.field) / sizeof(float) }

static const struct {
    const char *name;
    size_t offset, count;
} number_fields[] = {
    NUMBERS(tint),
    NUMBERS(roughness),
    NUMBERS(metallic),
    NUMBERS(normal_strength),
    NUMBERS(occlusion_strength),
    NUMBERS(emission),
    NUMBERS(alpha_cutoff),
    NUMBERS(tile_size),
    NUMBERS(studs_per_tile),
    NUMBERS(water),
};

bool material_check(const Material *material, Error *error) {
    if ((unsigned)material->pipeline > GN_PIPELINE_DECAL || (unsigned)material->mapping > GN_MAPPING_STUD)
        return error_input(error, "the material's pipeline or mapping is out of range");
    for (size_t i = 0; i < COUNT_OF(number_fields); i++)
        if (!all_finite((const float *)((const char *)material + number_fields[i].offset),
                        number_fields[i].count))
            return error_input(error, "the material's %s is not finite", number_fields[i].name);
    for (int slot = 0; slot < GN_MAP_COUNT; slot++) {
        const gn_map *map = &material->maps[slot];
        if (!all_finite(map->transform, COUNT_OF(map->transform)))
            return error_input(error, "the transform of the material's map %d is not finite", slot);
        if (map->uv_set > 1 || (unsigned)map->wrap_u > GN_WRAP_MIRROR ||
            (unsigned)map->wrap_v > GN_WRAP_MIRROR)
            return error_input(error, "the UV set or wrapping of the material's map %d is out of range",
                               slot);
    }
    return true;
}

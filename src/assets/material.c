#include "assets/material.h"

#include <string.h>

#include "assets/finite.h"

// The `size` bytes that the row's member starts as.
static const void *default_of(const MaterialField *field) {
    static const gn_map no_map = {.transform = {1, 0, 0, 0, 1, 0}};
    return field->type == MATERIAL_MAP ? (const void *)&no_map : field->initial;
}

gn_material_desc gn_default_material(void) {
    Material material = {0};
    each_material_member (field)
        memcpy(material_member(&material, field), default_of(field), field->size);
    return material;
}

bool material_member_is_default(const Material *material, const MaterialField *field) {
    return memcmp(material_member(material, field), default_of(field), field->size) == 0;
}

// Read as a byte, since an archive may have put anything there.
static bool is_bool(const void *flag) {
    return *(const uint8_t *)flag <= 1;
}

static bool is_choice(const char *const *choices, uint32_t value) {
    uint32_t count = 0;
    while (choices[count])
        count++;
    return value < count;
}

static const char *fault_of_map(const gn_map *map) {
    if (!all_finite(map->transform, COUNT_OF(map->transform)))
        return "has a transform that is not finite";
    const bool in_range = map->uv_set <= 1 && (unsigned)map->wrap_u <= GN_WRAP_MIRROR &&
                          (unsigned)map->wrap_v <= GN_WRAP_MIRROR && is_bool(&map->nearest);
    return in_range ? NULL : "has a UV set, wrapping or filter that is out of range";
}

// Null if there is none.
static const char *fault_of(const MaterialField *field, const void *value) {
    if (field->type == MATERIAL_MAP)
        return fault_of_map(value);
    if (field->type == MATERIAL_FLAG)
        return is_bool(value) ? NULL : "is neither 0 nor 1";
    if (field->type == MATERIAL_CHOICE)
        return is_choice(field->choices, *(const uint32_t *)value) ? NULL : "is out of range";
    return all_finite(value, material_field_floats(field)) ? NULL : "is not finite";
}

bool material_check(const Material *material, Error *error) {
    each_material_member (field) {
        const char *fault = fault_of(field, material_member(material, field));
        if (fault)
            return error_input(error, "the material's %s %s", field->member, fault);
    }
    return true;
}

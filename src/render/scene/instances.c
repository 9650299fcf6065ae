// Instances: where they stand, how they look, and the tallies that follow from that.
#include <string.h>

#include "assets/finite.h"
#include "base/half.h"
#include "render/scene/pose.h"

#define MAX_COORDINATE 1e12 // its cube must fit a float

static bool is_mesh(const Instance *instance) {
    return (instance->flags & SHAPE_MASK) == SHAPE_MESH;
}

static uint32_t section_count(const Scene *scene, const Instance *instance) {
    return scene->meshes.items[pose_source(scene, instance->geometry)].section_count;
}

static uint32_t meshlet_count(const Scene *scene, uint32_t geometry) {
    return ((const Geometry *)table_row(&scene->geometries, geometry))->lods[0].meshlet_count;
}

Ball scene_instance_ball(const Scene *scene, const Instance *instance) {
    const vec3 *axes = instance->axes.columns;
    const Affine map = {{from_vec3(axes[0]), from_vec3(axes[1]), from_vec3(axes[2])},
                        vec3_add(from_vec3(instance->high), from_vec3(instance->low))};
    const MeshBox box = is_mesh(instance)
                            ? ((const Geometry *)table_row(&scene->geometries, instance->geometry))->bounds
                            : UNIT_BOX;
    return (Ball){affine_point(&map, box_centre(box)), vec3_length(affine_extent(&map, box_half(box)))};
}

// ---- Tallies ----

static const SceneMaterial *material_of(const Scene *scene, const Appearance *appearance) {
    return &scene->materials.items[appearance->material >> APPEARANCE_MATERIAL_SHIFT];
}

static uint32_t drawn_lobes(const Scene *scene, const Instance *instance) {
    if (!(instance->flags & (LAYER_MASK | INSTANCE_DECAL)))
        return 0;
    if (instance->first_section == NONE)
        return material_of(scene, &instance->appearance)->lobes;
    uint32_t lobes = 0;
    for (uint32_t i = 0; i < section_count(scene, instance); i++)
        lobes |= material_of(scene, table_row(&scene->sections, instance->first_section + i))->lobes;
    return lobes;
}

// Call it with -1 before an instance changes, and with 1 after.
static void tally(Scene *scene, const Instance *instance, int step) {
    static const uint32_t flags[CENSUS_COUNT] = {
        LAYER_GLASS,           LAYER_WATER,    APPEARANCE_ALPHA_TESTED,
        INSTANCE_PARTLY_SOLID, INSTANCE_UNLIT, INSTANCE_TEXTURED};
    for (int i = 0; i < CENSUS_COUNT; i++)
        scene->census[i] += instance->flags & flags[i] ? step : 0;
    for (uint32_t lobes = drawn_lobes(scene, instance); lobes; lobes &= lobes - 1)
        scene->lobe_census[__builtin_ctz(lobes)] += step;
    if (instance->flags & INSTANCE_CASTS && !scene->disturbed_everywhere)
        scene->disturbed_everywhere = scene->disturbances.count == MAX_DISTURBANCES ||
                                      !array_push(&scene->disturbances, scene_instance_ball(scene, instance));
}

static void list_decal(Scene *scene, uint32_t slot, bool was_decal, bool is_decal) {
    if (is_decal && !was_decal)
        scene->decals.items[scene->decals.count++] = slot;
    if (is_decal || !was_decal)
        return;
    uint32_t *entry = scene->decals.items;
    while (*entry != slot)
        entry++;
    memmove(entry, entry + 1, (scene->decals.items + --scene->decals.count - entry) * sizeof *entry);
}

// ---- Appearances ----

// It holds its material. classify() sets its flags.
static Appearance make_appearance(Scene *scene, gn_material material, const float color[3], float opacity,
                                  uint32_t id) {
    const uint32_t slot = slot_of(material.id);
    slots_hold(&scene->material_slots, slot);
    return (Appearance){half_from_float(color[0]) | half_from_float(color[1]) << 16,
                        half_from_float(color[2]) | half_from_float(MIN(opacity, 1)) << 16,
                        slot << APPEARANCE_MATERIAL_SHIFT, id};
}

static void release_appearance(Scene *scene, Appearance appearance) {
    scene_release_material(scene, appearance.material >> APPEARANCE_MATERIAL_SHIFT);
}

static void release_sections(Scene *scene, Instance *instance) {
    if (instance->first_section == NONE)
        return;
    const Range range = {instance->first_section, section_count(scene, instance)};
    for (uint32_t i = 0; i < range.size; i++)
        release_appearance(scene, *(const Appearance *)table_row(&scene->sections, range.start + i));
    ranges_give_back(&scene->section_ranges, range);
    instance->first_section = NONE;
}

// Sets the appearance's flags, and returns what it adds to its instance's.
static uint32_t classify_appearance(const Scene *scene, Appearance *appearance, AlphaRange vertex_alpha,
                                    float opacity) {
    const SceneMaterial *material = material_of(scene, appearance);
    const AlphaRange alpha = alpha_product(material->alpha, vertex_alpha);
    const uint32_t flags = opacity > 0 ? material->flags | opacity_flags(material->pipeline, alpha,
                                                                         material->alpha_cutoff, opacity)
                                       : 0;
    appearance->material = (appearance->material & ~APPEARANCE_FLAGS) | (flags & APPEARANCE_FLAGS);
    return flags;
}

// Sets the flags that follow from the instance's materials and opacity.
static void classify(Scene *scene, Instance *instance) {
    const AlphaRange vertex_alpha = is_mesh(instance)
                                        ? scene->meshes.items[pose_source(scene, instance->geometry)].alpha
                                        : (AlphaRange){1, 1};
    const float opacity = float_from_half(instance->appearance.blue_opacity >> 16);
    instance->flags &= SHAPE_MASK | INSTANCE_CASTS;
    if (instance->first_section == NONE) {
        instance->flags |= classify_appearance(scene, &instance->appearance, vertex_alpha, opacity);
        return;
    }
    for (uint32_t i = 0; i < section_count(scene, instance); i++) {
        const uint32_t row = instance->first_section + i;
        Appearance section = *(const Appearance *)table_row(&scene->sections, row);
        const uint32_t before = section.material;
        instance->flags |= classify_appearance(scene, &section, vertex_alpha, opacity) & ~INSTANCE_DECAL;
        if (section.material != before)
            *(Appearance *)table_edit(&scene->sections, row) = section;
    }
}

// ---- Geometry ----

static void own_slots(Scene *scene, Range slots, uint32_t owner) {
    for (uint32_t i = 0; i < slots.size; i++)
        *(uint32_t *)table_edit(&scene->meshlet_owners, slots.start + i) = owner;
}

static bool take_rows(Ranges *ranges, Table *table, uint32_t count, uint32_t *first, Error *error) {
    uint64_t start;
    if (!ranges_take(ranges, count, 1, MESHLET_ITEM, &start))
        return error_input(error, "a scene's instances may have at most %u triangles in all",
                           MESHLET_ITEM * MESHLET_TRIANGLES);
    *first = start;
    if (table_reserve(table, start + count))
        return true;
    ranges_give_back(ranges, (Range){start, count});
    return error_memory(error);
}

static void release_geometry(Scene *scene, Instance *instance) {
    if (!is_mesh(instance))
        return;
    release_sections(scene, instance);
    const Range slots = {instance->first_slot, meshlet_count(scene, instance->geometry)};
    own_slots(scene, slots, NONE);
    ranges_give_back(&scene->meshlet_ranges, slots);
    scene_release_mesh(scene, instance->geometry);
}

// A flat instance is given a hair's thickness. False for one that is a line or a point.
static bool shape(Instance *instance, const gn_instance_desc *desc) {
    if (instance->flags & LAYER_MASK &&
        memcmp((const char *)&instance->axes, (const char *)desc->axes, sizeof desc->axes) == 0)
        return true;
    Affine map = {
        {vec3_from_floats(desc->axes[0]), vec3_from_floats(desc->axes[1]), vec3_from_floats(desc->axes[2])}};
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 across = vec3_cross(map.axes[(axis + 1) % 3], map.axes[(axis + 2) % 3]);
        const double area = vec3_dot(across, across), volume = vec3_dot(across, map.axes[axis]);
        if (area > 0 && volume * volume < 1e-16 * area * sqrt(area))
            map.axes[axis] = vec3_add(map.axes[axis], vec3_scale(across, 1e-6 / sqrt(sqrt(area))));
    }
    Affine inverse = {0};
    const bool has_volume = fabs(affine_determinant(&map)) > 1e-36 && affine_invert(&map, &inverse);
    instance->axes = to_mat3(map.axes);
    instance->inverse = to_mat3(inverse.axes);
    return has_volume;
}

// ---- The calls ----

static bool check_material(const Scene *scene, gn_material material, Error *error) {
    return !material.id || slots_has(&scene->material_slots, material.id) ||
           error_set(error, GN_ERROR_USAGE, "the material's handle is stale");
}

static bool check_instance(const Scene *scene, gn_instance instance, Error *error) {
    return slots_has(&scene->instance_slots, instance.id) ||
           error_set(error, GN_ERROR_USAGE, "the instance's handle is stale");
}

static bool check_desc(const Scene *scene, const gn_instance_desc *desc, Error *error) {
    bool fits = true;
    for (int i = 0; i < 3; i++) {
        fits &= fabs(desc->position[i]) <= MAX_COORDINATE;
        for (int j = 0; j < 3; j++)
            fits &= fabsf(desc->axes[i][j]) <= MAX_COORDINATE;
    }
    if (!fits)
        return error_input(error, "the instance's position or size is not finite, or is past %g",
                           MAX_COORDINATE);
    if (!all_finite(desc->color, 3) || !isfinite(desc->opacity))
        return error_input(error, "the instance's colour or opacity is not finite");
    if ((unsigned)desc->shape > GN_SHAPE_CORNER_WEDGE)
        return error_input(error, "the instance's shape is out of range");
    if (desc->mesh.id && !slots_has(&scene->mesh_slots, desc->mesh.id))
        return error_set(error, GN_ERROR_USAGE, "the mesh's handle is stale");
    return check_material(scene, desc->material, error);
}

static bool prepare_decal(Scene *scene, const Instance *instance, const gn_instance_desc *desc,
                          Error *error) {
    if (instance->flags & INSTANCE_DECAL ||
        scene->materials.items[slot_of(desc->material.id)].pipeline != GN_PIPELINE_DECAL)
        return true;
    if (scene->decals.count == MAX_DECALS)
        return error_input(error, "a scene may have at most %d decals", MAX_DECALS);
    return array_reserve(&scene->decals, scene->decals.count + 1) || error_memory(error);
}

bool scene_update_instance(Scene *scene, gn_instance handle, const gn_instance_desc *desc, Error *error) {
    if (!check_instance(scene, handle, error) || !check_desc(scene, desc, error))
        return false;
    const uint32_t slot = slot_of(handle.id), mesh = desc->mesh.id ? slot_of(desc->mesh.id) : NONE;
    Instance *instance = table_edit(&scene->instances, slot);
    const bool new_mesh = mesh != (is_mesh(instance) ? pose_source(scene, instance->geometry) : NONE);
    const uint32_t slots = new_mesh && mesh != NONE ? meshlet_count(scene, mesh) : 0;
    uint32_t first_slot = 0;
    if (!prepare_decal(scene, instance, desc, error) ||
        (slots && !take_rows(&scene->meshlet_ranges, &scene->meshlet_owners, slots, &first_slot, error)))
        return false;

    const Instance before = *instance;
    tally(scene, instance, -1);
    if (new_mesh) {
        if (mesh != NONE)
            slots_hold(&scene->mesh_slots, mesh);
        release_geometry(scene, instance);
        instance->geometry = mesh, instance->first_slot = first_slot;
        own_slots(scene, (Range){first_slot, slots}, slot);
    }
    const Vec3 position = vec3_from_doubles(desc->position);
    instance->high = to_vec3(position);
    instance->low = to_vec3_remainder(position);
    const float opacity = shape(instance, desc) ? desc->opacity : 0;
    instance->appearance = make_appearance(scene, desc->material, desc->color, opacity, desc->id);
    release_appearance(scene, before.appearance);
    instance->flags = (mesh != NONE ? SHAPE_MESH : desc->shape) | (desc->casts_shadow ? INSTANCE_CASTS : 0);
    classify(scene, instance);
    tally(scene, instance, 1);
    list_decal(scene, slot, before.flags & INSTANCE_DECAL, instance->flags & INSTANCE_DECAL);
    return true;
}

gn_instance scene_add_instance(Scene *scene, const gn_instance_desc *desc, Error *error) {
    if (!slots_prepare(&scene->instance_slots, MESHLET_ITEM, "instances", error) ||
        !(table_reserve(&scene->instances, slots_needed(&scene->instance_slots)) || error_memory(error)))
        return (gn_instance){0};
    const gn_instance handle = {slots_take(&scene->instance_slots)};
    *(Instance *)table_edit(&scene->instances, slot_of(handle.id)) = (Instance){.first_section = NONE};
    slots_hold(&scene->material_slots, 0);
    if (scene_update_instance(scene, handle, desc, error))
        return handle;
    scene_remove_instance(scene, handle);
    return (gn_instance){0};
}

void scene_remove_instance(Scene *scene, gn_instance handle) {
    if (!slots_revoke(&scene->instance_slots, handle.id))
        return;
    Instance *instance = table_edit(&scene->instances, slot_of(handle.id));
    tally(scene, instance, -1);
    list_decal(scene, slot_of(handle.id), instance->flags & INSTANCE_DECAL, false);
    release_geometry(scene, instance);
    release_appearance(scene, instance->appearance);
    instance->flags = 0;
    slots_release(&scene->instance_slots, slot_of(handle.id));
}

static void set_sections(Scene *scene, Instance *instance, const gn_section *sections, uint32_t first) {
    for (uint32_t i = 0; i < section_count(scene, instance); i++)
        *(Appearance *)table_edit(&scene->sections, first + i) =
            make_appearance(scene, sections[i].material, sections[i].color, 1, sections[i].id);
    release_sections(scene, instance);
    instance->first_section = first;
    classify(scene, instance);
}

bool scene_pose_instance(Scene *scene, gn_instance handle, const gn_pose *pose, Error *error) {
    if (!check_instance(scene, handle, error))
        return false;
    Instance *instance = table_edit(&scene->instances, slot_of(handle.id));
    if (!is_mesh(instance))
        return true;
    if (!pose_check(&scene->meshes.items[pose_source(scene, instance->geometry)], pose, error))
        return false;
    const uint32_t sections = pose->sections ? section_count(scene, instance) : 0;
    for (uint32_t i = 0; i < sections; i++)
        if (!check_material(scene, pose->sections[i].material, error) ||
            !(all_finite(pose->sections[i].color, 3) ||
              error_input(error, "a section's colour is not finite")))
            return false;
    uint32_t first = 0;
    if (sections && !take_rows(&scene->section_ranges, &scene->sections, sections, &first, error))
        return false;

    const bool was_decal = instance->flags & INSTANCE_DECAL;
    tally(scene, instance, -1);
    const bool ok = pose_set(scene, &instance->geometry, pose, error);
    if (ok && sections)
        set_sections(scene, instance, pose->sections, first);
    else
        ranges_give_back(&scene->section_ranges, (Range){first, sections});
    tally(scene, instance, 1);
    list_decal(scene, slot_of(handle.id), was_decal, instance->flags & INSTANCE_DECAL);
    return ok;
}

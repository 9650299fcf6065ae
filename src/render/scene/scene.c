#include "render/scene/pose.h"

#include "shaders.h"

bool scene_init(Scene *scene, Gpu *gpu, Error *error) {
    *scene = (Scene){.gpu = gpu,
                     .disturbed_everywhere = true,
                     .gpu_materials = {sizeof(GpuMaterial)},
                     .gpu_maps = {sizeof(GpuMap)},
                     .geometries = {sizeof(Geometry)},
                     .instances = {sizeof(Instance)},
                     .sections = {sizeof(Appearance)},
                     .meshlet_owners = {sizeof(uint32_t)}};
    const gn_material_desc plain = gn_default_material();
    const gn_material first = scene_add_material(scene, &plain, error);
    return slots_revoke(&scene->material_slots, first.id); // so no caller can ever destroy it
}

static void release_retired(Scene *scene) {
    while (scene->retired_buffers.count)
        gpu_buffer_release(scene->gpu, array_pop(&scene->retired_buffers));
    while (scene->retired_images.count)
        gpu_image_release(scene->gpu, array_pop(&scene->retired_images));
}

// Meshes and textures that are still alive go with the device.
void scene_free(Scene *scene) {
    array_each (mesh, &scene->meshes) {
        free(mesh->reach);
        free(mesh->pose.values);
    }
    Table *tables[] = {&scene->gpu_materials, &scene->gpu_maps, &scene->geometries,
                       &scene->instances,     &scene->sections, &scene->meshlet_owners};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i], scene->gpu);
    array_free(&scene->texture_slots.all), array_free(&scene->textures);
    array_free(&scene->material_slots.all), array_free(&scene->materials), array_free(&scene->map_textures);
    array_free(&scene->mesh_slots.all), array_free(&scene->meshes);
    array_free(&scene->instance_slots.all), array_free(&scene->decals);
    array_free(&scene->due_poses), array_free(&scene->disturbances);
    array_free(&scene->retired_buffers), array_free(&scene->retired_images);
    ranges_free(&scene->map_ranges), ranges_free(&scene->section_ranges), ranges_free(&scene->meshlet_ranges);
}

// Some traits bring others along, which keeps the pipelines few.
static uint32_t traits_of(const Scene *scene, const Frame *frame) {
    const uint32_t *census = scene->census;
    const bool has_triangles = scene->meshlet_ranges.end || !frame_has(frame, GN_FEATURE_RAZOR_PARTS);
    return (has_triangles ? TRAIT_TRIANGLES | TRAIT_TEXTURES : 0) |
           (census[CENSUS_TEXTURED] ? TRAIT_TEXTURES : 0) |
           (census[CENSUS_ALPHA_TESTED] ? TRAIT_ALPHA_TESTS : 0) |
           (census[CENSUS_PARTLY_SOLID] ? TRAIT_PARTLY_SOLID : 0) | (scene->decals.count ? TRAIT_DECALS : 0) |
           (census[CENSUS_UNLIT] ? TRAIT_UNLIT : 0);
}

static uint32_t lobes_of(const Scene *scene) {
    uint32_t lobes = 0;
    for (int i = 0; i < LOBE_COUNT; i++)
        lobes |= scene->lobe_census[i] ? 1u << (FIRST_LOBE_BIT + i) : 0;
    return lobes;
}

bool scene_upload(Scene *scene, Frame *frame, Error *error) {
    Gpu *gpu = scene->gpu;
    gpu_pass(gpu, "scene");
    release_retired(scene);
    frame->traits |= traits_of(scene, frame);
    frame->lobes = lobes_of(scene);
    frame->constants.scene = (SceneInputs){
        .instances = table_upload(&scene->instances, gpu),
        .geometries = table_upload(&scene->geometries, gpu),
        .materials = table_upload(&scene->gpu_materials, gpu),
        .maps = table_upload(&scene->gpu_maps, gpu),
        .sections = table_upload(&scene->sections, gpu),
        .meshlet_owners = table_upload(&scene->meshlet_owners, gpu),
        .instance_count = scene->instance_slots.all.count,
        .meshlet_slot_count = scene->meshlet_ranges.end,
    };
    gpu_set_frame(gpu, GPU_PARAMS(frame->constants));
    gpu_barrier(gpu);
    if (scene->meshlet_ranges.end) {
        gpu_dispatch(gpu, FRAME_KERNEL(frame, scene_lod_comp, frame_has(frame, GN_FEATURE_LOD)),
                     (GpuParams){0}, gpu_groups(scene->instance_slots.all.count, 64));
        gpu_barrier(gpu);
    }
    return poses_apply(scene, error);
}

void scene_settle(Scene *scene, bool watched) {
    scene->disturbances.count = 0;
    scene->disturbed_everywhere = !watched;
}

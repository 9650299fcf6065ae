// The public calls, but for those of frame.c.
#include "render/renderer.h"

#include <string.h>

#include "assets/image.h"
#include "base/file.h"
#include "render/state.h"

uint32_t gn_list_devices(gn_device_info *devices, uint32_t capacity, gn_error *error) {
    return gpu_list_devices(devices, capacity, error);
}

gn_renderer *gn_renderer_create(const gn_renderer_desc *desc, gn_error *error) {
    gn_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        (void)error_memory(error);
        return NULL;
    }
    renderer->log = (Log){desc->warn, desc->warn_context};
    if ((renderer->gpu = gpu_create(desc, error)) && scene_init(&renderer->scene, renderer->gpu, error) &&
        (desc->window.system == GN_WINDOW_NONE ||
         (renderer->swapchain = swapchain_create(renderer->gpu, &desc->window, error))))
        return renderer;
    gn_renderer_destroy(renderer);
    return NULL;
}

void gn_renderer_destroy(gn_renderer *renderer) {
    if (!renderer)
        return;
    swapchain_destroy(renderer->swapchain);
    scene_free(&renderer->scene);
    lights_free(&renderer->lights);
    gpu_destroy(renderer->gpu);
    free(renderer);
}

gn_texture gn_texture_create(gn_renderer *renderer, const gn_texture_desc *desc, gn_error *error) {
    return scene_add_texture(&renderer->scene, desc, error);
}

void gn_texture_destroy(gn_renderer *renderer, gn_texture texture) {
    if (slots_revoke(&renderer->scene.texture_slots, texture.id))
        scene_release_texture(&renderer->scene, slot_of(texture.id));
}

gn_mesh renderer_add_mesh(gn_renderer *renderer, const Mesh *mesh, Error *error) {
    return scene_add_mesh(&renderer->scene, mesh, error);
}

gn_mesh gn_mesh_create(gn_renderer *renderer, const gn_mesh_desc *desc, gn_error *error) {
    Mesh *mesh = mesh_create(desc, error);
    const gn_mesh handle = mesh ? renderer_add_mesh(renderer, mesh, error) : (gn_mesh){0};
    mesh_destroy(mesh);
    return handle;
}

void gn_mesh_destroy(gn_renderer *renderer, gn_mesh mesh) {
    if (slots_revoke(&renderer->scene.mesh_slots, mesh.id))
        scene_release_mesh(&renderer->scene, slot_of(mesh.id));
}

gn_material gn_material_create(gn_renderer *renderer, const gn_material_desc *desc, gn_error *error) {
    return scene_add_material(&renderer->scene, desc, error);
}

void gn_material_destroy(gn_renderer *renderer, gn_material material) {
    if (slots_revoke(&renderer->scene.material_slots, material.id))
        scene_release_material(&renderer->scene, slot_of(material.id));
}

gn_instance gn_instance_create(gn_renderer *renderer, const gn_instance_desc *desc, gn_error *error) {
    return scene_add_instance(&renderer->scene, desc, error);
}

bool gn_instance_update(gn_renderer *renderer, gn_instance instance, const gn_instance_desc *desc,
                        gn_error *error) {
    return scene_update_instance(&renderer->scene, instance, desc, error);
}

bool gn_instance_pose(gn_renderer *renderer, gn_instance instance, const gn_pose *pose, gn_error *error) {
    return scene_pose_instance(&renderer->scene, instance, pose, error);
}

void gn_instance_destroy(gn_renderer *renderer, gn_instance instance) {
    scene_remove_instance(&renderer->scene, instance);
}

bool gn_set_lights(gn_renderer *renderer, const gn_light *lights, uint32_t count, gn_error *error) {
    return lights_set(&renderer->lights, lights, count, &renderer->log, error);
}

bool gn_save_png(gn_renderer *renderer, const char *path, gn_error *error) {
    const Frame *frame = &renderer->drawn.frame;
    Bytes pixels = {0}, file = {0};
    const bool ok = (array_resize(&pixels, 4 * frame_pixels(frame)) || error_memory(error)) &&
                    gn_read(renderer, GN_OUTPUT_COLOR, pixels.items, pixels.count, error) &&
                    (frame->settings->transparent ? image_encode_png_rgba : image_encode_png)(
                        pixels.items, frame->width, frame->height, &file, error) &&
                    file_write(path, file.items, file.count, error);
    array_free(&pixels), array_free(&file);
    return ok;
}

bool gn_window_is_hidden(gn_renderer *renderer) {
    return renderer->swapchain && swapchain_is_hidden(renderer->swapchain);
}

bool gn_wait(gn_renderer *renderer, gn_error *error) {
    return gpu_wait(renderer->gpu, error);
}

gn_stats gn_get_stats(gn_renderer *renderer) {
    const GpuReport *report = gpu_report(renderer->gpu);
    gn_stats stats = {
        .device = gpu_info(renderer->gpu)->name,
        .shading = renderer->drawn.shading.path,
        .visibility = renderer->drawn.visibility_path,
        .gpu_ms = report->total_ms,
        .cpu_ms = renderer->drawn.cpu_ms,
        .pass_count = report->pass_count,
        .gpu_bytes = gpu_info(renderer->gpu)->bytes_allocated,
        .instances = renderer->scene.instance_slots.used,
        .point_lights = renderer->lights.counts[0],
        .spot_lights = renderer->lights.counts[1],
    };
    for (uint32_t i = 0; i < report->pass_count; i++)
        stats.passes[i].name = report->passes[i].name, stats.passes[i].ms = report->passes[i].ms;
    memcpy(&stats.exposure_ev, report->note, sizeof stats.exposure_ev);
    return stats;
}

void renderer_limit_buffers(gn_renderer *renderer, uint32_t entries) {
    renderer->buffer_limit = entries;
}

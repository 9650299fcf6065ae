#include "render/frame.h"

enum { TIME_WRAP_SECONDS = 3600 }; // keeps a float's steps well under a frame's length

static View make_view(const gn_camera *camera, uint32_t width, uint32_t height) {
    const Quat rotation = {camera->rotation[0], camera->rotation[1], camera->rotation[2],
                           camera->rotation[3]};
    const Affine pose = affine_from_parts((Vec3){0}, quat_normalize(rotation), (Vec3){1, 1, 1});
    const double focal =
        height / (camera->ortho_height ? camera->ortho_height : 2 * tan(0.5 * camera->fov_y));
    return (View){.world_from_view = to_mat3(pose.axes),
                  .size = {width, height},
                  .principal = {(0.5 + camera->shift[0]) * width, (0.5 - camera->shift[1]) * height},
                  .focal = {camera->pixel_aspect ? focal / camera->pixel_aspect : focal, focal},
                  .near_z = camera->near_z,
                  .far_z = camera->far_z};
}

Frame frame_begin(Gpu *gpu, const gn_frame *settings) {
    const Vec3 position = vec3_from_doubles(settings->camera.position);
    const bool on_cpu = gpu_info(gpu)->is_cpu;
    const Frame frame = {
        .gpu = gpu,
        .settings = settings,
        .width = settings->width,
        .height = settings->height,
        .samples = settings->msaa,
        .camera = position,
        .traits = (settings->camera.ortho_height ? TRAIT_ORTHOGRAPHIC : 0) | (on_cpu ? TRAIT_CPU : 0),
        .lanes = on_cpu ? 8 : 32,
        .constants = {.view = make_view(&settings->camera, settings->width, settings->height),
                      .camera_high = to_vec3(position),
                      .camera_low = to_vec3_remainder(position),
                      .to_sun = to_vec3(
                          sun_direction(settings->lighting.sun.azimuth, settings->lighting.sun.elevation)),
                      .samples = settings->msaa,
                      .time = (float)fmod(settings->time, TIME_WRAP_SECONDS)},
    };
    gpu_set_frame(gpu, GPU_PARAMS(frame.constants));
    return frame;
}

#include "render/frame.h"

enum { TIME_WRAP_SECONDS = 3600 }; // keeps a float's steps well under a frame's length

Frame frame_begin(Gpu *gpu, const gn_frame *settings) {
    const gn_camera *camera = &settings->camera;
    const Vec3 position = vec3_from_doubles(camera->position);
    const Quat rotation = {camera->rotation[0], camera->rotation[1], camera->rotation[2],
                           camera->rotation[3]};
    const Affine world_from_view = affine_from_parts(position, quat_normalize(rotation), (Vec3){1, 1, 1});
    const Frame frame = {
        .gpu = gpu,
        .settings = settings,
        .width = settings->width,
        .height = settings->height,
        .samples = settings->msaa,
        .camera = position,
        .lanes = gpu_info(gpu)->is_cpu ? 8 : 32,
        .constants = {.view = {.world_from_view = to_mat3(world_from_view.axes),
                               .size = {settings->width, settings->height},
                               .focal = (float)(0.5 * settings->height / tan(0.5 * camera->fov_y)),
                               .near_z = camera->near_z,
                               .far_z = camera->far_z},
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

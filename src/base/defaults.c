// The public header's functions that need no device.
#include <string.h>

#include "base/color.h"
#include "base/geometry.h"
#include "gnomon/gnomon.h"

const char *gn_version(void) {
    return GNOMON_VERSION;
}

gn_renderer_desc gn_default_renderer(void) {
    return (gn_renderer_desc){0};
}

gn_instance_desc gn_default_instance(void) {
    return (gn_instance_desc){
        .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .color = {1, 1, 1}, .opacity = 1, .casts_shadow = true};
}

gn_light gn_default_light(void) {
    return (gn_light){.color = {1, 1, 1},
                      .intensity = 75,
                      .range = 100,
                      .direction = {0, 0, -1},
                      .inner_angle = 0.35f,
                      .outer_angle = 0.5f,
                      .casts_shadow = true};
}

gn_frame gn_default_frame(void) {
    const gn_lighting daylight = {
        .sun = {.azimuth = 220.95f, .elevation = 40.28f, .tint = {1, 1, 1}, .intensity = 1},
        .ambient = {.tint = {1, 1, 1}, .intensity = 1},
        .sky = {.color = {linear_from_srgb(0.53f), linear_from_srgb(0.71f), linear_from_srgb(0.92f)},
                .contribution = 1},
        .stars = {.luminance = 1},
        .flare = {.scale = 1, .tint = {1, 1, 1}, .ghost = 1},
        .exposure = {.min_ev = 0, .max_ev = 16},
        .shadows = {.enabled = true,
                    .fill = 100 / 255.0f,
                    .distance = INFINITY,
                    .max_point_lights = 4,
                    .max_spot_lights = 8},
    };
    return (gn_frame){
        .width = 1280,
        .height = 720,
        .camera = {.rotation = {0, 0, 0, 1}, .fov_y = 70 * RADIANS_PER_DEGREE, .near_z = 0.1f, .far_z = 5000},
        .lighting = daylight,
        .msaa = 4,
        .smaa = GN_SMAA_HIGH,
        .exposure_ev = 15,
    };
}

void gn_look_at(gn_camera *camera, const double eye[3], const double target[3]) {
    const Quat q = quat_look((Vec3){target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]});
    memmove(camera->position, eye, sizeof camera->position);
    memcpy(camera->rotation, (double[]){q.x, q.y, q.z, q.w}, sizeof camera->rotation);
}

size_t gn_output_stride(gn_output output) {
    return output == GN_OUTPUT_HDR || output == GN_OUTPUT_NORMAL ? 3 * sizeof(float) : 4;
}

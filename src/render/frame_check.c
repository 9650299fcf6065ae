#include "assets/finite.h"
#include "render/state.h"

enum { MAX_SIDE = 16384, MAX_QUADS = 1 << 20, MAX_SHIFT = 100 };

#define MAX_FACTOR 1e6f // for tints and intensities, whose products must stay finite

static bool check_camera(const gn_camera *camera, Error *error) {
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += fabs(camera->rotation[i]) + fabs(camera->position[i % 3]);
    if (!isfinite((float)sum))
        return error_input(error, "the camera's position or rotation is not finite");
    if (camera->ortho_height != 0 && !(camera->ortho_height >= 1e-12f && camera->ortho_height <= 1e15f))
        return error_input(error, "the camera's ortho_height must be 0 or a positive length, not %g",
                           camera->ortho_height);
    if (!(fabsf(camera->shift[0]) <= MAX_SHIFT && fabsf(camera->shift[1]) <= MAX_SHIFT))
        return error_input(error, "the camera's shift must lie within %d pictures of the centre", MAX_SHIFT);
    if (camera->pixel_aspect != 0 && !(camera->pixel_aspect >= 1e-3f && camera->pixel_aspect <= 1e3f))
        return error_input(error, "the camera's pixel_aspect must be 0, or from 0.001 to 1000, not %g",
                           camera->pixel_aspect);
    if (!camera->ortho_height && !(camera->fov_y >= 1e-6f && camera->fov_y < PI))
        return error_input(error, "the camera's fov_y must lie between 0 and pi, not %g", camera->fov_y);
    if (!(camera->near_z >= 1e-12f && camera->far_z > camera->near_z && camera->far_z <= 1e15f))
        return error_input(error, "the camera needs 0 < near_z < far_z, not %g and %g", camera->near_z,
                           camera->far_z);
    return true;
}

static bool are_factors(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= 0 && values[i] <= MAX_FACTOR))
            return false;
    return true;
}

static bool check_lighting(const gn_lighting *lighting, Error *error) {
    const float numbers[] = {lighting->sun.azimuth, lighting->exposure.min_ev, lighting->exposure.max_ev};
    const float factors[] = {lighting->sun.intensity,    lighting->ambient.intensity,
                             lighting->sky.contribution, lighting->stars.luminance,
                             lighting->flare.intensity,  lighting->flare.scale,
                             lighting->flare.ghost,      lighting->shadows.fill};
    if (!all_finite(numbers, COUNT_OF(numbers)) || !(fabsf(lighting->sun.elevation) <= 90) ||
        isnan(lighting->shadows.distance))
        return error_input(
            error, "the sun's angles, the exposure's bounds or the shadows' distance is out of range");
    if (!are_factors(factors, COUNT_OF(factors)) || !are_factors(lighting->sun.tint, 3) ||
        !are_factors(lighting->ambient.tint, 3) || !are_factors(lighting->sky.color, 3) ||
        !are_factors(lighting->flare.tint, 3))
        return error_input(error, "each tint and intensity of the lighting must lie from 0 to %g",
                           MAX_FACTOR);
    if ((unsigned)lighting->ambient.source > GN_AMBIENT_NONE || (unsigned)lighting->sky.mode > GN_SKY_COLOR)
        return error_input(error, "the ambient source or the sky's mode is out of range");
    if (lighting->shadows.max_point_lights > MAX_POINT_SHADOWS ||
        lighting->shadows.max_spot_lights > MAX_SPOT_SHADOWS)
        return error_input(error, "at most %d point lights and %d spot lights can cast shadows",
                           MAX_POINT_SHADOWS, MAX_SPOT_SHADOWS);
    return true;
}

static bool check_quads(const Scene *scene, const gn_frame *settings, Error *error) {
    if (settings->quad_count > MAX_QUADS || (settings->quad_count && !settings->quads))
        return error_input(error, "the frame's quads are missing, or more than %d", MAX_QUADS);
    for (uint32_t i = 0; i < settings->quad_count; i++) {
        const gn_quad *quad = &settings->quads[i];
        if (!isfinite(quad->x + quad->y + quad->width + quad->height) || !all_finite(quad->uv, 4) ||
            !all_finite(quad->color, 4))
            return error_input(error, "quad %u is not finite", i);
        if (quad->texture.id && !slots_has(&scene->texture_slots, quad->texture.id))
            return error_set(error, GN_ERROR_USAGE, "the texture of quad %u is stale", i);
    }
    return true;
}

bool frame_check(const gn_renderer *renderer, const gn_frame *settings, Error *error) {
    const uint32_t limit = MIN(MAX_SIDE, gpu_info(renderer->gpu)->max_image_size);
    if (MAX(settings->width, settings->height) > limit)
        return error_input(error, "a frame of %u by %u is past the limit of %u", settings->width,
                           settings->height, limit);
    if (settings->width * settings->height > GN_MAX_PIXELS)
        return error_input(error, "a frame may have at most %d pixels", GN_MAX_PIXELS);
    if (settings->msaa != 1 && settings->msaa != 4)
        return error_input(error, "msaa must be 1 or 4, not %u", settings->msaa);
    if ((unsigned)settings->smaa > GN_SMAA_ULTRA || (unsigned)settings->exposure > GN_EXPOSURE_FIXED ||
        (unsigned)settings->shading > GN_PATH_COMPUTE || (unsigned)settings->visibility > GN_PATH_COMPUTE ||
        (unsigned)settings->debug >= GN_DEBUG_COUNT)
        return error_input(error, "the frame's smaa, exposure, shading, visibility or debug is out of range");
    if (!isfinite(settings->time) || !isfinite(settings->exposure_ev))
        return error_input(error, "the frame's time or exposure_ev is not finite");
    return check_camera(&settings->camera, error) && check_lighting(&settings->lighting, error) &&
           check_quads(&renderer->scene, settings, error);
}

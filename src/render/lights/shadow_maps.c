#include "render/lights/shadow_maps.h"

#include <string.h>

#include "render/queue.h"
#include "render/visibility/visibility.h"
#include "shaders.h"

enum {
    CUBE_SIDE = 512,
    SPOT_SIDE = 1024,
    MAX_JOBS = 1 << 20, // maps are drawn in batches whose queue cannot outgrow this
};

#define WIDEST_SPOT 1.0f // radians; past this, a cube's texels are finer than one map's

static uint32_t texel_count(const Eye *eye) {
    return eye->view.size.x * eye->view.size.y;
}

static uint32_t total_texels(const ShadowMaps *maps) {
    const Eye *last = &maps->eyes[maps->eye_count ? maps->eye_count - 1 : 0];
    return maps->eye_count ? last->first_texel + texel_count(last) : 0;
}

void shadow_maps_add(ShadowMaps *maps, const gn_light *source, Light *light) {
    static const Vec3 faces[CUBE_FACES] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                           {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    const bool is_cube = !source->spot || source->outer_angle > WIDEST_SPOT;
    const uint32_t side = is_cube ? CUBE_SIDE : SPOT_SIDE;
    const float focal = side / 2.0f / (is_cube ? 1 : tanf(MAX(source->outer_angle, 0.01f)));
    const Vec3 position = vec3_from_doubles(source->position);
    light->first_eye = maps->eye_count;
    light->eye_count = is_cube ? CUBE_FACES : 1;
    for (uint32_t i = 0; i < light->eye_count; i++) {
        const Quat rotation = quat_look(is_cube ? faces[i] : from_vec3(light->direction));
        const Eye eye = {
            .view = {.world_from_view = to_mat3(affine_from_parts(position, rotation, (Vec3){1, 1, 1}).axes),
                     .size = {side, side},
                     .principal = {side / 2.0f, side / 2.0f},
                     .focal = {focal, focal},
                     .near_z = MIN(light->range, 10) * 1e-4f,
                     .far_z = light->range},
            .high = to_vec3(position),
            .low = to_vec3_remainder(position),
            .samples = 1,
            .first_texel = total_texels(maps),
            .skip_id = source->owner,
        };
        maps->eyes[maps->eye_count++] = eye;
    }
}

static bool is_disturbed(const Eye *eye, const Scene *scene) {
    const Vec3 position = vec3_add(from_vec3(eye->high), from_vec3(eye->low));
    const double slope = eye->view.principal.x / eye->view.focal.x, slant = sqrt(1 + slope * slope);
    array_each (ball, &scene->disturbances) {
        const Vec3 offset = vec3_sub(ball->centre, position);
        const double reach = eye->view.far_z + ball->radius;
        if (vec3_dot(offset, offset) > reach * reach)
            continue;
        const Vec3 seen = to_view(&eye->view, offset);
        if (MAX(fabs(seen.x), fabs(seen.y)) + slope * seen.z <= ball->radius * slant)
            return true;
    }
    return scene->disturbed_everywhere;
}

static void redraw(ShadowMaps *maps, Frame frame, const Eye *eyes, uint32_t count) {
    Gpu *gpu = frame.gpu;
    frame.traits &= ~TRAIT_ORTHOGRAPHIC; // a light sees in perspective
    gpu_pass(gpu, "local_shadows");
    for (uint32_t first = 0, end = 1; end <= count; end++) {
        const uint32_t end_texel = eyes[end - 1].first_texel + texel_count(&eyes[end - 1]);
        if (end < count && eyes[end].first_texel == end_texel)
            continue;
        gpu_fill(gpu, maps->texels, eyes[first].first_texel * sizeof(float),
                 (end_texel - eyes[first].first_texel) * sizeof(float), 0);
        first = end;
    }
    GpuBuffer *stale = gpu_buffer_from(gpu, "shadows.stale", eyes, count * sizeof *eyes);
    const uint32_t items = frame_item_count(&frame), batch = CLAMP(MAX_JOBS / MAX(items, 1), 1, MAX_EYES);
    for (uint32_t first = 0; first < count; first += batch) {
        RasterPass pass = {.eye_count = MIN(batch, count - first)};
        GpuBuffer *queue = queue_open(gpu, "visibility.queue", (uint64_t)items * pass.eye_count, 1);
        pass.eyes = gpu_read(gpu, stale) + first * sizeof *eyes;
        pass.queue = gpu_write(gpu, queue);
        gpu_dispatch(gpu, FRAME_KERNEL(&frame, lights_shadow_cull_comp), GPU_PARAMS(pass),
                     gpu_groups(items, 64));
        pass.shadow_maps = gpu_write(gpu, maps->texels);
        visibility_rasterise(&frame, pass, queue);
    }
}

void shadow_maps_draw(ShadowMaps *maps, const Frame *frame, const Scene *scene) {
    maps->eye_buffer = maps->texels = NULL;
    if (maps->eye_count) {
        maps->eye_buffer =
            gpu_buffer_from(frame->gpu, "shadows.eyes", maps->eyes, maps->eye_count * sizeof(Eye));
        maps->texels = gpu_buffer(frame->gpu, "shadows.maps", total_texels(maps) * sizeof(float));
    }
    Eye stale[MAX_SHADOW_EYES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < maps->eye_count; i++) {
        const Eye *eye = &maps->eyes[i];
        if (maps->texels->fresh || i >= maps->drawn_count ||
            memcmp((const char *)eye, (const char *)&maps->drawn[i], sizeof *eye) != 0 ||
            is_disturbed(eye, scene))
            stale[count++] = maps->drawn[i] = *eye;
    }
    maps->drawn_count = maps->eye_count;
    maps->eye_count = 0;
    if (count)
        redraw(maps, *frame, stale, count);
}

#include "render/lights/lights.h"

#include "assets/finite.h"
#include "shaders.h"

#define MAX_STRENGTH 1e12f // keeps the sum of all lights finite

static bool is_finite(const gn_light *light) {
    const float numbers[] = {light->position[0], light->position[1], light->position[2], light->intensity,
                             light->range,       light->inner_angle, light->outer_angle};
    return all_finite(numbers, COUNT_OF(numbers)) && all_finite(light->color, 3) &&
           all_finite(light->direction, 3);
}

bool lights_set(Lights *lights, const gn_light *given, uint32_t count, const Log *log, Error *error) {
    for (uint32_t i = 0; i < count; i++)
        if (!given || !is_finite(&given[i]))
            return error_input(error, "light %u is missing or not finite", i);
    if (!array_reserve(&lights->given, MIN(count, 2 * MAX_LIGHTS_OF_A_KIND)))
        return error_memory(error);
    lights->given.count = lights->counts[0] = lights->counts[1] = 0;
    for (uint32_t i = 0; i < count; i++)
        if (lights->counts[given[i].spot] < MAX_LIGHTS_OF_A_KIND) {
            lights->counts[given[i].spot]++;
            lights->given.items[lights->given.count++] = given[i];
        }
    if (lights->given.count < count && !lights->has_warned) {
        log_warn(log, "only the first %d point lights and %d spot lights are drawn", MAX_LIGHTS_OF_A_KIND,
                 MAX_LIGHTS_OF_A_KIND);
        lights->has_warned = true;
    }
    return true;
}

void lights_free(Lights *lights) {
    array_free(&lights->given), array_free(&lights->lights), array_free(&lights->balls);
}

static Light make_light(const gn_light *source, const Frame *frame) {
    const Vec3 position = vec3_from_doubles(source->position);
    const Vec3 strength =
        vec3_scale(vec3_from_floats(source->color), (double)source->intensity * SUN_IRRADIANCE);
    Light light = {
        .position = to_vec3(vec3_sub(position, frame->camera)),
        .range = MIN(source->range, MAX_STRENGTH),
        .irradiance = to_vec3(
            vec3_min(vec3_max(strength, (Vec3){0}), (Vec3){MAX_STRENGTH, MAX_STRENGTH, MAX_STRENGTH})),
        .cone_scale = 1,
        .cone_edge = -2,
    };
    if (source->spot) {
        light.direction = to_vec3(vec3_normalize(vec3_from_floats(source->direction)));
        light.cone_edge = cosf(CLAMP(source->outer_angle, 0, PI));
        light.cone_scale = 1 / MAX(cosf(CLAMP(source->inner_angle, 0, PI)) - light.cone_edge, 1e-5f);
    }
    return light;
}

// The least ball round what the light reaches, relative to the camera.
static Ball light_ball(const Light *light) {
    const double cosine = MAX(light->cone_edge, 0);
    const bool is_narrow = cosine > M_SQRT1_2;
    const double along = light->range * (is_narrow ? 0.5 / cosine : cosine);
    return (Ball){vec3_add(from_vec3(light->position), vec3_scale(from_vec3(light->direction), along)),
                  is_narrow ? along : light->range * sqrt(1 - cosine * cosine)};
}

static vec4 ball_in_view(Ball ball, const Frame *frame) {
    const Vec3 seen = to_view(&frame->constants.view, ball.centre);
    return (vec4){seen.x, seen.y, seen.z, ball.radius * 1.001};
}

static void collect(Lights *lights, const Frame *frame, const Scene *scene) {
    lights->balls.count = lights->lights.count = 0;
    array_each (decal, &scene->decals) {
        Ball ball = scene_instance_ball(scene, table_row(&scene->instances, *decal));
        ball.centre = vec3_sub(ball.centre, frame->camera);
        lights->balls.items[lights->balls.count++] = ball_in_view(ball, frame);
    }
    const gn_lighting *lighting = &frame->settings->lighting;
    uint32_t shadows_left[] = {lighting->shadows.max_point_lights, lighting->shadows.max_spot_lights};
    array_each (source, &lights->given) {
        const bool casts = source->casts_shadow && shadows_left[source->spot] > 0;
        shadows_left[source->spot] -= casts;
        if (source->range <= 1e-6f || source->intensity <= 0 || (source->spot && source->outer_angle <= 0))
            continue;
        Light light = make_light(source, frame);
        if (casts)
            shadow_maps_add(&lights->shadows, source, &light);
        lights->lights.items[lights->lights.count++] = light;
        lights->balls.items[lights->balls.count++] = ball_in_view(light_ball(&light), frame);
    }
}

// The view depths that the items reach. The slices span only those.
static vec2 depth_range(const Lights *lights, const View *view) {
    vec2 range = {view->far_z, view->near_z};
    array_each (ball, &lights->balls)
        range = (vec2){MIN(range.x, -ball->z - ball->w), MAX(range.y, -ball->z + ball->w)};
    range.x = MAX(range.x, view->near_z);
    return (vec2){range.x, MAX(MIN(range.y, view->far_z), 2 * range.x)};
}

static void bin(Lights *lights, const Frame *frame, const Scene *scene, const Visibility *visibility) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, "clusters");
    const PyramidLevel tiles = pyramid_level(frame, DEPTH_TILE_LEVEL);
    const uint32_t tile_count = frame_has(frame, GN_FEATURE_CLUSTERS) ? tiles.size.x * tiles.size.y : 0;
    const uint64_t words = lights->inputs.words;
    const uint64_t bytes =
        (LIGHT_CLUSTERS + tile_count) * (lights->inputs.summary_words + words) * sizeof(uint32_t);
    lights->inputs.tile_columns = tile_count ? tiles.size.x : 0;
    lights->light_buffer =
        gpu_buffer_from(gpu, "lights.lights", lights->lights.items, lights->lights.count * sizeof(Light));
    lights->decals =
        gpu_buffer_from(gpu, "lights.decals", scene->decals.items, scene->decals.count * sizeof(uint32_t));
    GpuBuffer *balls =
        frame_has(frame, GN_FEATURE_CLUSTERS)
            ? gpu_buffer_from(gpu, "lights.balls", lights->balls.items, lights->balls.count * sizeof(vec4))
            : NULL;
    lights->lists = gpu_buffer(gpu, "lights.lists", bytes);
    gpu_fill(gpu, lights->lists, 0, bytes, 0);
    ClusterPass pass = {lights->inputs, gpu_read(gpu, balls), .tile_count = tile_count};
    pass.lights.lists = gpu_write(gpu, lights->lists);
    gpu_dispatch(gpu, CAMERA_KERNEL(frame, lights_clusters_comp), GPU_PARAMS(pass),
                 gpu_groups(LIGHT_CLUSTERS * words, 64));
    pass.lights.lists = gpu_write(gpu, lights->lists);
    pass.ranges = gpu_read(gpu, visibility->pyramid) + tiles.first_texel * sizeof(DepthRange);
    gpu_dispatch(gpu, CAMERA_KERNEL(frame, lights_tiles_comp), GPU_PARAMS(pass),
                 gpu_groups(tile_count * words, 64));
}

bool lights_update(Lights *lights, const Frame *frame, const Scene *scene, const Visibility *visibility,
                   Error *error) {
    if (!array_reserve(&lights->lights, lights->given.count) ||
        !array_reserve(&lights->balls, lights->given.count + scene->decals.count))
        return error_memory(error);
    collect(lights, frame, scene);
    const vec2 depths = depth_range(lights, &frame->constants.view);
    lights->inputs = (LightInputs){
        .decal_count = scene->decals.count,
        .item_count = lights->balls.count,
        .summary_words = divide_up(lights->balls.count, 32 * 32ull),
        .words = divide_up(lights->balls.count, 32),
        .cluster_size = {divide_up(frame->width, CLUSTER_COLUMNS), divide_up(frame->height, CLUSTER_ROWS)},
        .first_depth = depths.x,
        .slices_per_stop = CLUSTER_SLICES / log2((double)depths.y / depths.x),
    };
    lights->light_buffer = lights->decals = lights->lists = NULL;
    if (lights->balls.count)
        bin(lights, frame, scene, visibility);
    shadow_maps_draw(&lights->shadows, frame, scene);
    return true;
}

LightInputs lights_inputs(const Lights *lights, Gpu *gpu) {
    LightInputs inputs = lights->inputs;
    inputs.lights = gpu_read(gpu, lights->light_buffer);
    inputs.decals = gpu_read(gpu, lights->decals);
    inputs.lists = gpu_read(gpu, lights->lists);
    inputs.eyes = gpu_read(gpu, lights->shadows.eye_buffer);
    inputs.shadow_maps = gpu_read(gpu, lights->shadows.texels);
    return inputs;
}

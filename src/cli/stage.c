#include "cli/stage.h"

#include "base/color.h"
#include "cli/framing.h"
#include "world/camera.h"
#include "world/prefab.h"

#define PORTRAIT_FOV (35 * RADIANS_PER_DEGREE) // a wide lens would distort a model that fills the picture
#define NEAR_PER_RADIUS 1e-3
#define FLIGHT_PER_RADIUS 0.25 // in a second

static bool is_default(const Entity *entity, Field field) {
    return entity_get(entity, field).number == field_table[field].initial.number;
}

static Vec3 middle_of(const Bounds *bounds) {
    return vec3_lerp(bounds->low, bounds->high, 0.5);
}

static double radius_of(const Bounds *bounds) {
    return vec3_length(vec3_sub(bounds->high, bounds->low)) / 2;
}

static Quat rotation_of(const gn_camera *camera) {
    return (Quat){camera->rotation[0], camera->rotation[1], camera->rotation[2], camera->rotation[3]};
}

static void place_camera(gn_camera *camera, Transform pose) {
    const Vec3 p = pose.position;
    const Quat q = pose.rotation;
    *camera =
        (gn_camera){{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}, camera->fov_y, camera->near_z, camera->far_z};
}

float stage_reach(const Bounds *bounds, const gn_camera *camera) {
    return (float)(vec3_length(vec3_sub(vec3_from_doubles(camera->position), middle_of(bounds))) +
                   2 * radius_of(bounds));
}

static bool use_sun(World *world, const ModelStage *own, Error *error) {
    Entity *settings = world_find(world, SETTINGS_ID);
    const float *tint = own->sun_tint;
    const Vec3 color = {srgb_from_linear(tint[0]), srgb_from_linear(tint[1]), srgb_from_linear(tint[2])};
    return entity_set_number(world, settings, FIELD_SUN_AZIMUTH, own->sun_azimuth, error) &&
           entity_set_number(world, settings, FIELD_SUN_ELEVATION, own->sun_elevation, error) &&
           entity_set_number(world, settings, FIELD_SUN_INTENSITY, own->sun_intensity, error) &&
           entity_set(world, settings, FIELD_SUN_TINT, (Value){.vector = color}, error);
}

static bool let_fly(const Stage *stage, World *world, Entity *camera, Error *error) {
    const Vec3 forward = quat_rotate(camera->base.rotation, (Vec3){0, 0, -1});
    const double speed = MIN(FLIGHT_PER_RADIUS * radius_of(&stage->bounds), 64);
    return entity_set_number(world, camera, FIELD_FLY_YAW, atan2(-forward.x, -forward.z), error) &&
           entity_set_number(world, camera, FIELD_FLY_PITCH, asin(CLAMP(forward.y, -1, 1)), error) &&
           (!stage->fitted || entity_set_number(world, camera, FIELD_FLY_SPEED, speed, error)) &&
           entity_add(world, camera, COMPONENT_INPUT_STEER, error);
}

bool stage_use_camera(const Stage *stage, World *world, const gn_camera *view, bool flies, Error *error) {
    Entity *camera = prefab_spawn(world, PREFAB_CAMERA, error);
    return camera &&
           entity_set(world, camera, FIELD_POSITION, (Value){.vector = vec3_from_doubles(view->position)},
                      error) &&
           entity_set(world, camera, FIELD_ROTATION, (Value){.rotation = rotation_of(view)}, error) &&
           entity_set_number(world, camera, FIELD_FOV_Y, view->fov_y, error) &&
           entity_set_number(world, camera, FIELD_NEAR_Z, view->near_z, error) &&
           entity_set_number(world, camera, FIELD_FAR_Z, view->far_z, error) &&
           (!flies || let_fly(stage, world, camera, error)) &&
           entity_set(world, world_find(world, SETTINGS_ID), FIELD_VIEW_SOURCE, (Value){.entity = camera->id},
                      error);
}

static bool fit_distances(Stage *stage, World *world, Error *error) {
    Entity *camera = world_find(world, DEFAULT_CAMERA_ID);
    const double radius = radius_of(&stage->bounds);
    const double near_z = MIN(NEAR_PER_RADIUS * radius, field_table[FIELD_NEAR_Z].initial.number);
    if (!entity_set_number(world, camera, FIELD_NEAR_Z, near_z, error) ||
        !entity_set_number(world, camera, FIELD_FAR_Z, 8 * radius, error) ||
        !entity_set_number(world, world_find(world, SETTINGS_ID), FIELD_SHADOWS_DISTANCE, 8 * radius, error))
        return false;
    stage->far_z = camera_view(world).far_z;
    stage->shadow_distance = world_lighting(world).shadows.distance;
    return true;
}

bool stage_open(Stage *stage, World *world, AssetId model, const Options *options, Error *error) {
    if (!model_spawn(world, model, error))
        return false;
    const ModelStage *own = &store_model(world_store(world), model, NULL)->stage;
    world_step(world, 0);
    stage->fitted = world_bounds(world, &stage->bounds) && radius_of(&stage->bounds) > 0;
    if ((stage->fitted && !fit_distances(stage, world, error)) ||
        (own->has_sun && !use_sun(world, own, error)))
        return false;
    if (!own->has_camera || options->has_camera)
        return true;
    gn_camera view = camera_view(world);
    view.fov_y = own->camera_fov_y;
    place_camera(&view, (Transform){own->camera_position, own->camera_rotation});
    return stage_use_camera(stage, world, &view, options->command == COMMAND_PLAY, error);
}

static bool frame_model(Stage *stage, World *world, const Options *options, double aspect, Error *error) {
    Entity *camera = world_camera(world);
    const CameraOrbit *orbit = entity_component(camera, COMPONENT_CAMERA_ORBIT);
    if (!orbit || !orbit->frames_center || !orbit->frames_distance || orbit->subject ||
        entity_has(camera, COMPONENT_CAMERA_FLY))
        return true;
    if (is_default(camera, FIELD_FOV_Y) &&
        !entity_set_number(world, camera, FIELD_FOV_Y, PORTRAIT_FOV, error))
        return false;
    camera_update(world, 0, aspect);
    const Shot shot = {entity_rotation(camera), entity_get(camera, FIELD_FOV_Y).number, aspect};
    const Framed framed = options->turntable || options->command == COMMAND_PLAY
                              ? framing_all_round(&stage->bounds, &shot)
                              : framing_tight(world, &stage->bounds, &shot);
    return entity_set(world, camera, FIELD_ORBIT_CENTER, (Value){.vector = framed.center}, error) &&
           entity_set_number(world, camera, FIELD_ORBIT_DISTANCE, framed.distance, error);
}

static Transform chosen_pose(const Options *options) {
    return (Transform){options->eye, quat_look(vec3_sub(options->target, options->eye))};
}

bool stage_settle(Stage *stage, World *world, const Options *options, double aspect, Error *error) {
    if (stage->fitted && options->script)
        stage->fitted = world_bounds(world, &stage->bounds);
    if (!options->has_camera)
        return !stage->fitted || frame_model(stage, world, options, aspect, error);
    gn_camera view = camera_view(world);
    place_camera(&view, chosen_pose(options));
    return options->command != COMMAND_PLAY || stage_use_camera(stage, world, &view, true, error);
}

void stage_frame(const Stage *stage, const World *world, const Options *options, gn_frame *frame) {
    frame->camera = camera_view(world);
    frame->lighting = world_lighting(world);
    if (options->has_camera && options->command != COMMAND_PLAY)
        place_camera(&frame->camera, chosen_pose(options));
    if (options->has_sun) {
        frame->lighting.sun.azimuth = (float)options->sun_azimuth;
        frame->lighting.sun.elevation = (float)options->sun_elevation;
    }
    if (!stage->fitted)
        return;
    const float reach = stage_reach(&stage->bounds, &frame->camera);
    if (frame->camera.far_z == stage->far_z)
        frame->camera.far_z = MAX(reach, stage->far_z);
    if (frame->lighting.shadows.distance == stage->shadow_distance)
        frame->lighting.shadows.distance = MAX(reach, stage->shadow_distance);
}

Vec3 stage_pivot(const World *world, const Options *options) {
    if (options->has_camera)
        return options->target;
    const Entity *camera = world_camera(world);
    const CameraOrbit *orbit = entity_component(camera, COMPONENT_CAMERA_ORBIT);
    if (orbit) {
        const Vec3 ahead = quat_rotate(entity_rotation(camera), (Vec3){0, 0, -orbit->smooth_distance});
        return vec3_add(entity_transform(camera).origin, ahead);
    }
    Bounds bounds;
    return world_bounds(world, &bounds) ? middle_of(&bounds) : (Vec3){0};
}

void stage_turn(const Options *options, Vec3 pivot, uint64_t frame_number, gn_frame *frame) {
    const double degrees = 360.0 * (double)(frame_number % options->turntable) / (double)options->turntable;
    const Quat turn = quat_from_axis_angle((Vec3){0, 1, 0}, degrees * RADIANS_PER_DEGREE);
    const Vec3 eye =
        vec3_add(pivot, quat_rotate(turn, vec3_sub(vec3_from_doubles(frame->camera.position), pivot)));
    place_camera(&frame->camera, (Transform){eye, quat_mul(turn, rotation_of(&frame->camera))});
    if (!options->has_sun)
        frame->lighting.sun.azimuth = (float)fmod(frame->lighting.sun.azimuth - degrees + 360, 360);
}

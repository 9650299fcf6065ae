#include "session/framing.h"

#include "session/fit.h"
#include "world/prefab.h"

#define PORTRAIT_FOV (35 * RADIANS_PER_DEGREE) // a wide lens would distort a model that fills the picture
#define NEAR_PER_RADIUS 1e-3
#define FAR_PER_RADIUS 8
#define FLIGHT_PER_RADIUS 0.25 // in a second

// ---- Making cameras ----

static bool set_pose(World *world, Entity *camera, Transform pose, Error *error) {
    return entity_set(world, camera, FIELD_POSITION, (Value){.vector = pose.position}, error) &&
           entity_set(world, camera, FIELD_ROTATION, (Value){.rotation = pose.rotation}, error);
}

// A new camera with the lens of the active one, whose place it takes.
static Entity *replace_camera(World *world, Error *error) {
    const Entity *old = world_camera(world);
    Entity *camera = prefab_spawn(world, PREFAB_CAMERA, error);
    bool ok = camera;
    for (FieldSet rest = component_fields(COMPONENT_CAMERA_LENS); ok && rest;) {
        const Field field = field_set_pop(&rest);
        ok = entity_set(world, camera, field, entity_get(old, field), error);
    }
    Entity *settings = world_find(world, SETTINGS_ID);
    return ok && entity_set(world, settings, FIELD_VIEW_SOURCE, (Value){.entity = camera->id}, error) ? camera
                                                                                                      : NULL;
}

static bool let_fly(const Framing *framing, World *world, Entity *camera, Error *error) {
    const Vec3 forward = quat_rotate(camera->base.rotation, (Vec3){0, 0, -1});
    const double speed = MIN(FLIGHT_PER_RADIUS * bounds_radius(&framing->bounds), 64);
    return entity_set_number(world, camera, FIELD_FLY_YAW, atan2(-forward.x, -forward.z), error) &&
           entity_set_number(world, camera, FIELD_FLY_PITCH, asin(CLAMP(forward.y, -1, 1)), error) &&
           (!framing->fitted || entity_set_number(world, camera, FIELD_FLY_SPEED, speed, error)) &&
           entity_add(world, camera, COMPONENT_INPUT_STEER, error);
}

bool framing_fly_from(const Framing *framing, World *world, const gn_camera *view, Error *error) {
    const double *q = view->rotation;
    Entity *camera = replace_camera(world, error);
    return camera &&
           set_pose(world, camera, (Transform){vec3_from_doubles(view->position), {q[0], q[1], q[2], q[3]}},
                    error) &&
           entity_set_number(world, camera, FIELD_FOV_Y, view->fov_y, error) &&
           entity_set_number(world, camera, FIELD_NEAR_Z, view->near_z, error) &&
           let_fly(framing, world, camera, error);
}

// Scripts may be moving a camera of their own, so only the default one is taken over.
static bool fly_from_pose(const Framing *framing, World *world, Error *error) {
    Entity *camera = world_camera(world);
    return (camera->id == DEFAULT_CAMERA_ID || (camera = replace_camera(world, error))) &&
           set_pose(world, camera, framing->desc.pose, error) && let_fly(framing, world, camera, error);
}

// ---- Models ----

static bool fit_planes(World *world, double radius, Error *error) {
    Entity *camera = world_camera(world);
    const double near_z = MIN(NEAR_PER_RADIUS * radius, field_table[FIELD_NEAR_Z].initial.number);
    return entity_set_number(world, camera, FIELD_NEAR_Z, near_z, error) &&
           entity_set_number(world, camera, FIELD_FAR_Z, FAR_PER_RADIUS * radius, error);
}

bool framing_fit_model(Framing *framing, World *world, AssetId model, Error *error) {
    framing->fitted = world_bounds(world, &framing->bounds) && bounds_radius(&framing->bounds) > 0;
    if (framing->fitted && !fit_planes(world, bounds_radius(&framing->bounds), error))
        return false;
    const ModelStage *own = &store_model(world_store(world), model, NULL)->stage;
    if (!own->has_camera || framing->desc.viewpoint != VIEWPOINT_OWN)
        return true;
    Entity *camera = replace_camera(world, error);
    return camera &&
           set_pose(world, camera, (Transform){own->camera_position, own->camera_rotation}, error) &&
           entity_set_number(world, camera, FIELD_FOV_Y, own->camera_fov_y, error) &&
           (!framing->desc.steered || let_fly(framing, world, camera, error));
}

static bool frame_model(Framing *framing, double aspect, Error *error) {
    World *world = framing->world;
    Entity *camera = world_camera(world);
    const CameraOrbit *orbit = entity_component(camera, COMPONENT_CAMERA_ORBIT);
    if (!orbit || !orbit->frames_center || !orbit->frames_distance || orbit->subject ||
        entity_has(camera, COMPONENT_CAMERA_FLY))
        return true;
    if (entity_get(camera, FIELD_FITS_FOV).boolean &&
        !entity_set_number(world, camera, FIELD_FOV_Y, PORTRAIT_FOV, error))
        return false;
    camera_update(world, 0, aspect);
    const Shot shot = {entity_rotation(camera), entity_get(camera, FIELD_FOV_Y).number, aspect};
    const Framed framed = framing->desc.circled || framing->desc.steered
                              ? fit_all_round(&framing->bounds, &shot)
                              : fit_tight(world, &framing->bounds, &shot);
    return entity_set(world, camera, FIELD_ORBIT_CENTER, (Value){.vector = framed.center}, error) &&
           entity_set_number(world, camera, FIELD_ORBIT_DISTANCE, framed.distance, error);
}

// ---- The session's camera ----

static void impose(const Framing *framing) {
    if (framing->server)
        camera_override(framing->server, &framing->override);
    camera_override(framing->world, &framing->override);
}

bool framing_begin(Framing *framing, World *server, World *client, Error *error) {
    const FramingDesc *desc = &framing->desc;
    framing->world = client ? client : server;
    framing->server = client ? server : NULL;
    if (desc->viewpoint == VIEWPOINT_POSE && desc->steered)
        return fly_from_pose(framing, server ? server : client, error);
    framing->override = (CameraOverride){desc->viewpoint == VIEWPOINT_POSE, desc->pose};
    impose(framing);
    return true;
}

static bool choose_view(Framing *framing, double aspect, Error *error) {
    if (framing->desc.viewpoint != VIEWPOINT_POSE)
        return !framing->fitted || frame_model(framing, aspect, error);
    return !framing->desc.steered || fly_from_pose(framing, framing->world, error);
}

bool framing_settle(Framing *framing, double aspect, Error *error) {
    if (framing->fitted && framing->server) // a script may have changed the model
        framing->fitted = world_bounds(framing->world, &framing->bounds);
    if (!choose_view(framing, aspect, error))
        return false;
    framing_move_cameras(framing, 0, aspect);
    return true;
}

void framing_move_cameras(Framing *framing, double seconds, double aspect) {
    if (framing->server)
        camera_update(framing->server, seconds, aspect);
    camera_update(framing->world, seconds, aspect);
}

static Vec3 find_pivot(const Framing *framing) {
    if (framing->override.has_pose)
        return framing->desc.target;
    const Entity *camera = world_camera(framing->world);
    const CameraOrbit *orbit = entity_component(camera, COMPONENT_CAMERA_ORBIT);
    if (orbit) {
        const Vec3 ahead = quat_rotate(entity_rotation(camera), (Vec3){0, 0, -orbit->smooth_distance});
        return vec3_add(entity_transform(camera).origin, ahead);
    }
    Bounds bounds;
    return world_bounds(framing->world, &bounds) ? bounds_middle(&bounds) : (Vec3){0};
}

void framing_turn(Framing *framing, double degrees) {
    if (!framing->override.turns)
        framing->override.pivot = find_pivot(framing);
    framing->override.turns = true, framing->override.turn_degrees = degrees;
    impose(framing);
}

// A model's size is known, so its far plane can follow the camera, where a place has none.
gn_camera framing_camera(const Framing *framing) {
    gn_camera view = camera_view(framing->world);
    const CameraLens *lens = entity_component(world_camera(framing->world), COMPONENT_CAMERA_LENS);
    if (framing->fitted && lens->fits_far)
        view.far_z = (float)MAX(fit_reach(&framing->bounds, &view), MAX(lens->far_z, 1.001 * view.near_z));
    return view;
}

#include "session/framing.h"

#include "session/fit.h"
#include "world/prefab.h"

#define PORTRAIT_FOV (35 * RADIANS_PER_DEGREE) // a wide lens would distort a model that fills the picture
#define NEAR_PER_RADIUS 1e-3
#define EMPTY_REACH 8 // studs from the origin that a view of nothing shows
#define FAR_PER_RADIUS 8
#define FLIGHT_PER_RADIUS 0.25 // in a second

// ---- Making cameras ----

static bool set_pose(World *world, Entity *camera, Transform pose, Error *error) {
    return entity_set(world, camera, FIELD_POSITION, (Value){.vector = pose.position}, error) &&
           entity_set(world, camera, FIELD_ROTATION, (Value){.rotation = pose.rotation}, error);
}

// A new camera, which becomes the active one.
static Entity *add_camera(World *world, const CameraLens *lens, Error *error) {
    Entity *camera = prefab_spawn(world, PREFAB_CAMERA, error), *settings = world_find(world, SETTINGS_ID);
    bool ok = camera;
    for (FieldSet rest = component_fields(COMPONENT_CAMERA_LENS); ok && rest;) {
        const Field field = field_set_pop(&rest);
        ok = entity_set(world, camera, field, lens_get(lens, field), error);
    }
    return ok && entity_set(world, settings, FIELD_VIEW_SOURCE, (Value){.entity = camera->id}, error) ? camera
                                                                                                      : NULL;
}

static const CameraLens *active_lens(const World *world) {
    return entity_component(world_camera(world), COMPONENT_CAMERA_LENS);
}

static bool let_fly(const Framing *framing, World *world, Entity *camera, Error *error) {
    const Vec3 forward = quat_rotate(camera->base.rotation, (Vec3){0, 0, -1});
    const double speed = MIN(FLIGHT_PER_RADIUS * bounds_radius(&framing->bounds), 64);
    return entity_set_number(world, camera, FIELD_FLY_YAW, atan2(-forward.x, -forward.z), error) &&
           entity_set_number(world, camera, FIELD_FLY_PITCH, asin(CLAMP(forward.y, -1, 1)), error) &&
           (!framing->fitted || entity_set_number(world, camera, FIELD_FLY_SPEED, speed, error)) &&
           entity_add(world, camera, COMPONENT_INPUT_STEER, error);
}

bool framing_fly_off(const Framing *framing, World *world, Error *error) {
    const CameraLens lens = camera_lens(framing->world);
    Entity *camera = add_camera(world, &lens, error);
    return camera && set_pose(world, camera, camera_pose(framing->world), error) &&
           let_fly(framing, world, camera, error);
}

// Scripts may be moving a camera of their own, so only the default one is taken over.
static bool fly_from_pose(const Framing *framing, World *world, Error *error) {
    Entity *camera = world_camera(world);
    return (camera->id == DEFAULT_CAMERA_ID || (camera = add_camera(world, active_lens(world), error))) &&
           set_pose(world, camera, framing->desc.pose, error) && let_fly(framing, world, camera, error);
}

// ---- Models ----

static double near_plane(double radius) {
    return MIN(NEAR_PER_RADIUS * radius, field_table[FIELD_NEAR_Z].initial.number);
}

static bool fit_planes(World *world, double radius, Error *error) {
    Entity *camera = world_camera(world);
    return entity_set_number(world, camera, FIELD_NEAR_Z, near_plane(radius), error) &&
           entity_set_number(world, camera, FIELD_FAR_Z, FAR_PER_RADIUS * radius, error);
}

bool framing_fit_model(Framing *framing, World *world, AssetId model, Error *error) {
    framing->fitted = world_bounds(world, &framing->bounds) && bounds_radius(&framing->bounds) > 0;
    if (framing->fitted && !fit_planes(world, bounds_radius(&framing->bounds), error))
        return false;
    const ModelSettings *own = &store_model(world_store(world), model, NULL)->settings;
    if (!own->has_camera || framing->desc.viewpoint != VIEWPOINT_OWN)
        return true;
    Entity *camera = add_camera(world, active_lens(world), error);
    return camera &&
           set_pose(world, camera, (Transform){own->camera_position, own->camera_rotation}, error) &&
           model_set_projection(world, camera, &own->camera, error) &&
           (!framing->desc.steered || let_fly(framing, world, camera, error));
}

// Whether the camera is still the default one, left to frame the scene.
static bool frames_itself(const Entity *camera) {
    const CameraOrbit *orbit = entity_component(camera, COMPONENT_CAMERA_ORBIT);
    return orbit && orbit->frames_center && orbit->frames_distance && !orbit->subject &&
           !entity_has(camera, COMPONENT_CAMERA_FLY);
}

static bool use_portrait_lens(World *world, Error *error) {
    return !active_lens(world)->fits_fov ||
           entity_set_number(world, world_camera(world), FIELD_FOV_Y, PORTRAIT_FOV, error);
}

// ---- The caller's viewpoints ----

// As an orbit's angles.
typedef struct Direction {
    double yaw, pitch;
} Direction;

static Direction direction_of(Viewpoint viewpoint) {
    const Direction directions[] = {
        [VIEWPOINT_AUTO] = {field_table[FIELD_ORBIT_YAW].initial.number,
                            field_table[FIELD_ORBIT_PITCH].initial.number},
        [VIEWPOINT_TOP] = {0, -M_PI_2},
        [VIEWPOINT_FRONT] = {0, 0},
        [VIEWPOINT_BACK] = {M_PI, 0},
        [VIEWPOINT_LEFT] = {-M_PI_2, 0},
        [VIEWPOINT_RIGHT] = {M_PI_2, 0},
        [VIEWPOINT_ISO] = {M_PI_4, -atan(M_SQRT1_2)},
    };
    return directions[viewpoint];
}

// Measures the scene, and fills in the shot that shows it from the viewpoint.
static Framed frame_viewpoint(Framing *framing, double aspect, Shot *shot) {
    const FramingDesc *desc = &framing->desc;
    framing->fitted = true;
    framing->awaits_scene =
        !world_bounds(framing->world, &framing->bounds) || bounds_radius(&framing->bounds) == 0;
    if (framing->awaits_scene)
        framing->bounds =
            (Bounds){{-EMPTY_REACH, -EMPTY_REACH, -EMPTY_REACH}, {EMPTY_REACH, EMPTY_REACH, EMPTY_REACH}};
    const Direction direction = direction_of(desc->viewpoint);
    *shot = (Shot){rig_rotation(direction.yaw, direction.pitch),
                   desc->has_lens                      ? desc->lens
                   : desc->viewpoint == VIEWPOINT_AUTO ? lens_perspective(PORTRAIT_FOV)
                                                       : lens_orthographic(1),
                   aspect};
    const Framed framed = desc->circled || desc->steered || framing->awaits_scene
                              ? fit_all_round(&framing->bounds, shot)
                              : fit_tight(framing->world, &framing->bounds, shot);
    CameraLens *lens = &shot->lens;
    const double radius = bounds_radius(&framing->bounds);
    lens->near_z = near_plane(radius), lens->far_z = FAR_PER_RADIUS * radius, lens->fits_far = true;
    if (!desc->has_lens && lens->ortho_height > 0) // a line seen end on has no size
        lens->ortho_height = MAX(framed.ortho_height, lens->near_z);
    return framed;
}

static void impose(const Framing *framing) {
    if (framing->server)
        camera_override(framing->server, &framing->override);
    camera_override(framing->world, &framing->override);
}

static void hold_viewpoint(Framing *framing, double aspect) {
    Shot shot;
    const Framed framed = frame_viewpoint(framing, aspect, &shot);
    const Vec3 eye = vec3_add(framed.center, quat_rotate(shot.rotation, (Vec3){0, 0, framed.distance}));
    CameraOverride *override = &framing->override;
    override->lens_fields = component_fields(COMPONENT_CAMERA_LENS), override->lens = shot.lens;
    override->has_pose = true, override->pose = (Transform){eye, shot.rotation};
    override->pivot = framed.center;
    impose(framing);
}

static bool orbit_from_viewpoint(Framing *framing, double aspect, Error *error) {
    Shot shot;
    const Framed framed = frame_viewpoint(framing, aspect, &shot);
    const Direction direction = direction_of(framing->desc.viewpoint);
    framing->awaits_scene = false; // the user has the camera now
    World *world = framing->world;
    Entity *camera = add_camera(world, &shot.lens, error);
    return camera && entity_set(world, camera, FIELD_ORBIT_CENTER, (Value){.vector = framed.center}, error) &&
           entity_set_number(world, camera, FIELD_ORBIT_DISTANCE, framed.distance, error) &&
           entity_set_number(world, camera, FIELD_ORBIT_YAW, direction.yaw, error) &&
           entity_set_number(world, camera, FIELD_ORBIT_PITCH, direction.pitch, error) &&
           entity_add(world, camera, COMPONENT_INPUT_STEER, error);
}

// ---- The session's camera ----

bool framing_begin(Framing *framing, World *server, World *client, Error *error) {
    const FramingDesc *desc = &framing->desc;
    const bool has_pose = desc->viewpoint == VIEWPOINT_POSE;
    framing->world = client ? client : server;
    framing->server = client ? server : NULL;
    framing->override = (CameraOverride){desc->has_lens ? LENS_PROJECTION : 0, desc->lens,
                                         has_pose && !desc->steered, desc->pose, .pivot = desc->target};
    impose(framing);
    return !has_pose || !desc->steered || fly_from_pose(framing, server ? server : client, error);
}

double framing_aspect(const Framing *framing) {
    const CameraLens *lens = active_lens(framing->world);
    return framing->desc.viewpoint < VIEWPOINT_AUTO ? lens->aspect_ratio / lens->pixel_aspect : 0;
}

static bool choose_view(Framing *framing, double aspect, Error *error) {
    const FramingDesc *desc = &framing->desc;
    if (desc->viewpoint == VIEWPOINT_POSE)
        return !desc->steered || fly_from_pose(framing, framing->world, error);
    if (desc->viewpoint <= VIEWPOINT_AUTO && framing->fitted && frames_itself(world_camera(framing->world)))
        return use_portrait_lens(framing->world, error);
    if (desc->viewpoint == VIEWPOINT_OWN)
        return true;
    if (desc->steered)
        return orbit_from_viewpoint(framing, aspect, error);
    hold_viewpoint(framing, aspect);
    return true;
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
    if (framing->awaits_scene)
        hold_viewpoint(framing, aspect);
    if (framing->server)
        camera_update(framing->server, seconds, aspect);
    camera_update(framing->world, seconds, aspect);
}

static Vec3 find_pivot(const Framing *framing) {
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
    if (!framing->override.turns && !framing->override.has_pose)
        framing->override.pivot = find_pivot(framing);
    framing->override.turns = true, framing->override.turn_degrees = degrees;
    impose(framing);
}

// A model's size is known, so its far plane can follow the camera, where a place has none.
gn_camera framing_camera(const Framing *framing) {
    gn_camera view = camera_view(framing->world);
    const CameraLens *lens = active_lens(framing->world);
    if (framing->fitted && lens->fits_far)
        view.far_z = (float)MAX(fit_reach(&framing->bounds, &view), MAX(lens->far_z, 1.001 * view.near_z));
    return view;
}

bool framing_is_orthographic_view(const Framing *framing) {
    return framing->desc.viewpoint >= VIEWPOINT_AUTO && active_lens(framing->world)->ortho_height > 0;
}

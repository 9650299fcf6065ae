#include "world/camera.h"

#include "world/drawable.h"
#include "world/raycast.h"
#include "world/rotation.h"
#include "world/storage.h"

static const double RADIANS_PER_PIXEL = 0.001;
static const double ZOOM_PER_NOTCH = 1.15;
static const double FLIGHT_PER_NOTCH = 0.25;      // seconds' worth
static const double EASING_RATE = 12;             // a second
static const double WALL_CLEARANCE = 0.4;         // studs, which keeps the near plane out of the wall
static const double FADE_START = 3, FADE_END = 1; // studs from the subject
static const double WORLD_SPAN = 1e10;            // studs, past any part from any position

Entity *world_camera(const World *world) {
    Entity *source = world_find(world, entity_get(world_find(world, SETTINGS_ID), FIELD_VIEW_SOURCE).entity);
    return source && entity_has(source, COMPONENT_CAMERA_LENS) ? source
                                                               : world_find(world, DEFAULT_CAMERA_ID);
}

// Until a script chooses them, the default camera's clipping planes make room for the whole scene. The far
// one owes nothing to the framing, since the scene may grow and the camera be taken anywhere.
static CameraLens fitted_lens(const World *world, const Entity *camera) {
    CameraLens lens = *(CameraLens *)entity_row(camera, COMPONENT_CAMERA_LENS);
    if (lens.fits_near && world->framing.radius > 0)
        lens.near_z = CLAMP(world->framing.radius / 10, field_table[FIELD_NEAR_Z].low, lens.near_z);
    if (lens.fits_far)
        lens.far_z = WORLD_SPAN;
    return lens;
}

gn_camera camera_view(const World *world) {
    const Entity *camera = world_camera(world);
    const CameraLens lens = fitted_lens(world, camera);
    const double zoom = entity_get(camera, FIELD_FLY_ZOOM).number;
    const Vec3 eye = entity_transform(camera).origin;
    const Quat turn = entity_rotation(camera);
    return (gn_camera){.position = {eye.x, eye.y, eye.z},
                       .rotation = {turn.x, turn.y, turn.z, turn.w},
                       .fov_y = zoom == 1 ? lens.fov_y : 2 * atan(tan(lens.fov_y / 2) / zoom),
                       .near_z = lens.near_z,
                       .far_z = MAX(lens.far_z, lens.near_z * 1.001)};
}

// ---- Rigs ----

static void derive_number(World *world, Entity *camera, Field field, double number) {
    entity_derive(world, camera, field, (Value){.number = number});
}

static void place(World *world, Entity *camera, Vec3 eye, Quat rotation) {
    const Transform local = entity_to_local(camera, (Transform){eye, rotation});
    entity_derive(world, camera, FIELD_POSITION, (Value){.vector = local.position});
    entity_derive(world, camera, FIELD_ROTATION, (Value){.rotation = local.rotation});
}

// Turns the rig whose yaw is `yaw` and whose pitch is the next field, and returns its rotation.
static Quat turn_rig(World *world, Entity *camera, Field yaw, Motion steer) {
    const double rate = RADIANS_PER_PIXEL * entity_get(camera, FIELD_SENSITIVITY).number;
    derive_number(world, camera, yaw, entity_get(camera, yaw).number - steer.x * rate);
    derive_number(world, camera, yaw + 1, entity_get(camera, yaw + 1).number - steer.y * rate);
    return quat_mul(quat_from_axis_angle((Vec3){0, 1, 0}, entity_get(camera, yaw).number),
                    quat_from_axis_angle((Vec3){1, 0, 0}, entity_get(camera, yaw + 1).number));
}

static void fly(World *world, Entity *camera, const InputState *input, double seconds) {
    const CameraFly *rig = entity_row(camera, COMPONENT_CAMERA_FLY);
    const bool *down = input->down;
    const Quat rotation = turn_rig(world, camera, FIELD_FLY_YAW, input->steer);
    Vec3 step = vec3_scale((Vec3){down['D'] - down['A'], 0, down['S'] - down['W']}, seconds);
    if (down[KEY_CONTROL])
        derive_number(world, camera, FIELD_FLY_ZOOM, rig->zoom * pow(ZOOM_PER_NOTCH, input->steer.wheel));
    else
        step.z -= input->steer.wheel * FLIGHT_PER_NOTCH;
    step = quat_rotate(rotation, step);
    step.y += (down['E'] - down['Q']) * seconds;
    if (vec3_length(step) > 0)
        world->steered = camera->id;
    step = vec3_scale(step, rig->speed * (down[KEY_SHIFT] ? 4 : 1));
    place(world, camera, vec3_add(entity_transform(camera).origin, step), rotation);
}

// A pass over the world each frame would be slow, and would make the camera sway with whatever moves. So it
// looks after a load, and again whenever the scene has grown by a quarter.
static void measure_scene(World *world, double seconds) {
    FramedScene *framing = &world->framing;
    const uint32_t drawn = world->counts[COMPONENT_PART] + world->counts[COMPONENT_MESH];
    if (seconds == 0 ? framing->revision == world->revision : drawn <= framing->drawn * 1.25)
        return;
    Bounds bounds;
    *framing = (FramedScene){.revision = world->revision, .drawn = drawn};
    if (world_bounds(world, &bounds)) {
        framing->center = bounds_middle(&bounds);
        framing->radius = bounds_radius(&bounds);
    }
}

// The scene's bounding sphere fills the view, so that it stays in view from every side.
static void frame_scene(World *world, Entity *camera, double seconds, double aspect) {
    CameraOrbit *rig = entity_row(camera, COMPONENT_CAMERA_ORBIT);
    if ((!rig->frames_center && !rig->frames_distance) || world->steered == camera->id)
        return;
    measure_scene(world, seconds);
    if (rig->frames_center)
        rig->center = world->framing.center;
    const double tangent =
        tan(entity_get(camera, FIELD_FOV_Y).number / 2) * (aspect > 0 ? MIN(aspect, 1) : 1);
    const double radius = world->framing.radius + vec3_length(vec3_sub(rig->center, world->framing.center));
    if (rig->frames_distance && world->framing.radius > 0)
        rig->distance = rig->smooth_distance = radius / sin(atan(tangent));
}

static double ease(double from, double to, double seconds) {
    const double eased = to + (from - to) * exp(-EASING_RATE * seconds);
    return seconds == 0 || fabs(eased - to) <= 1e-4 * MAX(fabs(to), 1e-2) ? to : eased;
}

// How much of `length` along `direction` is clear of colliders.
static double clear_length(World *world, const Entity *body, Vec3 origin, Vec3 direction, double length) {
    if (!body || length == 0)
        return length;
    const RayQuery query = {origin, vec3_scale(direction, length), fabs(length) + WALL_CLEARANCE, body};
    const RayHit hit = world_raycast(world, &query);
    return hit.entity ? copysign(MAX(hit.distance - WALL_CLEARANCE, 0), length) : length;
}

// A body part stands for its whole character, in what the camera passes through and in what it fades.
static Entity *body_of(Entity *subject) {
    const bool of_character = subject && entity_has(subject, COMPONENT_BODY_PART) && subject->parent;
    return of_character ? subject->parent : subject;
}

static Vec3 focus_of(const Entity *subject, Vec3 center) {
    if (!subject)
        return center;
    const Character *character = entity_component(subject, COMPONENT_CHARACTER);
    const Entity *head = character ? character->parts[BODY_HEAD] : NULL;
    return vec3_add(entity_transform(head ? head : subject).origin, center);
}

static void orbit(World *world, Entity *camera, const InputState *input, double seconds) {
    CameraOrbit *rig = entity_row(camera, COMPONENT_CAMERA_ORBIT);
    Entity *subject = world_find(world, rig->subject);
    if (subject && entity_is_within(subject, camera))
        subject = NULL; // the camera would chase itself
    const Entity *body = body_of(subject);
    const Quat rotation = turn_rig(world, camera, FIELD_ORBIT_YAW, input->steer);
    const Vec3 right = quat_rotate(rotation, (Vec3){1, 0, 0}), back = quat_rotate(rotation, (Vec3){0, 0, 1});
    if (input->steer.wheel != 0)
        derive_number(world, camera, FIELD_ORBIT_DISTANCE,
                      MAX(rig->distance, subject ? 0.1 : 0) * pow(ZOOM_PER_NOTCH, -input->steer.wheel));

    // The camera eases out, but jumps in, so that it is never behind a wall.
    Vec3 eye = focus_of(subject, rig->center);
    rig->smooth_side_offset =
        clear_length(world, body, eye, right, ease(rig->smooth_side_offset, rig->side_offset, seconds));
    eye = vec3_add(eye, vec3_scale(right, rig->smooth_side_offset));
    rig->smooth_distance =
        clear_length(world, body, eye, back, ease(rig->smooth_distance, rig->distance, seconds));
    place(world, camera, vec3_add(eye, vec3_scale(back, rig->smooth_distance)), rotation);
    rig->fade = subject ? CLAMP((FADE_START - rig->smooth_distance) / (FADE_START - FADE_END), 0, 1) : 0;
}

static void fade_subject(World *world, const Entity *camera) {
    const CameraOrbit *rig =
        entity_has(camera, COMPONENT_CAMERA_FLY) ? NULL : entity_component(camera, COMPONENT_CAMERA_ORBIT);
    Entity *body = rig && rig->fade > 0 ? body_of(world_find(world, rig->subject)) : NULL;
    Entity *before = world_find(world, world->faded);
    if (body == before && (!body || rig->fade == world->fade))
        return;
    if (before)
        watchers_derived(world, before, FIELD_BIT(FIELD_TRANSPARENCY));
    if (body)
        watchers_derived(world, body, FIELD_BIT(FIELD_TRANSPARENCY));
    world->faded = body ? body->id : 0;
    world->fade = body ? rig->fade : 0;
}

// ---- The host's override ----

static bool is_orbiting(const Entity *camera) {
    return entity_has(camera, COMPONENT_CAMERA_ORBIT) && !entity_has(camera, COMPONENT_CAMERA_FLY);
}

void camera_enforce(World *world) {
    const CameraOverride *override = &world->override;
    if (!override->has_pose && !override->turns)
        return;
    Entity *camera = world_camera(world);
    if (!override->has_pose && camera->id != world->turned)
        return; // a script may still be placing it
    Transform pose = override->has_pose ? override->pose : world->unturned;
    if (override->turns) {
        const Quat turn = quat_from_axis_angle((Vec3){0, 1, 0}, override->turn_degrees * RADIANS_PER_DEGREE);
        pose.position =
            vec3_add(override->pivot, quat_rotate(turn, vec3_sub(pose.position, override->pivot)));
        pose.rotation = quat_mul(turn, pose.rotation);
    }
    place(world, camera, pose.position, pose.rotation);
}

// `placed` says that a rig has just put the active camera where it would be with no override.
static void apply_override(World *world, bool placed) {
    const Entity *camera = world_camera(world);
    if (world->override.turns && (placed || camera->id != world->turned)) {
        world->turned = camera->id;
        world->unturned = (Transform){entity_transform(camera).origin, entity_rotation(camera)};
    }
    camera_enforce(world);
}

void camera_override(World *world, const CameraOverride *override) {
    world->override = *override;
    apply_override(world, false);
}

// ---- Each frame, and each reload ----

void camera_update(World *world, double seconds, double aspect) {
    static const InputState idle;
    Entity *active = world_camera(world);
    const InputState *input = entity_has(active, COMPONENT_INPUT_STEER) ? &world->input : &idle;
    if (is_orbiting(active))
        frame_scene(world, active, seconds, aspect);
    if (input->steer.x != 0 || input->steer.y != 0 || input->steer.wheel != 0)
        world->steered = active->id;
    world_each (camera, world, COMPONENT_CAMERA_FLY)
        fly(world, camera, camera == active ? input : &idle, seconds);
    world_each (camera, world, COMPONENT_CAMERA_ORBIT)
        if (!entity_has(camera, COMPONENT_CAMERA_FLY))
            orbit(world, camera, camera == active ? input : &idle, seconds);
    apply_override(world, is_orbiting(active));
    fade_subject(world, active);
    world->input.steer = (Motion){0};
}

void camera_carry_over(World *world, const World *old) {
    const Entity *before = world_camera(old);
    Entity *camera = world_camera(world);
    if (old->steered != before->id || !entity_has(camera, COMPONENT_INPUT_STEER))
        return;
    static const Field steered[] = {FIELD_POSITION,  FIELD_ORBIT_DISTANCE, FIELD_ORBIT_SMOOTH_DISTANCE,
                                    FIELD_ORBIT_YAW, FIELD_ORBIT_PITCH,    FIELD_FLY_YAW,
                                    FIELD_FLY_PITCH, FIELD_FLY_ZOOM};
    for (size_t i = 0; i < COUNT_OF(steered); i++)
        if (entity_has(before, field_table[steered[i]].component))
            entity_derive(world, camera, steered[i], entity_get(before, steered[i]));
    if (entity_get(camera, FIELD_ORBIT_FRAMES_CENTER).boolean)
        entity_derive(world, camera, FIELD_ORBIT_CENTER, entity_get(before, FIELD_ORBIT_CENTER));
    world->framing = old->framing;
    world->steered = camera->id;
}

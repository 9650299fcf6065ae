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
static const double LEAST_ORTHO_HEIGHT = 1e-6;
static const double LEAST_SIDE = 0.1; // of half the picture, left on the narrow side of a shifted view axis

Entity *world_camera(const World *world) {
    Entity *source = world_find(world, entity_get(world_find(world, SETTINGS_ID), FIELD_VIEW_SOURCE).entity);
    return source && entity_has(source, COMPONENT_CAMERA_LENS) ? source
                                                               : world_find(world, DEFAULT_CAMERA_ID);
}

// Until a script chooses them, the default camera's clipping planes make room for the whole scene. The far
// one owes nothing to the framing, since the scene may grow and the camera be taken anywhere.
CameraLens camera_lens(const World *world) {
    const Entity *camera = world_camera(world);
    CameraLens lens = *(CameraLens *)entity_row(camera, COMPONENT_CAMERA_LENS);
    if (lens.fits_near && world->framing.radius > 0)
        lens.near_z = CLAMP(world->framing.radius / 10, field_table[FIELD_NEAR_Z].low, lens.near_z);
    lens.far_z = MAX(lens.fits_far ? WORLD_SPAN : lens.far_z, lens.near_z * 1.001);
    return lens_widened(lens_for_picture(lens, world->aspect), 1 / entity_get(camera, FIELD_FLY_ZOOM).number);
}

Transform camera_pose(const World *world) {
    const Entity *camera = world_camera(world);
    return (Transform){entity_transform(camera).origin, entity_rotation(camera)};
}

gn_camera camera_view(const World *world) {
    const CameraLens lens = camera_lens(world);
    const Transform pose = camera_pose(world);
    return (gn_camera){.position = {pose.position.x, pose.position.y, pose.position.z},
                       .rotation = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w},
                       .fov_y = lens.fov_y,
                       .near_z = lens.near_z,
                       .far_z = lens.far_z,
                       .ortho_height = lens.ortho_height > 0 ? MAX(lens.ortho_height, LEAST_ORTHO_HEIGHT) : 0,
                       .shift = {lens.shift_x, lens.shift_y},
                       .pixel_aspect = lens.pixel_aspect};
}

void camera_ray(const World *world, double across, double down, Vec3 *origin, Vec3 *direction) {
    const CameraLens lens = camera_lens(world);
    const Transform pose = camera_pose(world);
    double half[2];
    lens_half_size(&lens, world->aspect, half);
    const Vec3 aside = {2 * half[0] * (across - 0.5 - lens.shift_x),
                        2 * half[1] * (0.5 - down - lens.shift_y), 0};
    const bool parallel = lens.ortho_height > 0;
    *origin = parallel ? transform_point(pose, aside) : pose.position;
    *direction = quat_rotate(pose.rotation,
                             parallel ? (Vec3){0, 0, -1} : vec3_normalize((Vec3){aside.x, aside.y, -1}));
}

// ---- Rigs ----

static void derive_number(World *world, Entity *camera, Field field, double number) {
    entity_derive(world, camera, field, (Value){.number = number});
}

void camera_place(World *world, Entity *camera, Vec3 eye, Quat rotation) {
    const Transform local = entity_to_local(camera, (Transform){eye, rotation});
    entity_derive(world, camera, FIELD_POSITION, (Value){.vector = local.position});
    entity_derive(world, camera, FIELD_ROTATION, (Value){.rotation = local.rotation});
}

// The override's lens is kept in step, or it would undo the zoom.
static void set_ortho_height(World *world, Entity *camera, double height) {
    world->override.lens.ortho_height = world->override.lens.ortho_height > 0 ? height : 0;
    derive_number(world, camera, FIELD_ORTHO_HEIGHT, height);
}

// Moving closer would change nothing in an orthographic view, so the wheel scales it, and the rig gets none.
static void zoom_orthographic(World *world, Entity *camera, Motion *steer) {
    const double height = entity_get(camera, FIELD_ORTHO_HEIGHT).number;
    if (height == 0 || steer->wheel == 0)
        return;
    set_ortho_height(world, camera, MAX(height * pow(ZOOM_PER_NOTCH, -steer->wheel), LEAST_ORTHO_HEIGHT));
    steer->wheel = 0;
}

// Turns the rig whose yaw is `yaw` and whose pitch is the next field, and returns its rotation.
static Quat turn_rig(World *world, Entity *camera, Field yaw, Motion steer) {
    const double rate = RADIANS_PER_PIXEL * entity_get(camera, FIELD_SENSITIVITY).number;
    derive_number(world, camera, yaw, entity_get(camera, yaw).number - steer.x * rate);
    derive_number(world, camera, yaw + 1, entity_get(camera, yaw + 1).number - steer.y * rate);
    return rig_rotation(entity_get(camera, yaw).number, entity_get(camera, yaw + 1).number);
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
    camera_place(world, camera, vec3_add(entity_transform(camera).origin, step), rotation);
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
static void frame_scene(World *world, Entity *camera, double seconds) {
    CameraOrbit *rig = entity_row(camera, COMPONENT_CAMERA_ORBIT);
    if ((!rig->frames_center && !rig->frames_distance) || world->steered == camera->id)
        return;
    measure_scene(world, seconds);
    if (rig->frames_center)
        rig->center = world->framing.center;
    CameraLens lens = camera_lens(world);
    lens.ortho_height = 0; // it stands as far off either way
    double half[2];
    lens_half_size(&lens, world->aspect > 0 ? world->aspect : 1, half);
    const double tangent = MIN(half[0] * MAX(1 - 2 * fabs(lens.shift_x), LEAST_SIDE),
                               half[1] * MAX(1 - 2 * fabs(lens.shift_y), LEAST_SIDE));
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
    camera_place(world, camera, vec3_add(eye, vec3_scale(back, rig->smooth_distance)), rotation);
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

// ---- Each frame, and each reload ----

void camera_update(World *world, double seconds, double aspect) {
    static const InputState idle;
    Entity *active = world_camera(world);
    const InputState *input = entity_has(active, COMPONENT_INPUT_STEER) ? &world->input : &idle;
    const bool orbits =
        entity_has(active, COMPONENT_CAMERA_ORBIT) && !entity_has(active, COMPONENT_CAMERA_FLY);
    world->aspect = aspect;
    if (orbits)
        frame_scene(world, active, seconds);
    if (input->steer.x != 0 || input->steer.y != 0 || input->steer.wheel != 0)
        world->steered = active->id;
    if (input != &idle)
        zoom_orthographic(world, active, &world->input.steer);
    world_each (camera, world, COMPONENT_CAMERA_FLY)
        fly(world, camera, camera == active ? input : &idle, seconds);
    world_each (camera, world, COMPONENT_CAMERA_ORBIT)
        if (!entity_has(camera, COMPONENT_CAMERA_FLY))
            orbit(world, camera, camera == active ? input : &idle, seconds);
    camera_apply_override(world, orbits);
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
    if (entity_get(camera, FIELD_ORTHO_HEIGHT).number > 0 &&
        entity_get(before, FIELD_ORTHO_HEIGHT).number > 0)
        set_ortho_height(world, camera, entity_get(before, FIELD_ORTHO_HEIGHT).number);
    world->framing = old->framing;
    world->steered = camera->id;
}

// The host's say over the active camera, which comes after the rig's and the scripts'.
#include "world/storage.h"

static void enforce_lens(World *world, Entity *camera) {
    const CameraOverride *override = &world->override;
    for (FieldSet rest = override->lens_fields; rest;) {
        const Field field = field_set_pop(&rest);
        entity_derive(world, camera, field, lens_get(&override->lens, field));
    }
    if (override->lens_fields && world->steered != camera->id) // only the user may magnify it
        entity_derive(world, camera, FIELD_FLY_ZOOM, (Value){.number = 1});
}

static Transform turned(const CameraOverride *override, Transform pose) {
    const Quat turn = quat_from_axis_angle((Vec3){0, 1, 0}, override->turn_degrees * RADIANS_PER_DEGREE);
    return (Transform){vec3_add(override->pivot, quat_rotate(turn, vec3_sub(pose.position, override->pivot))),
                       quat_mul(turn, pose.rotation)};
}

void camera_enforce(World *world) {
    const CameraOverride *override = &world->override;
    if (!override->lens_fields && !override->has_pose && !override->turns)
        return;
    Entity *camera = world_camera(world);
    enforce_lens(world, camera);
    // A camera that has just become active is not turned until the tick ends, so that a script can place it.
    if (!override->has_pose && !(override->turns && camera->id == world->turned))
        return;
    const Transform start = override->has_pose ? override->pose : world->unturned;
    const Transform pose = override->turns ? turned(override, start) : start;
    camera_place(world, camera, pose.position, pose.rotation);
}

void camera_apply_override(World *world, bool rig_placed) {
    const EntityId camera = world_camera(world)->id;
    if (world->override.turns && (rig_placed || camera != world->turned))
        world->turned = camera, world->unturned = camera_pose(world);
    camera_enforce(world);
}

void camera_override(World *world, const CameraOverride *override) {
    world->override = *override;
    camera_apply_override(world, false);
}

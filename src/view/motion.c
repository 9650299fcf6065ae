#include "view/motion.h"

#include "world/camera.h"

#define JUMP_STUDS 16.0 // in one tick, nearly the speed of sound
#define JUMP_COSINE 0.7 // 45 degrees in one tick

static bool moved_smoothly(Vec3 from, Vec3 to) {
    return vec3_length(vec3_sub(to, from)) < JUMP_STUDS;
}

static bool turned_smoothly(Vec3 from, Vec3 to) {
    return vec3_dot(from, to) > JUMP_COSINE * vec3_length(from) * vec3_length(to);
}

// Blends direction and length apart, so that what spins does not shrink.
static Vec3 blend_axis(Vec3 from, Vec3 to, double fraction) {
    const double length = vec3_length(from) + (vec3_length(to) - vec3_length(from)) * fraction;
    return vec3_scale(vec3_normalize(vec3_lerp(vec3_normalize(from), vec3_normalize(to), fraction)), length);
}

void motion_blend_instance(const Affine *from, double fraction, gn_instance_desc *instance) {
    if (!moved_smoothly(from->origin, vec3_from_doubles(instance->position)))
        return;
    vec3_to_doubles(vec3_lerp(from->origin, vec3_from_doubles(instance->position), fraction),
                    instance->position);
    for (int axis = 0; axis < 3; axis++)
        if (!turned_smoothly(from->axes[axis], vec3_from_floats(instance->axes[axis])))
            return;
    for (int axis = 0; axis < 3; axis++)
        vec3_to_floats(blend_axis(from->axes[axis], vec3_from_floats(instance->axes[axis]), fraction),
                       instance->axes[axis]);
}

void motion_blend_lights(const LightList *from, const LightList *to, double fraction, gn_light *between) {
    for (size_t i = 0; i < to->count; i++) {
        const gn_light *now = &to->items[i], *before = i < from->count ? &from->items[i] : now;
        between[i] = *now;
        if (before->owner != now->owner ||
            !moved_smoothly(vec3_from_doubles(before->position), vec3_from_doubles(now->position)))
            continue;
        vec3_to_doubles(
            vec3_lerp(vec3_from_doubles(before->position), vec3_from_doubles(now->position), fraction),
            between[i].position);
        const Vec3 aimed = vec3_from_floats(before->direction), aim = vec3_from_floats(now->direction);
        if (turned_smoothly(aimed, aim))
            vec3_to_floats(blend_axis(aimed, aim, fraction), between[i].direction);
    }
}

CameraAnchor motion_camera_anchor(const World *world) {
    const Entity *camera = world_camera(world);
    const CameraOrbit *orbit = entity_component(camera, COMPONENT_CAMERA_ORBIT);
    if (!orbit && !entity_has(camera, COMPONENT_CAMERA_FLY))
        return (CameraAnchor){camera->id, 0, false, entity_transform(camera).origin, entity_rotation(camera)};
    const Entity *subject = orbit ? world_find(world, orbit->subject) : NULL;
    if (!subject)
        return (CameraAnchor){camera->id, 0, true};
    return (CameraAnchor){camera->id, subject->id, true, entity_transform(subject).origin};
}

void motion_blend_camera(const CameraAnchor *from, const CameraAnchor *to, double fraction,
                         gn_camera *camera) {
    if (from->camera != to->camera || from->subject != to->subject || from->rigged != to->rigged ||
        !moved_smoothly(from->position, to->position))
        return;
    const Vec3 back = vec3_scale(vec3_sub(from->position, to->position), 1 - fraction);
    vec3_to_doubles(vec3_add(vec3_from_doubles(camera->position), back), camera->position);

    const Quat a = from->rotation, b = to->rotation;
    const double half_cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    if (to->rigged || 2 * half_cosine * half_cosine - 1 < JUMP_COSINE)
        return;
    const double s = copysign(1 - fraction, half_cosine), t = fraction;
    const Quat q =
        quat_normalize((Quat){a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t});
    vec3_to_doubles((Vec3){q.x, q.y, q.z}, camera->rotation);
    camera->rotation[3] = q.w;
}

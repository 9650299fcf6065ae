// Where entities are in the world. Nothing is cached, so nothing can be stale, and most entities are roots.
#include "world/rotation.h"
#include "world/world.h"

Affine entity_local_transform(const Entity *entity) {
    return affine_from_parts(entity->base.position, entity->base.rotation, entity->base.scale);
}

Affine entity_transform(const Entity *entity) {
    Affine map = entity_local_transform(entity);
    while ((entity = entity->parent)) {
        const Affine outer = entity_local_transform(entity);
        map = affine_mul(&outer, &map);
    }
    return map;
}

Quat entity_rotation(const Entity *entity) {
    Quat rotation = entity->base.rotation;
    while ((entity = entity->parent))
        rotation = quat_mul(entity->base.rotation, rotation);
    return rotation;
}

Transform entity_to_local(const Entity *entity, Transform in_world) {
    if (!entity->parent)
        return in_world;
    const Affine world_from_parent = entity_transform(entity->parent);
    Affine parent_from_world;
    const bool flat = !affine_invert(&world_from_parent, &parent_from_world);
    return (Transform){flat ? entity->base.position : affine_point(&parent_from_world, in_world.position),
                       quat_mul(quat_conjugate(entity_rotation(entity->parent)), in_world.rotation)};
}

bool entity_look_at(World *world, Entity *entity, Vec3 point, Error *error) {
    const Quat in_world = quat_look(vec3_sub(point, entity_transform(entity).origin));
    const Transform local = entity_to_local(entity, (Transform){point, in_world});
    // A stretched or mirrored parent bends directions, so what is left of the aim is taken in its own space.
    const Vec3 wanted = vec3_normalize(vec3_sub(local.position, entity->base.position));
    const Vec3 forward = quat_rotate(local.rotation, (Vec3){0, 0, -1});
    const bool bent = vec3_length(wanted) > 0 && vec3_length(vec3_sub(wanted, forward)) > 1e-7;
    const Quat rotation = bent ? quat_look(wanted) : local.rotation;
    return entity_set(world, entity, FIELD_ROTATION, (Value){.rotation = rotation}, error);
}

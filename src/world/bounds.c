#include "world/drawable.h"

static Bounds mesh_bounds(const Affine *world_from_mesh, const Mesh *mesh, const Pose *pose) {
    const PosedBoxes posed = {mesh->bounds,
                              MIN(mesh->joint_count, pose->joints.count),
                              pose->morph_weights.count,
                              mesh->joint_bounds,
                              mesh->morph_bounds,
                              (const float(*)[3][4])pose->joints.items,
                              pose->morph_weights.items};
    return bounds_of_pose(world_from_mesh, &posed);
}

bool world_bounds(const World *world, Bounds *bounds) {
    *bounds = BOUNDS_EMPTY;
    Pose pose = {0};
    world_each (entity, world, COMPONENT_BASE) {
        Drawable drawable;
        if (!entity_drawable(world, entity, &drawable) || drawable.opacity == 0)
            continue;
        const Mesh *mesh = drawable.mesh ? store_mesh(world_store(world), drawable.mesh, NULL) : NULL;
        const bool posed = mesh && drawable.posed && entity_pose(world, entity, &pose, NULL);
        *bounds =
            bounds_join(*bounds, mesh ? mesh_bounds(&drawable.transform, mesh, posed ? &pose : &(Pose){0})
                                      : bounds_of_box(&drawable.transform, UNIT_BOX));
    }
    pose_free(&pose);
    return bounds->low.x <= bounds->high.x;
}

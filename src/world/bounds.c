#include "world/drawable.h"

Bounds bounds_of_box(const Affine *map, MeshBox box) {
    const Vec3 center = affine_point(map, box_centre(box)), extent = affine_extent(map, box_half(box));
    return (Bounds){vec3_sub(center, extent), vec3_add(center, extent)};
}

static void widen(float *low, float *high, float weight, float offset_low, float offset_high) {
    *low += MIN(weight * offset_low, weight * offset_high);
    *high += MAX(weight * offset_low, weight * offset_high);
}

static MeshBox morphed(MeshBox box, const Mesh *mesh, const Pose *pose) {
    for (size_t i = 0; i < pose->morph_weights.count; i++) {
        const MeshBox offsets = mesh->morph_bounds[i];
        const float weight = pose->morph_weights.items[i];
        widen(&box.low.x, &box.high.x, weight, offsets.low.x, offsets.high.x);
        widen(&box.low.y, &box.high.y, weight, offsets.low.y, offsets.high.y);
        widen(&box.low.z, &box.high.z, weight, offsets.low.z, offsets.high.z);
    }
    return box;
}

// A skinned vertex is a blend of places that each lie in one joint's box.
static Bounds mesh_bounds(const Affine *world_from_mesh, const Mesh *mesh, const Pose *pose) {
    if (!pose->joints.count)
        return bounds_of_box(world_from_mesh, morphed(mesh->bounds, mesh, pose));
    Bounds bounds = BOUNDS_EMPTY;
    for (uint32_t joint = 0; joint < MIN(mesh->joint_count, pose->joints.count); joint++) {
        const MeshBox box = mesh->joint_bounds[joint];
        const JointMatrix *matrix = &pose->joints.items[joint];
        Affine map;
        for (int i = 0; i < 4; i++)
            *(i < 3 ? &map.axes[i] : &map.origin) =
                (Vec3){matrix->rows[0][i], matrix->rows[1][i], matrix->rows[2][i]};
        map = affine_mul(world_from_mesh, &map);
        if (box.low.x <= box.high.x)
            bounds = bounds_join(bounds, bounds_of_box(&map, morphed(box, mesh, pose)));
    }
    return bounds;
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

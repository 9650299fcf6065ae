// Solids are clipped plane by plane (Haines, "Fast ray-convex polyhedron intersection", Graphics Gems II).
// Triangles follow Moller and Trumbore, "Fast, minimum storage ray/triangle intersection", 1997.
#include "world/intersect.h"

// The part of a ray that is inside a convex solid.
typedef struct Passage {
    Contact entry;
    double exit;
} Passage;

static void narrow(Passage *passage, Contact entry, double exit) {
    if (entry.t > passage->entry.t)
        passage->entry = entry;
    passage->exit = MIN(passage->exit, exit);
}

// Keeps the points with dot(normal, p) <= offset.
static void clip_to_plane(Passage *passage, Ray ray, Vec3 normal, double offset) {
    const double approach = vec3_dot(normal, ray.direction), room = offset - vec3_dot(normal, ray.origin);
    if (approach < 0)
        narrow(passage, (Contact){room / approach, normal}, INFINITY);
    else if (approach > 0 || room < 0)
        passage->exit = MIN(passage->exit, approach > 0 ? room / approach : -INFINITY);
}

// Keeps the points within 0.5 of the origin, measured along the axes in `mask`.
static void clip_to_round(Passage *passage, Ray ray, Vec3 mask) {
    const Vec3 origin = vec3_mul(ray.origin, mask), direction = vec3_mul(ray.direction, mask);
    const double speed = vec3_dot(direction, direction);
    // Working from the closest point keeps the precision when the ray starts far away.
    const double middle = speed > 0 ? -vec3_dot(origin, direction) / speed : 0;
    const Vec3 closest = vec3_add(origin, vec3_scale(direction, middle));
    const double room = 0.25 - vec3_dot(closest, closest);
    if (room < 0) {
        passage->exit = -INFINITY;
    } else if (speed > 0) {
        const double half = sqrt(room / speed);
        narrow(passage, (Contact){middle - half, vec3_sub(closest, vec3_scale(direction, half))},
               middle + half);
    }
}

static void clip_to_slab(Passage *passage, Ray ray, Vec3 axis) {
    clip_to_plane(passage, ray, axis, 0.5);
    clip_to_plane(passage, ray, vec3_scale(axis, -1), 0.5);
}

bool intersect_shape(Ray ray, gn_shape shape, Contact *nearest) {
    Passage passage = {{.t = -INFINITY}, INFINITY};
    if (shape == GN_SHAPE_SPHERE) {
        clip_to_round(&passage, ray, (Vec3){1, 1, 1});
    } else if (shape == GN_SHAPE_CYLINDER) {
        clip_to_round(&passage, ray, (Vec3){1, 0, 1});
        clip_to_slab(&passage, ray, (Vec3){0, 1, 0});
    } else {
        clip_to_slab(&passage, ray, (Vec3){1, 0, 0});
        clip_to_slab(&passage, ray, (Vec3){0, 1, 0});
        clip_to_slab(&passage, ray, (Vec3){0, 0, 1});
    }
    if (shape == GN_SHAPE_WEDGE)
        clip_to_plane(&passage, ray, (Vec3){0, 1, -1}, 0);
    if (shape == GN_SHAPE_CORNER_WEDGE) {
        clip_to_plane(&passage, ray, (Vec3){-1, 1, 0}, 0);
        clip_to_plane(&passage, ray, (Vec3){0, 1, 1}, 0);
    }
    if (!(passage.entry.t >= 0 && passage.entry.t <= passage.exit && passage.entry.t < nearest->t))
        return false;
    *nearest = passage.entry;
    return true;
}

static inline void clip_axis(double origin, double direction, double low, double high, double *from,
                             double *to) {
    if (direction == 0) {
        *to = origin < low || origin > high ? -INFINITY : *to;
        return;
    }
    const double a = (low - origin) / direction, b = (high - origin) / direction;
    *from = MAX(*from, MIN(a, b));
    *to = MIN(*to, MAX(a, b));
}

bool ray_touches_box(const Ray *ray, const Bounds *box, double limit) {
    double from = 0;
    clip_axis(ray->origin.x, ray->direction.x, box->low.x, box->high.x, &from, &limit);
    clip_axis(ray->origin.y, ray->direction.y, box->low.y, box->high.y, &from, &limit);
    clip_axis(ray->origin.z, ray->direction.z, box->low.z, box->high.z, &from, &limit);
    return from <= limit * (1 + 1e-12) && box->low.x <= box->high.x;
}

static bool intersect_triangle(Ray ray, Vec3 a, Vec3 b, Vec3 c, Contact *nearest) {
    const double slack = 1e-12; // so that rounding opens no crack along a shared edge
    const Vec3 first = vec3_sub(b, a), second = vec3_sub(c, a), normal = vec3_cross(first, second);
    const double facing = -vec3_dot(normal, ray.direction);
    if (facing == 0)
        return false;
    const Vec3 offset = vec3_sub(ray.origin, a), across = vec3_cross(offset, ray.direction);
    const double u = vec3_dot(second, across) / facing, v = -vec3_dot(first, across) / facing;
    const double t = vec3_dot(normal, offset) / facing;
    if (!(u >= -slack && v >= -slack && u + v <= 1 + slack && t >= 0 && t < nearest->t))
        return false;
    *nearest = (Contact){t, vec3_scale(normal, facing > 0 ? 1 : -1)};
    return true;
}

bool intersect_mesh(Ray ray, const Mesh *mesh, Contact *nearest) {
    bool hit = false;
    const MeshLod *level = &mesh->lods[0];
    for (uint32_t at = level->first_node; at < level->first_node + level->node_count;) {
        const MeshNode *node = &mesh->nodes[at];
        const bool touched =
            ray_touches_box(&ray, &(Bounds){from_vec3(node->low), from_vec3(node->high)}, nearest->t);
        at = touched ? at + 1 : node->skip;
        for (uint32_t i = 0; touched && node->meshlet != MESH_NO_MESHLET && i < MESHLET_TRIANGLES; i++) {
            const uvec3 corners = mesh->triangles[(size_t)node->meshlet * MESHLET_TRIANGLES + i];
            hit |= intersect_triangle(ray, from_vec3(mesh->positions[corners.x]),
                                      from_vec3(mesh->positions[corners.y]),
                                      from_vec3(mesh->positions[corners.z]), nearest);
        }
    }
    return hit;
}

#include "base/geometry.h"

Affine affine_from_parts(Vec3 position, Quat rotation, Vec3 scale) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    return (Affine){
        .axes =
            {vec3_scale((Vec3){1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}, scale.x),
             vec3_scale((Vec3){2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}, scale.y),
             vec3_scale((Vec3){2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}, scale.z)},
        .origin = position,
    };
}

Affine affine_mul(const Affine *outer, const Affine *inner) {
    Affine product = {.origin = affine_point(outer, inner->origin)};
    for (int i = 0; i < 3; i++)
        product.axes[i] = affine_vector(outer, inner->axes[i]);
    return product;
}

bool affine_invert(const Affine *map, Affine *inverse) {
    const double scale = 1 / affine_determinant(map);
    if (!isfinite(scale))
        return false;
    const Vec3 x = vec3_scale(vec3_cross(map->axes[1], map->axes[2]), scale);
    const Vec3 y = vec3_scale(vec3_cross(map->axes[2], map->axes[0]), scale);
    const Vec3 z = vec3_scale(vec3_cross(map->axes[0], map->axes[1]), scale);
    const Vec3 back = vec3_scale(map->origin, -1);
    *inverse = (Affine){.axes = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
    inverse->origin = affine_vector(inverse, back);
    return true;
}

Quat quat_mul(Quat a, Quat b) {
    return (Quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Quat quat_normalize(Quat q) {
    const double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return length > 0 ? (Quat){q.x / length, q.y / length, q.z / length, q.w / length} : QUAT_IDENTITY;
}

Quat quat_from_axis_angle(Vec3 unit_axis, double radians) {
    const Vec3 v = vec3_scale(unit_axis, sin(radians / 2));
    return (Quat){v.x, v.y, v.z, cos(radians / 2)};
}

// Shepperd's method: each candidate is the quaternion times one of its own components, so take the largest.
Quat quat_from_axes(const Vec3 axes[3]) {
    const Vec3 x = axes[0], y = axes[1], z = axes[2];
    if (x.x + y.y + z.z > 0)
        return quat_normalize((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x > y.y && x.x > z.z)
        return quat_normalize((Quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y});
    if (y.y > z.z)
        return quat_normalize((Quat){y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z});
    return quat_normalize((Quat){z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat quat_look(Vec3 forward) {
    if (vec3_dot(forward, forward) == 0)
        return QUAT_IDENTITY;
    const Vec3 back = vec3_normalize(vec3_scale(forward, -1));
    const bool vertical = hypot(back.x, back.z) < 1e-12;
    const Vec3 right = vertical ? (Vec3){1, 0, 0} : vec3_normalize((Vec3){back.z, 0, -back.x});
    return quat_from_axes((Vec3[3]){right, vec3_cross(back, right), back});
}

Vec3 quat_rotate(Quat q, Vec3 v) {
    const Vec3 axis = {q.x, q.y, q.z}, twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add(v, vec3_scale(twice, q.w)), vec3_cross(axis, twice));
}

Vec3 sun_direction(double azimuth_degrees, double elevation_degrees) {
    const double azimuth = azimuth_degrees * RADIANS_PER_DEGREE,
                 elevation = elevation_degrees * RADIANS_PER_DEGREE;
    return (Vec3){sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation)};
}

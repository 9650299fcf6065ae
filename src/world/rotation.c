#include "world/rotation.h"

Quat quat_from_euler(Vec3 degrees) {
    const Vec3 half = vec3_scale(degrees, RADIANS_PER_DEGREE / 2);
    const Quat x = {sin(half.x), 0, 0, cos(half.x)}, y = {0, sin(half.y), 0, cos(half.y)},
               z = {0, 0, sin(half.z), cos(half.z)};
    return quat_mul(quat_mul(y, x), z);
}

// Rounding hides the last bits of the trigonometry, so that 90 degrees read back as 90.
static double tidy_degrees(double radians) {
    return round(radians / RADIANS_PER_DEGREE * 1e10) / 1e10 + 0.0;
}

Vec3 quat_to_euler(Quat q) {
    const Affine map = affine_from_parts((Vec3){0}, q, (Vec3){1, 1, 1});
    const Vec3 x = map.axes[0], y = map.axes[1], z = map.axes[2];
    const double level = hypot(z.x, z.z), pitch = tidy_degrees(atan2(-z.y, level));
    if (level < 1e-9) // straight up or down, where yaw and roll are one turn
        return (Vec3){pitch, tidy_degrees(atan2(-x.z, x.x)), 0};
    return (Vec3){pitch, tidy_degrees(atan2(z.x, z.z)), tidy_degrees(atan2(x.y, y.y))};
}

Quat quat_slerp(Quat from, Quat to, double t) {
    const Quat turn = quat_mul(quat_conjugate(from), to);
    const Vec3 axis = vec3_scale((Vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    const double angle = 2 * atan2(vec3_length(axis), fabs(turn.w));
    return quat_mul(from, quat_from_axis_angle(vec3_normalize(axis), angle * t));
}

Vec3 transform_point(Transform transform, Vec3 point) {
    return vec3_add(transform.position, quat_rotate(transform.rotation, point));
}

Transform transform_mul(Transform outer, Transform inner) {
    return (Transform){transform_point(outer, inner.position), quat_mul(outer.rotation, inner.rotation)};
}

Transform transform_invert(Transform transform) {
    const Quat back = quat_conjugate(transform.rotation);
    return (Transform){quat_rotate(back, vec3_scale(transform.position, -1)), back};
}

// Euler angles, blends and rigid transforms.
#pragma once

#include "world/components.h"

static inline Quat quat_conjugate(Quat q) {
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

// Degrees about X, Y and Z, composed as Ry * Rx * Rz.
Quat quat_from_euler(Vec3 degrees);
// X lies within 90 degrees of zero, and the others within 180.
Vec3 quat_to_euler(Quat q);
// The short way round, at a steady rate.
Quat quat_slerp(Quat from, Quat to, double t);

Vec3 transform_point(Transform transform, Vec3 point);
// Applies `inner`, then `outer`.
Transform transform_mul(Transform outer, Transform inner);
Transform transform_invert(Transform transform);

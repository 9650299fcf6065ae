// Vectors, rotations and affine maps in double precision, so that a world may lie far from the origin.
#pragma once

#include <math.h>

#include "base/common.h"
#include "base/glsl.h"

typedef struct Vec3 {
    double x, y, z;
} Vec3;

typedef struct Quat {
    double x, y, z, w;
} Quat;

// Takes p to origin + p.x * axes[0] + p.y * axes[1] + p.z * axes[2].
typedef struct Affine {
    Vec3 axes[3];
    Vec3 origin;
} Affine;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define AFFINE_IDENTITY ((Affine){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
#define RADIANS_PER_DEGREE (M_PI / 180)

static inline vec3 to_vec3(Vec3 v) {
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline Vec3 from_vec3(vec3 v) {
    return (Vec3){v.x, v.y, v.z};
}

static inline Vec3 vec3_from_floats(const float v[3]) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline void vec3_to_floats(Vec3 v, float out[3]) {
    out[0] = (float)v.x, out[1] = (float)v.y, out[2] = (float)v.z;
}

static inline Vec3 vec3_from_doubles(const double v[3]) {
    return (Vec3){v[0], v[1], v[2]};
}

static inline void vec3_to_doubles(Vec3 v, double out[3]) {
    out[0] = v.x, out[1] = v.y, out[2] = v.z;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_mul(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline Vec3 vec3_scale(Vec3 v, double factor) {
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) {
    return vec3_add(a, vec3_scale(vec3_sub(b, a), t));
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b) {
    return (Vec3){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b) {
    return (Vec3){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};
}

static inline Vec3 vec3_abs(Vec3 v) {
    return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 v) {
    return sqrt(vec3_dot(v, v));
}

// Zero stays zero.
static inline Vec3 vec3_normalize(Vec3 v) {
    const double length = vec3_length(v);
    return length > 0 ? vec3_scale(v, 1 / length) : v;
}

static inline Vec3 affine_vector(const Affine *map, Vec3 v) {
    return vec3_add(vec3_add(vec3_scale(map->axes[0], v.x), vec3_scale(map->axes[1], v.y)),
                    vec3_scale(map->axes[2], v.z));
}

static inline Vec3 affine_point(const Affine *map, Vec3 p) {
    return vec3_add(affine_vector(map, p), map->origin);
}

// Half the size of the axis-aligned box round a mapped box of half-size `half`.
static inline Vec3 affine_extent(const Affine *map, Vec3 half) {
    const Affine widest = {.axes = {vec3_abs(map->axes[0]), vec3_abs(map->axes[1]), vec3_abs(map->axes[2])}};
    return affine_vector(&widest, half);
}

static inline double affine_determinant(const Affine *map) {
    return vec3_dot(map->axes[0], vec3_cross(map->axes[1], map->axes[2]));
}

// Scales, then rotates, then moves.
Affine affine_from_parts(Vec3 position, Quat rotation, Vec3 scale);
// Applies `inner`, then `outer`.
Affine affine_mul(const Affine *outer, const Affine *inner);
// False if the map flattens space.
bool affine_invert(const Affine *map, Affine *inverse);

// Rotates by `b`, then by `a`.
Quat quat_mul(Quat a, Quat b);
// Zero becomes the identity.
Quat quat_normalize(Quat q);
Quat quat_from_axis_angle(Vec3 unit_axis, double radians);
// The rotation that takes X, Y and Z to these orthonormal, right-handed axes.
Quat quat_from_axes(const Vec3 axes[3]);
// Turns -Z to `forward`, keeping +Y as near to up as it can. Straight down, -Z is at the top.
Quat quat_look(Vec3 forward);
Vec3 quat_rotate(Quat q, Vec3 v);

// The unit vector to the sun. Azimuth 0 is north (-Z) and 90 is east (+X).
Vec3 sun_direction(double azimuth_degrees, double elevation_degrees);

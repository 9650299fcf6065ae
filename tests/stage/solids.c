#include "stage/solids.h"

// The points p with dot(normal, p) <= offset.
typedef struct HalfSpace {
    Vec3 normal;
    double offset;
} HalfSpace;

// Every shape is the unit cube cut by further planes or by a quadric.
static const HalfSpace half_spaces[] = {
    {{1, 0, 0}, 0.5},  {{-1, 0, 0}, 0.5}, {{0, 1, 0}, 0.5}, {{0, -1, 0}, 0.5}, {{0, 0, 1}, 0.5},
    {{0, 0, -1}, 0.5}, {{0, 1, -1}, 0},   {{-1, 1, 0}, 0},  {{0, 1, 1}, 0},
};
enum { CUBE_FACES = 6, WEDGE_SLOPE = 6, CORNER_SLOPE_X, CORNER_SLOPE_Z, CURVED_FACE };

static void narrow(Crossing *crossing, double enter, double leave, Vec3 normal, uint32_t face) {
    if (enter > crossing->enter)
        *crossing = (Crossing){enter, crossing->leave, normal, face, crossing->curved};
    crossing->leave = MIN(crossing->leave, leave);
}

static void cut_by_plane(Crossing *crossing, uint32_t face, Vec3 origin, Vec3 direction) {
    const HalfSpace *half = &half_spaces[face];
    const double room = half->offset - vec3_dot(half->normal, origin),
                 rate = vec3_dot(half->normal, direction);
    if (rate < 0)
        narrow(crossing, room / rate, INFINITY, half->normal, face);
    else if (rate > 0)
        narrow(crossing, -INFINITY, room / rate, half->normal, face);
    else if (room < 0)
        crossing->leave = -INFINITY;
}

// Cuts by |p * axes| <= 0.5, measuring from the line's nearest approach so that far origins lose nothing.
static void cut_by_quadric(Crossing *crossing, Vec3 axes, Vec3 origin, Vec3 direction) {
    const Vec3 from = vec3_mul(origin, axes), along = vec3_mul(direction, axes);
    const double speed_squared = vec3_dot(along, along);
    const double middle = speed_squared > 0 ? -vec3_dot(from, along) / speed_squared : 0;
    const Vec3 nearest = vec3_add(from, vec3_scale(along, middle));
    const double room = 0.25 - vec3_dot(nearest, nearest);
    crossing->curved = true;
    if (room < 0) {
        crossing->leave = -INFINITY;
    } else if (speed_squared > 0) {
        const double half = sqrt(room / speed_squared);
        narrow(crossing, middle - half, middle + half, vec3_sub(nearest, vec3_scale(along, half)),
               CURVED_FACE);
    }
}

bool cross_solid(gn_shape shape, Vec3 origin, Vec3 direction, Crossing *crossing) {
    *crossing = (Crossing){.enter = -INFINITY, .leave = INFINITY};
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        cut_by_plane(crossing, face, origin, direction);
    if (shape == GN_SHAPE_SPHERE || shape == GN_SHAPE_CYLINDER)
        cut_by_quadric(crossing, (Vec3){1, shape == GN_SHAPE_SPHERE, 1}, origin, direction);
    if (shape == GN_SHAPE_WEDGE)
        cut_by_plane(crossing, WEDGE_SLOPE, origin, direction);
    if (shape == GN_SHAPE_CORNER_WEDGE) {
        cut_by_plane(crossing, CORNER_SLOPE_X, origin, direction);
        cut_by_plane(crossing, CORNER_SLOPE_Z, origin, direction);
    }
    return crossing->enter < crossing->leave;
}

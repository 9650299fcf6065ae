#include "session/fit.h"

#include "world/lens.h"

enum { MAX_VERTICES = 1 << 21, CIRCLE_POINTS = 32 }; // past that many vertices, boxes stand in for meshes
#define FILL 0.9                                     // of the picture's width or height
#define CLEARANCE 0.1 // of the scene's radius, between it and an orthographic camera

// One axis of the picture. Its two sides are planes, each pushed out until it touches the scene.
typedef struct Sides {
    Vec3 axis;
    double slopes[2];  // how fast the upper and the lower one spread with depth; zero if they are parallel
    double offsets[2]; // how far out they lie, at the scene's middle
} Sides;

typedef struct Fit {
    Vec3 middle, back;
    Sides across, up;
    double front; // how far the scene comes towards the camera
} Fit;

static Sides start_sides(Vec3 axis, double tangent, double shift) {
    return (Sides){
        axis, {tangent * (FILL - 2 * shift), tangent * (FILL + 2 * shift)}, {-INFINITY, -INFINITY}};
}

static Fit start_fit(const Bounds *bounds, const Shot *shot) {
    double tangents[2] = {0};
    if (shot->lens.ortho_height == 0)
        lens_half_size(&shot->lens, shot->aspect, tangents);
    return (Fit){bounds_middle(bounds), quat_rotate(shot->rotation, (Vec3){0, 0, 1}),
                 start_sides(quat_rotate(shot->rotation, (Vec3){1, 0, 0}), tangents[0], shot->lens.shift_x),
                 start_sides(quat_rotate(shot->rotation, (Vec3){0, 1, 0}), tangents[1], shot->lens.shift_y),
                 -INFINITY};
}

static void push_sides(Sides *sides, Vec3 point, double z) {
    const double along = vec3_dot(point, sides->axis);
    sides->offsets[0] = MAX(sides->offsets[0], z * sides->slopes[0] + along);
    sides->offsets[1] = MAX(sides->offsets[1], z * sides->slopes[1] - along);
}

static void add_point(Fit *fit, Vec3 point) {
    const Vec3 p = vec3_sub(point, fit->middle);
    const double z = vec3_dot(p, fit->back);
    push_sides(&fit->across, p, z), push_sides(&fit->up, p, z);
    fit->front = MAX(fit->front, z);
}

static double gap(const Sides *sides) {
    return sides->offsets[0] + sides->offsets[1];
}

// How far back the two planes meet.
static double apex(const Sides *sides) {
    return gap(sides) / (sides->slopes[0] + sides->slopes[1]);
}

// The move that leaves the same margin on both sides, for a camera that far back.
static Vec3 centring(const Sides *sides, double distance) {
    return vec3_scale(
        sides->axis,
        (sides->offsets[0] - sides->offsets[1] - distance * (sides->slopes[0] - sides->slopes[1])) / 2);
}

static Framed conclude(const Fit *fit, const Bounds *bounds, const Shot *shot) {
    Framed framed = {.distance = fit->front + CLEARANCE * bounds_radius(bounds)};
    if (shot->lens.ortho_height > 0)
        framed.ortho_height =
            MAX(gap(&fit->across) / (shot->aspect * shot->lens.pixel_aspect), gap(&fit->up)) / FILL;
    else
        framed.distance = MAX(apex(&fit->across), apex(&fit->up));
    framed.center = vec3_add(
        fit->middle, vec3_add(centring(&fit->across, framed.distance), centring(&fit->up, framed.distance)));
    return framed;
}

static Vec3 corner(const Bounds *box, int index) {
    return (Vec3){(index & 1 ? box->high : box->low).x, (index & 2 ? box->high : box->low).y,
                  (index & 4 ? box->high : box->low).z};
}

static void add_box(Fit *fit, const Affine *map, Bounds box) {
    for (int i = 0; i < 8; i++)
        add_point(fit, affine_point(map, corner(&box, i)));
}

Framed fit_tight(const World *world, const Bounds *bounds, const Shot *shot) {
    Fit fit = start_fit(bounds, shot);
    size_t vertices = 0;
    world_each (entity, world, COMPONENT_BASE) {
        Drawable drawable;
        if (!entity_drawable(world, entity, &drawable) || drawable.opacity == 0)
            continue;
        const Affine *map = &drawable.transform;
        const Mesh *mesh = drawable.mesh ? store_mesh(world_store(world), drawable.mesh, NULL) : NULL;
        if (drawable.posed)
            add_box(&fit, &AFFINE_IDENTITY, *bounds);
        else if (!mesh || (vertices += mesh->vertex_count) > MAX_VERTICES)
            add_box(&fit, map, bounds_of_box(&AFFINE_IDENTITY, mesh ? mesh->bounds : UNIT_BOX));
        else
            for (const vec3 *p = mesh->positions; p < mesh->positions + mesh->vertex_count; p++)
                add_point(&fit, affine_point(map, from_vec3(*p)));
    }
    return conclude(&fit, bounds, shot);
}

// How far back a camera that stays on the axis through the middle must stand. Where the view axis lies at the
// picture's edge or past it, no distance would do, and that side is let go.
static double distance_on_axis(const Sides *sides) {
    double distance = 0;
    for (int i = 0; i < 2; i++)
        if (sides->slopes[i] > 0.1 * sides->slopes[!i])
            distance = MAX(distance, sides->offsets[i] / sides->slopes[i]);
    return distance;
}

Framed fit_all_round(const Bounds *bounds, const Shot *shot) {
    Fit fit = start_fit(bounds, shot);
    const Vec3 half = vec3_sub(bounds->high, fit.middle);
    const double radius = hypot(half.x, half.z);
    for (int i = 0; i < 2 * CIRCLE_POINTS; i++) {
        const double angle = 2 * M_PI * i / CIRCLE_POINTS, y = i < CIRCLE_POINTS ? half.y : -half.y;
        add_point(&fit, vec3_add(fit.middle, (Vec3){radius * cos(angle), y, radius * sin(angle)}));
    }
    if (shot->lens.ortho_height == 0)
        return (Framed){fit.middle, MAX(distance_on_axis(&fit.across), distance_on_axis(&fit.up))};
    return (Framed){fit.middle, (1 + CLEARANCE) * bounds_radius(bounds),
                    conclude(&fit, bounds, shot).ortho_height};
}

float fit_reach(const Bounds *bounds, const gn_camera *camera) {
    return (float)(vec3_length(vec3_sub(vec3_from_doubles(camera->position), bounds_middle(bounds))) +
                   2 * bounds_radius(bounds));
}

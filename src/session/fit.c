#include "session/fit.h"

enum { MAX_VERTICES = 1 << 21, CIRCLE_POINTS = 32 }; // past that many vertices, boxes stand in for meshes
#define FILL 0.9                                     // of the picture's width or height

// The four sides of the view, each pushed out until it touches the scene.
typedef struct Fit {
    Vec3 middle, right, up, back;
    double tangent_x, tangent_y;
    double to_right, to_left, to_top, to_bottom;
} Fit;

static Fit start_fit(const Bounds *bounds, const Shot *shot) {
    const double tangent = FILL * tan(shot->fov_y / 2);
    return (Fit){.middle = bounds_middle(bounds),
                 .right = quat_rotate(shot->rotation, (Vec3){1, 0, 0}),
                 .up = quat_rotate(shot->rotation, (Vec3){0, 1, 0}),
                 .back = quat_rotate(shot->rotation, (Vec3){0, 0, 1}),
                 .tangent_x = tangent * shot->aspect,
                 .tangent_y = tangent,
                 -INFINITY,
                 -INFINITY,
                 -INFINITY,
                 -INFINITY};
}

static void add_point(Fit *fit, Vec3 point) {
    const Vec3 p = vec3_sub(point, fit->middle);
    const double x = vec3_dot(p, fit->right), y = vec3_dot(p, fit->up), z = vec3_dot(p, fit->back);
    fit->to_right = MAX(fit->to_right, z * fit->tangent_x + x);
    fit->to_left = MAX(fit->to_left, z * fit->tangent_x - x);
    fit->to_top = MAX(fit->to_top, z * fit->tangent_y + y);
    fit->to_bottom = MAX(fit->to_bottom, z * fit->tangent_y - y);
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
    const Vec3 shift = vec3_add(vec3_scale(fit.right, (fit.to_right - fit.to_left) / 2),
                                vec3_scale(fit.up, (fit.to_top - fit.to_bottom) / 2));
    return (Framed){vec3_add(fit.middle, shift), MAX((fit.to_right + fit.to_left) / (2 * fit.tangent_x),
                                                     (fit.to_top + fit.to_bottom) / (2 * fit.tangent_y))};
}

Framed fit_all_round(const Bounds *bounds, const Shot *shot) {
    Fit fit = start_fit(bounds, shot);
    const Vec3 half = vec3_sub(bounds->high, fit.middle);
    const double radius = hypot(half.x, half.z);
    for (int i = 0; i < 2 * CIRCLE_POINTS; i++) {
        const double angle = 2 * M_PI * i / CIRCLE_POINTS, y = i < CIRCLE_POINTS ? half.y : -half.y;
        add_point(&fit, vec3_add(fit.middle, (Vec3){radius * cos(angle), y, radius * sin(angle)}));
    }
    return (Framed){fit.middle, MAX(MAX(fit.to_right, fit.to_left) / fit.tangent_x,
                                    MAX(fit.to_top, fit.to_bottom) / fit.tangent_y)};
}

float fit_reach(const Bounds *bounds, const gn_camera *camera) {
    return (float)(vec3_length(vec3_sub(vec3_from_doubles(camera->position), bounds_middle(bounds))) +
                   2 * bounds_radius(bounds));
}

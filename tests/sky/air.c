#include "sky/air.h"

// Kilometres from the planet's centre.
#define GROUND 6360.0
#define TOP 6460.0
#define EYE ((Vec3){0, GROUND + 1e-6, 0})
#define WHITE ((Vec3){1, 1, 1})

typedef struct Air {
    Vec3 rayleigh, mie, extinction;
} Air;

static Air air_at(Vec3 point) {
    const double height = vec3_length(point) - GROUND, aerosol = exp(-height / 1.2);
    const Vec3 rayleigh = vec3_scale((Vec3){5.802e-3, 13.558e-3, 33.1e-3}, exp(-height / 8));
    const Vec3 ozone = vec3_scale((Vec3){0.65e-3, 1.881e-3, 0.085e-3}, MAX(1 - fabs(height - 25) / 15, 0));
    return (Air){rayleigh, vec3_scale(WHITE, 3.996e-3 * aerosol),
                 vec3_add(vec3_add(rayleigh, ozone), vec3_scale(WHITE, 4.44e-3 * aerosol))};
}

static Vec3 decay(Vec3 depth) {
    return (Vec3){exp(-depth.x), exp(-depth.y), exp(-depth.z)};
}

// A walk along a ray to the ground or to space, in steps that lengthen.
typedef struct Walk {
    Vec3 origin, direction;
    double span;
    bool grounded;
    int steps, taken;

    Vec3 point; // the middle of the current step
    Air air;
    double stride;
    Vec3 depth, depth_to_point; // optical
} Walk;

static Walk walk_from(Vec3 origin, Vec3 direction, int steps) {
    const double along = vec3_dot(origin, direction), miss = vec3_dot(origin, origin) - along * along;
    const bool grounded = along < 0 && miss < GROUND * GROUND;
    const double span = grounded ? -along - sqrt(GROUND * GROUND - miss) : sqrt(TOP * TOP - miss) - along;
    return (Walk){origin, direction, span, grounded, steps};
}

static bool walk_on(Walk *walk) {
    if (walk->taken == walk->steps)
        return false;
    const double unit = (walk->taken++ + 0.5) / walk->steps;
    walk->point = vec3_add(walk->origin, vec3_scale(walk->direction, walk->span * unit * unit));
    walk->air = air_at(walk->point);
    walk->stride = 2 * walk->span * unit / walk->steps;
    const Vec3 half = vec3_scale(walk->air.extinction, walk->stride / 2);
    walk->depth_to_point = vec3_add(walk->depth, half);
    walk->depth = vec3_add(walk->depth_to_point, half);
    return true;
}

// The share of the light scattered in the current step that gets back to the origin, times its length.
static Vec3 walk_weight(const Walk *walk) {
    return vec3_scale(decay(walk->depth_to_point), walk->stride);
}

static Vec3 sunlight(Vec3 point, Vec3 to_sun, int steps) {
    Walk walk = walk_from(point, to_sun, steps);
    if (walk.grounded)
        return (Vec3){0};
    while (walk_on(&walk))
        continue;
    return decay(walk.depth);
}

// Equations 5 to 10: the second order from all round, and the higher ones as a geometric series.
static Vec3 scattered_light(Vec3 point, Vec3 to_sun) {
    enum { RAYS = 200, STEPS = 20 };
    Vec3 second = {0}, transfer = {0};
    for (int i = 0; i < RAYS; i++) {
        const double y = 2 * (i + 0.5) / RAYS - 1, level = sqrt(1 - y * y), turn = i * M_PI * (3 - sqrt(5));
        Walk walk = walk_from(point, (Vec3){level * cos(turn), y, level * sin(turn)}, STEPS);
        while (walk_on(&walk)) {
            const Vec3 share = vec3_mul(walk_weight(&walk), vec3_add(walk.air.rayleigh, walk.air.mie));
            second =
                vec3_add(second, vec3_scale(vec3_mul(share, sunlight(walk.point, to_sun, 10)), 0.25 / M_PI));
            transfer = vec3_add(transfer, share);
        }
        if (walk.grounded) {
            const Vec3 up = vec3_normalize(vec3_add(point, vec3_scale(walk.direction, walk.span)));
            const Vec3 lit = vec3_mul(decay(walk.depth), sunlight(vec3_scale(up, GROUND), to_sun, STEPS));
            second = vec3_add(second, vec3_scale(lit, 0.3 / M_PI * MAX(vec3_dot(up, to_sun), 0)));
        }
    }
    return (Vec3){second.x / (RAYS - transfer.x), second.y / (RAYS - transfer.y),
                  second.z / (RAYS - transfer.z)};
}

Vec3 air_transmittance(Vec3 to_sun) {
    return sunlight(EYE, to_sun, 2000);
}

Vec3 air_radiance(Vec3 direction, Vec3 to_sun) {
    const double c = vec3_dot(direction, to_sun), g = 0.8;
    const double rayleigh = 3 * (1 + c * c) / (16 * M_PI);
    const double mie =
        3 * (1 - g * g) * (1 + c * c) / (8 * M_PI * (2 + g * g) * pow(1 + g * g - 2 * g * c, 1.5));
    Vec3 sum = {0};
    for (Walk walk = walk_from(EYE, direction, 64); walk_on(&walk);) {
        const Vec3 phased = vec3_add(vec3_scale(walk.air.rayleigh, rayleigh), vec3_scale(walk.air.mie, mie));
        const Vec3 once = vec3_mul(phased, sunlight(walk.point, to_sun, 200));
        const Vec3 again =
            vec3_mul(vec3_add(walk.air.rayleigh, walk.air.mie), scattered_light(walk.point, to_sun));
        sum = vec3_add(sum, vec3_mul(walk_weight(&walk), vec3_add(once, again)));
    }
    return sum;
}

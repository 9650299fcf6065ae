// How the sky's tables are laid out. They work in the sun's frame, where +Y is up and the sun is over +X,
// so they depend on the sun's elevation alone.
#ifndef RENDER_SKY_TABLES_GLSL
#define RENDER_SKY_TABLES_GLSL

#include "render/frame.glsl"
#include "render/sky/shared.h"

// Puts 0 and 1 at the centres of a table's first and last texels.
#define table_uv(unit, size) (((unit) * ((size)-1) + 0.5) / (size))

const float HORIZON_ROW = 0.25; // the ground is plain, so it gets few rows

// Texels crowd towards the sun and the horizon, where the sky changes fastest. No trigonometry is needed.
vec2 sky_unit_from_direction(vec3 direction) {
    float level = max(length(direction.xz), 1e-9);
    float rise = sqrt(abs(direction.y) / (abs(direction.y) + level));
    return vec2(sqrt(saturate(0.5 - 0.5 * direction.x / level)),
                HORIZON_ROW + rise * (direction.y > 0 ? 1 - HORIZON_ROW : -HORIZON_ROW));
}

vec3 sky_direction_from_unit(vec2 unit) {
    float rise = (unit.y - HORIZON_ROW) / (unit.y > HORIZON_ROW ? 1 - HORIZON_ROW : HORIZON_ROW);
    float level = 1 - rise * rise, cosine = 1 - 2 * square(unit.x);
    return normalize(vec3(level * cosine, rise * abs(rise), level * sqrt(saturate(1 - square(cosine)))));
}

vec3 sample_sky_view(uint table, vec3 direction) {
    return textureLod(clamped(table), table_uv(sky_unit_from_direction(direction), vec2(SKY_VIEW_SIZE)), 0)
        .rgb;
}

// Irradiance changes slowly with the normal, so its table has nearly even steps of angle.
vec2 unit_from_normal(vec3 normal) {
    float level = max(length(normal.xz), 1e-9);
    return 0.5 + 0.5 * vec2(normal.x / level, normal.y / (abs(normal.y) + level));
}

vec3 normal_from_unit(vec2 unit) {
    vec2 place = 2 * unit - 1;
    float level = 1 - abs(place.y);
    return normalize(vec3(level * place.x, place.y, level * sqrt(saturate(1 - square(place.x)))));
}

float rayleigh_phase(float cosine) {
    return 3 / (16 * PI) * (1 + square(cosine));
}

// Cornette and Shanks 1992.
float mie_phase(float cosine) {
    const float g = MIE_ASYMMETRY;
    float root = inversesqrt(1 + g * g - 2 * g * cosine);
    return 3 / (8 * PI) * (1 - g * g) / (2 + g * g) * (1 + square(cosine)) * root * root * root;
}

#endif

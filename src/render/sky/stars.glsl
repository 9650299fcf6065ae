// A fixed field of stars: at most one in each cell of a grid over a cube's faces.
#ifndef RENDER_SKY_STARS_GLSL
#define RENDER_SKY_STARS_GLSL

#include "render/camera.glsl"

// Jarzynski and Olano 2020, "Hash Functions for GPU Rendering" (pcg3d): three numbers in 0..1.
vec3 star_hash(uvec3 v) {
    v = v * 1664525u + 1013904223u;
    unrolled_for (int i = 0; i < 2; i++) {
        v.x += v.y * v.z, v.y += v.z * v.x, v.z += v.x * v.y;
        v ^= v >> 16;
    }
    return vec3(v >> 8) / 16777216.0;
}

vec3 star_radiance(vec3 direction) {
    const float CELLS = 24;         // from a face's centre to its edge
    const float FAINTEST = 1.5e-10; // irradiance; far above life, so that stars outlast a few lamps
    const float RADIUS = 1.25;      // pixels

    vec3 on_cube = direction / max3(abs(direction)) * CELLS;
    bvec3 is_face = greaterThan(abs(on_cube), vec3(CELLS - 1e-3));
    vec3 cell = mix(floor(on_cube) + 0.5, sign(on_cube) * CELLS, is_face);
    uvec3 seed = uvec3(2 * (cell + CELLS));
    vec3 star = cell + mix(0.7 * (star_hash(seed) - 0.5), vec3(0), is_face);
    float focal = min(1 / pixel_footprint(1), 2000);
    float spot = 1 - square(distance(direction, normalize(star)) / (RADIUS * pixel_footprint(1)));
    if (spot <= 0)
        return vec3(0);

    vec3 traits = star_hash(seed + 128);
    // Cells towards a face's corners are smaller, so fewer of them hold a star.
    float nearness = CELLS / length(cell);
    if (traits.x > nearness * nearness * nearness)
        return vec3(0);
    float rank = 0.015 + traits.y; // few are bright
    vec3 color = mix(vec3(1.25, 0.95, 0.7), vec3(0.8, 0.97, 1.4), traits.z);
    float spread = PI / 3 * square(RADIUS / focal); // the spot's solid angle
    return color * (FAINTEST / (rank * sqrt(rank)) * square(spot) / spread);
}

#endif

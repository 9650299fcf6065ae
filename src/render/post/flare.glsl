// The sun's lens flare: a glare with rays round the sun, and ghosts of the aperture on the line from the sun
// through the picture's centre. Lengths are in picture heights.
#include "render/frame.glsl"
#include "render/post/shared.h"

struct Ghost {
    float place; // 1 on the sun, 0 at the centre
    float radius;
    vec3 color;
};

const Ghost GHOSTS[] =
    Ghost[](Ghost(0.55, 0.030, vec3(1.0, 0.7, 0.3)), Ghost(0.28, 0.055, vec3(0.2, 0.5, 0.3)),
            Ghost(-0.22, 0.020, vec3(0.6, 0.9, 1.2)), Ghost(-0.48, 0.075, vec3(0.5, 0.25, 0.5)),
            Ghost(-0.72, 0.040, vec3(0.9, 0.6, 0.2)), Ghost(-1.15, 0.140, vec3(0.1, 0.25, 0.35)));

// The distances from the three lines through the origin that are parallel to a hexagon's sides.
vec3 hexagon_distances(vec2 p) {
    return abs(p * mat3x2(0.966, 0.259, 0.259, 0.966, -0.707, 0.707));
}

float glare(vec2 p) {
    float away = length(p);
    float core = 0.25 / (1 + square(away / 0.03));
    float rays = 0.2 / ((1 + square(min3(hexagon_distances(p)) / 0.003)) * (1 + square(away / 0.06)));
    return (core + rays) * square(saturate(1 - away));
}

vec3 flare_radiance(Flare flare, vec2 pixel) {
    vec2 centre = 0.5 * vec2(frame.view.size);
    float per_pixel = 1 / (flare.scale * frame.view.size.y);
    vec3 ghosts = vec3(0);
    unrolled_for (int i = 0; i < GHOSTS.length(); i++) {
        vec2 p = (pixel - mix(centre, flare.sun_pixel, GHOSTS[i].place)) * (per_pixel / GHOSTS[i].radius);
        float away = mix(max3(hexagon_distances(p)), length(p), 0.3);
        ghosts += GHOSTS[i].color * saturate((1 - away) * 7) * (0.6 + 0.4 * square(away));
    }
    vec3 shape = glare((pixel - flare.sun_pixel) * per_pixel) + 0.012 * flare.ghost * ghosts;
    return shape * flare.color * flare.sun_seen.at[0];
}

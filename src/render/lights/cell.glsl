// Which items reach into a piece of the view's frustum.
#ifndef RENDER_LIGHTS_CELL_GLSL
#define RENDER_LIGHTS_CELL_GLSL

#include "render/lights/lights.glsl"

PASS(ClusterPass);

// Of the `candidates` in one word, those whose balls touch the frustum between these pixels and depths.
uint items_touching(uint word, uint candidates, uvec2 first_pixel, uvec2 end_pixel, vec2 depths) {
    Ray a = view_ray(vec2(first_pixel.x, end_pixel.y)), b = view_ray(vec2(end_pixel.x, first_pixel.y));
    vec3 low = vec3(min(point_on(a, depths.x).xy, point_on(a, depths.y).xy), -depths.y);
    vec3 high = vec3(max(point_on(b, depths.x).xy, point_on(b, depths.y).xy), -depths.x);
    // Its left, bottom, right and top sides.
    vec4 starts = vec4(a.origin.xy, b.origin.xy), slopes = vec4(a.direction.xy, b.direction.xy);
    vec4 side_scales = vec4(1, 1, -1, -1) * inversesqrt(1 + slopes * slopes);
    uint bits = 0;
    for (; candidates != 0; candidates &= candidates - 1) {
        vec4 ball = pass.balls.at[32 * word + findLSB(candidates)];
        vec4 inside = (ball.xyxy - starts + slopes * ball.z) * side_scales;
        vec3 gap = ball.xyz - clamp(ball.xyz, low, high);
        if (dot(gap, gap) <= square(ball.w) && min(min3(inside.xyz), inside.w) >= -ball.w)
            bits |= 1u << findLSB(candidates);
    }
    return bits;
}

void store_word(uint list, uint word, uint bits) {
    uint first = list_start(pass.lights, list);
    pass.lights.lists.at[first + pass.lights.summary_words + word] = bits;
    if (bits != 0)
        atomicOr(pass.lights.lists.at[first + word / 32], 1u << word % 32);
}

#endif

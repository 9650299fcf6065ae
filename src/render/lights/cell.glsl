// Which items reach into a piece of the view's frustum.
#ifndef RENDER_LIGHTS_CELL_GLSL
#define RENDER_LIGHTS_CELL_GLSL

#include "render/lights/lights.glsl"

PASS(ClusterPass);

// Of the `candidates` in one word, those whose balls touch the frustum between these pixels and depths.
uint items_touching(uint word, uint candidates, uvec2 first_pixel, uvec2 end_pixel, vec2 depths) {
    vec2 a = view_ray(frame.view, first_pixel).xy, b = view_ray(frame.view, end_pixel).xy;
    vec2 least = min(a, b), most = max(a, b); // the slopes of its sides
    vec3 low = vec3(min(least * depths.x, least * depths.y), -depths.y);
    vec3 high = vec3(max(most * depths.x, most * depths.y), -depths.x);
    vec4 sides = vec4(least, most), side_scales = vec4(1, 1, -1, -1) * inversesqrt(1 + sides * sides);
    uint bits = 0;
    for (; candidates != 0; candidates &= candidates - 1) {
        vec4 ball = pass.balls.at[32 * word + findLSB(candidates)];
        vec4 inside = (ball.xyxy + sides * ball.z) * side_scales;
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

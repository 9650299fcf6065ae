#version 460
// Fills one word of one cluster (Olsson, Billeter and Assarsson 2012, "Clustered Deferred and Forward Shading").
#include "render/frame.glsl"
#include "render/lights/shared.h"

PASS(ClusterPass);

layout(local_size_x = 64) in;

void main() {
    LightInputs lights = pass.lights;
    uint cluster = linear_invocation() % LIGHT_CLUSTERS, word = linear_invocation() / LIGHT_CLUSTERS;
    if (word >= lights.words)
        return;
    uvec2 tile = uvec2(cluster % CLUSTER_COLUMNS, cluster / CLUSTER_COLUMNS % CLUSTER_ROWS);
    float slice = cluster / (CLUSTER_COLUMNS * CLUSTER_ROWS);
    vec2 depths = frame.view.near_z * exp2(vec2(slice - 0.01, slice + 1.01) / lights.slices_per_stop);
    vec2 a = view_ray(frame.view, tile * lights.tile_size).xy, b = view_ray(frame.view, (tile + 1) * lights.tile_size).xy;
    vec2 least = min(a, b), most = max(a, b); // the slopes of its sides
    vec3 low = vec3(min(least * depths.x, least * depths.y), -depths.y);
    vec3 high = vec3(max(most * depths.x, most * depths.y), -depths.x);
    vec4 sides = vec4(least, most), side_scales = vec4(1, 1, -1, -1) * inversesqrt(1 + sides * sides);

    uint bits = 0;
    for (uint bit = 0; bit < min(32, lights.item_count - 32 * word); bit++) {
        bool touches = true;
        if (uint64_t(pass.balls) != 0) {
            vec4 ball = pass.balls.at[32 * word + bit];
            vec4 inside = (ball.xyxy + sides * ball.z) * side_scales;
            vec3 gap = ball.xyz - clamp(ball.xyz, low, high);
            touches = dot(gap, gap) <= square(ball.w) && min(min3(inside.xyz), inside.w) >= -ball.w;
        }
        bits |= uint(touches) << bit;
    }
    uint first = cluster * (lights.summary_words + lights.words);
    lights.clusters.at[first + lights.summary_words + word] = bits;
    if (bits != 0)
        atomicOr(lights.clusters.at[first + word / 32], 1u << word % 32);
}

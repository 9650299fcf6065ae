// What every shader of the renderer includes first: the frame's constants and a few small functions.
#ifndef RENDER_FRAME_GLSL
#define RENDER_FRAME_GLSL

#include "gpu/gpu.glsl"
#include "render/frame_constants.h"

FRAME(FrameConstants);

#define saturate(x) clamp(x, 0.0, 1.0)

float square(float x) {
    return x * x;
}

float max3(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float min3(vec3 v) {
    return min(v.x, min(v.y, v.z));
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Makes radiance safe for a half float, keeping its hue.
vec3 limit_radiance(vec3 color) {
    return color * (MAX_RADIANCE / max(max3(color), MAX_RADIANCE));
}

vec3 linear_from_srgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

vec3 srgb_from_linear(vec3 color) {
    return mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, color * 12.92,
               lessThanEqual(color, vec3(0.0031308)));
}

// The octahedral map between unit vectors and the square -1..1 (Cigolle et al. 2014).
vec2 octahedral_from_direction(vec3 v) {
    v /= abs(v.x) + abs(v.y) + abs(v.z);
    return v.z >= 0 ? v.xy : (1 - abs(v.yx)) * mix(vec2(-1), vec2(1), greaterThanEqual(v.xy, vec2(0)));
}

vec3 direction_from_octahedral(vec2 p) {
    vec3 v = vec3(p, 1 - abs(p.x) - abs(p.y));
    v.xy += mix(vec2(1), vec2(-1), greaterThanEqual(p, vec2(0))) * max(-v.z, 0);
    return normalize(v);
}

bool any_lane(bool condition) {
    return subgroupBallot(condition) != uvec4(0);
}

mat3 shuffle(mat3 m, uint lane) {
    return mat3(subgroupShuffle(m[0], lane), subgroupShuffle(m[1], lane), subgroupShuffle(m[2], lane));
}

bool is_outside_frame(uvec2 pixel) {
    return any(greaterThanEqual(pixel, frame.view.size));
}

#endif

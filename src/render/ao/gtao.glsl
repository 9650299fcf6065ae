// What the ambient occlusion passes share. Half-size texel t stands for the frame's pixel 2t exactly, and
// no depth is ever averaged, so points of one plane stay on it.
#include "render/camera.glsl"

#include "render/ao/shared.h"

PASS(GtaoPass);

layout(local_size_x = 8, local_size_y = 8) in;

bool is_outside_half(ivec2 texel) {
    return any(greaterThanEqual(uvec2(texel), pass.size));
}

vec3 view_point(ivec2 pixel, float depth) {
    return point_on(view_ray(vec2(pixel) + 0.5), depth);
}

vec3 view_normal(ivec2 pixel) {
    return direction_from_octahedral(texelFetch(textures[pass.normal], pixel, 0).xy) *
           frame.view.world_from_view;
}

// Visibility rides in the low byte of its depth, so that the filters get both from one fetch.
float pack_sample(float depth, float visibility) {
    return uintBitsToFloat(floatBitsToUint(depth) & ~255u | uint(saturate(visibility) * 255 + 0.5));
}

float sample_visibility(float packed) {
    return float(floatBitsToUint(packed) & 255u) / 255;
}

bool is_sky(float depth) {
    return depth > SKY_DEPTH / 2;
}

// A pixel's tangent plane, scaled to measure distances from it in pixels.
struct Tangent {
    vec3 normal;
    float offset;
};

Tangent tangent_plane(ivec2 pixel, float depth) {
    vec3 normal = view_normal(pixel) / pixel_footprint(depth);
    return Tangent(normal, dot(normal, view_point(pixel, depth)));
}

// 1 for a sample on the plane, falling to 0 for one that is `tolerance` pixels above it. Below it the fall is
// steeper, so that a wall's shade does not creep over its top edge.
float plane_weight(Tangent plane, ivec2 texel, float depth, float tolerance) {
    float above = dot(plane.normal, view_point(2 * texel, depth)) - plane.offset;
    return max(1 - max(above, -6 * above) / tolerance, 0);
}

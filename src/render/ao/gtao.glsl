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

vec4 face_at(ivec2 pixel) {
    return texelFetch(textures[pass.normal], pixel, 0);
}

bool is_sliver(vec4 face) {
    return face.w != 0;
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

bool is_open(float packed) {
    return (floatBitsToUint(packed) & 255u) == 255;
}

// A pixel's tangent plane.
struct Tangent {
    vec4 face;
    vec3 normal; // in view space
    vec3 point;
    float per_pixel;
};

Tangent tangent_plane(ivec2 pixel, float depth) {
    vec4 face = face_at(pixel);
    return Tangent(face, face.xyz * frame.view.world_from_view, view_point(pixel, depth),
                   1 / pixel_footprint(depth));
}

// From the plane's point to a sample's.
vec3 pixels_to(Tangent plane, ivec2 texel, float depth) {
    return (view_point(2 * texel, min(depth, 1e15)) - plane.point) * plane.per_pixel;
}

// How much a sample counts for a pixel. A face takes those on its own plane, to within `tolerance` pixels
// above it, and less below, so that a wall's shade does not creep over its top edge. A sliver, whose own
// shade would show as dashes, takes after the faces near it.
float sample_weight(Tangent plane, ivec2 texel, float depth, float tolerance) {
    vec4 face = face_at(2 * texel);
    vec3 offset = pixels_to(plane, texel, depth);
    float above = dot(plane.normal, offset);
    float on_plane =
        max(1 - max(above, -6 * above) / tolerance, 0) * square(saturate(dot(plane.face.xyz, face.xyz)));
    float nearby = 1 / (1 + square(min(abs(offset.z), 1e6) / (4 * tolerance)));
    return (is_sliver(plane.face) ? nearby : on_plane) * (is_sliver(face) ? 0.02 : 1);
}

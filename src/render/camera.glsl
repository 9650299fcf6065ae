// The camera: a pixel's ray, its footprint and its depth key, in perspective or orthographic projection.
//
// Depth is distance along the view axis, and every ray is scaled so that its parameter is depth. The depth
// key is *nearness*, its reciprocal: reversed Z with no far plane, so the sky is 0.
#ifndef RENDER_CAMERA_GLSL
#define RENDER_CAMERA_GLSL

#include "render/traits.glsl"

struct Ray {
    vec3 origin, direction;
};

vec3 point_on(Ray ray, float t) {
    return ray.origin + t * ray.direction;
}

// What a projection divides by. It takes a float or a vector of depths.
#define clip_w(depth) (ORTHOGRAPHIC ? 0 * (depth) + 1 : (depth))

// ---- Any view. Positions on its film are in pixels from the principal point, with y down. ----

// Clip space is a position on the film times clip_w(depth), and then that depth.
mat3 clip_from_world(View view) {
    mat3 axes = view.world_from_view;
    return transpose(mat3(axes[0] * view.focal.x, axes[1] * -view.focal.y, -axes[2]));
}

mat3 world_from_clip(View view) {
    mat3 axes = view.world_from_view;
    return mat3(axes[0] / view.focal.x, axes[1] / -view.focal.y, -axes[2]);
}

// In any space, given where the camera stands in it and the map to it from clip space.
Ray film_ray(vec3 camera, mat3 from_clip, vec2 position) {
    return ORTHOGRAPHIC ? Ray(camera + mat2x3(from_clip) * position, from_clip[2])
                        : Ray(camera, from_clip * vec3(position, 1));
}

// The plane through `offset` from the camera, for plane_nearness(). `facing` is negative if the camera sees
// its front.
vec3 film_plane(mat3 from_clip, vec3 offset, vec3 normal, out float facing) {
    vec3 rates = normal * from_clip;
    float distance = dot(normal, offset);
    facing = ORTHOGRAPHIC ? rates.z : distance;
    return (ORTHOGRAPHIC ? vec3(-rates.xy, distance) : rates) * (1 / facing);
}

float plane_nearness(vec3 plane, vec2 position) {
    float value = dot(plane, vec3(position, 1));
    return ORTHOGRAPHIC ? 1 / max(value, 1e-30) : value;
}

bool is_in_depth_range(View view, float nearness) {
    return nearness * view.near_z <= 1 && nearness * view.far_z >= 1;
}

// True if a box in clip space lies wholly to one side of the picture.
bool is_off_picture(View view, vec3 centre, vec3 reach) {
    float near = clip_w(max(centre.z - reach.z, 0)), far = clip_w(centre.z + reach.z);
    vec4 edges = vec4(view.principal, vec2(view.size) - view.principal); // how far out each one lies
    return any(greaterThan(vec4(-centre.xy, centre.xy) - reach.xyxy, max(edges * near, edges * far)));
}

// ---- The frame's view. Pixel positions run from the top left corner. ----

Ray view_ray(vec2 pixel) {
    vec2 across = (pixel - frame.view.principal) * (vec2(1, -1) / frame.view.focal);
    return ORTHOGRAPHIC ? Ray(vec3(across, 0), vec3(0, 0, -1)) : Ray(vec3(0), vec3(across, -1));
}

// Relative to the camera, like every world position on the GPU.
Ray world_ray(vec2 pixel) {
    Ray ray = view_ray(pixel);
    return Ray(ORTHOGRAPHIC ? frame.view.world_from_view * ray.origin : vec3(0),
               frame.view.world_from_view * ray.direction);
}

// The pixel position of a point in view space.
vec2 pixel_at(vec3 point) {
    return point.xy * vec2(1, -1) * frame.view.focal / clip_w(-point.z) + frame.view.principal;
}

// A pixel's width and height in studs.
vec2 pixel_size(float depth) {
    return clip_w(depth) / frame.view.focal;
}

// The lesser of the two.
float pixel_footprint(float depth) {
    return clip_w(depth) / max(frame.view.focal.x, frame.view.focal.y);
}

// From a point back along its pixel's ray, at any length. `back` is the view's +Z in the point's space.
vec3 to_camera(vec3 point, vec3 back) {
    return ORTHOGRAPHIC ? back : -point;
}

// How far a ray's hit on a plane moves for one pixel across, and for one down (Igehy 1999). `from_clip` is as
// for film_ray(), and the normal may have any length.
mat2x3 pixel_steps(mat3 from_clip, vec3 direction, float depth, vec3 normal) {
    mat2x3 moves = mat2x3(from_clip) * clip_w(depth);
    float rate = dot(normal, direction), least = 1e-4 * length(normal) * length(from_clip[2]);
    return moves -
           outerProduct(direction, normal * moves / (rate > 0 ? max(rate, least) : min(rate, -least)));
}

#endif

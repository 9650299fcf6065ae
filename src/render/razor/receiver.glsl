// The ray from a point on a surface to the sun.
#ifndef RENDER_RAZOR_RECEIVER_GLSL
#define RENDER_RAZOR_RECEIVER_GLSL

#include "render/scene/hit.glsl"

// Relative to the camera.
struct SunRay {
    vec3 origin;
    vec3 normal; // of the face that it leaves, on the sun's side
    float depth; // along the view
    uint owner;  // the instance that it leaves
};

const float MIN_COSINE = 1e-6; // a face that the sun only grazes is turned away

// Hanika 2021, "Hacking the Shadow Terminator": lifts a point to the curved surface that the normals imply.
vec3 terminator_lift(Hit hit, float side) {
    mat3 normals = corner_directions(hit, 0) * side;
    vec3 lift = vec3(0);
    unrolled_for (int i = 0; i < 3; i++)
        lift -= hit.weights[i] * min(dot(hit.point - hit.triangle.points[i], normals[i]), 0) * normals[i];
    return hit.instance.axes * lift;
}

// From where one of the camera's rays hit. False if the surface faces away from the sun.
bool find_sun_ray(Hit hit, Ray view, out SunRay ray) {
    float side = side_seen(hit, view.direction);
    ray = SunRay(point_on(view, hit.t), world_normal(hit.instance, hit.normal) * side, hit.t, hit.owner);
    if (dot(ray.normal, frame.to_sun) > MIN_COSINE)
        return true;
    if (!is_mesh(hit.instance))
        return false;
    ray.normal = world_normal(hit.instance, smooth_normal(hit)) * side;
    ray.origin += terminator_lift(hit, side);
    return dot(ray.normal, frame.to_sun) > MIN_COSINE;
}

#endif

// The exact point where a ray meets a known surface.
#ifndef RENDER_SCENE_HIT_GLSL
#define RENDER_SCENE_HIT_GLSL

#include "render/scene/solid.glsl"

// In the instance's space.
struct Hit {
    Instance instance;
    uint owner; // its index, from hit_surface()
    Appearance appearance;
    float t;
    vec3 point;
    vec3 normal; // the face's, outward and not normalised
    bool is_curved;

    Triangle triangle; // the rest is for meshes
    vec3 weights;      // of the triangle's corners
    mat2x3 slopes;     // the gradients of the second and third weight
};

Hit hit_face(Instance instance, uint face, vec3 origin, vec3 direction) {
    Hit hit;
    uint shape = shape_of(instance);
    hit.instance = instance;
    hit.appearance = instance.appearance;
    hit.is_curved = is_round(shape) && face == FACE_ROUND;
    if (hit.is_curved) {
        vec2 span;
        round_span(shape, origin, never_zero(direction), span);
        hit.t = span.x > 0 ? span.x : span.y;
        hit.normal = (origin + hit.t * direction) * round_axes(shape);
    } else {
        vec4 plane = face_plane(shape, face, vec3(0));
        hit.t = (plane.w - dot(plane.xyz, origin)) / never_zero(vec3(dot(plane.xyz, direction))).x;
        hit.normal = plane.xyz;
    }
    hit.point = clamp(origin + hit.t * direction, -HALF, HALF);
    return hit;
}

Hit hit_triangle(Instance instance, Triangle triangle, vec3 origin, vec3 direction) {
    Hit hit;
    mat3 points = triangle.points;
    vec3 normal = triangle_normal(points);
    float scale = 1 / max(max3(abs(normal)), 1e-37);
    hit.instance = instance;
    hit.appearance = triangle.appearance;
    hit.triangle = triangle;
    hit.is_curved = true;
    hit.normal = normal * scale;
    hit.t = dot(hit.normal, points[0] - origin) / never_zero(vec3(dot(hit.normal, direction))).x;
    hit.point = origin + hit.t * direction;
    vec3 across = hit.normal * (scale / max(dot(hit.normal, hit.normal), 1));
    hit.slopes = mat2x3(cross(points[2] - points[0], across), cross(across, points[1] - points[0]));
    vec2 weights = saturate((hit.point - points[0]) * hit.slopes);
    weights /= max(weights.x + weights.y, 1);
    hit.weights = vec3(1 - weights.x - weights.y, weights);
    return hit;
}

// `index` is the triangle of a meshlet or the face of a part.
Hit hit_item(DrawItem item, uint index, vec3 origin, vec3 direction) {
    if (is_meshlet(item.id))
        return hit_triangle(item.instance, mesh_triangle(item.instance, item.meshlet, index), origin,
                            direction);
    return hit_face(item.instance, index, origin, direction);
}

// By a ray in world space, relative to the camera.
Hit hit_surface(uint surface, Ray ray) {
    DrawItem item;
    load_item(item_of(surface), LEVEL_DRAWN, item);
    Instance instance = item.instance;
    Hit hit =
        hit_item(item, triangle_of(surface), instance.inverse * (ray.origin - offset_from_camera(instance)),
                 instance.inverse * ray.direction);
    hit.owner = item.owner;
    return hit;
}

// By one of the camera's rays, whose `t` is view depth.
Hit hit_from_camera(uint surface, Ray ray) {
    Hit hit = hit_surface(surface, ray);
    hit.t = clamp(hit.t, frame.view.near_z / 2, frame.view.far_z * 2);
    return hit;
}

// The normals (0) or tangents (1) at a triangle's corners.
mat3 corner_directions(Hit hit, int which) {
    Uvec2Buffer packed = geometry_of(hit.instance).directions;
    uvec3 at = hit.triangle.corners * geometry_of(hit.instance).direction_stride;
    return mat3(direction_from_octahedral(unpackSnorm2x16(packed.at[at.x][which])),
                direction_from_octahedral(unpackSnorm2x16(packed.at[at.y][which])),
                direction_from_octahedral(unpackSnorm2x16(packed.at[at.z][which])));
}

// The flags that all three corners have.
uint corner_flags(Hit hit) {
    MeshVertexBuffer vertices = geometry_of(hit.instance).vertices;
    uvec3 corners = hit.triangle.corners;
    return vertices.at[corners.x].flags & vertices.at[corners.y].flags & vertices.at[corners.z].flags;
}

// Where the surface's normals point, in the instance's space and not normalised.
vec3 smooth_normal(Hit hit) {
    if (!is_mesh(hit.instance) || !has(corner_flags(hit), VERTEX_HAS_NORMAL))
        return hit.normal;
    vec3 normal = corner_directions(hit, 0) * hit.weights;
    return dot(normal, normal) > 1e-6 ? normal : hit.normal;
}

// 1 if a ray along the world's `direction` meets the front of the face, and -1 if its back.
float side_seen(Hit hit, vec3 direction) {
    return is_mesh(hit.instance) && dot(hit.normal, hit.instance.inverse * direction) > 0 ? -1 : 1;
}

#endif

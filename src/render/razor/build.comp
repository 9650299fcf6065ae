#version 460
// Makes a receiver of each surface in a pixel, tests it against the parts over it, and files it for the
// triangles if it lies under a mesh.
#include "render/razor/query.glsl"
#include "render/visibility/balance.glsl"

PASS(AtlasPass);

layout(local_size_x = 8, local_size_y = 8) in;

const float MIN_COSINE = 1e-6; // a face that the sun only grazes is turned away

// Hanika 2021, "Hacking the Shadow Terminator": lifts a point to the curved surface that the normals imply.
vec3 terminator_lift(Hit hit, float side) {
    mat3 normals = corner_directions(hit, 0) * side;
    vec3 lift = vec3(0);
    unrolled_for (int i = 0; i < 3; i++)
        lift -= hit.weights[i] * min(dot(hit.point - hit.triangle.points[i], normals[i]), 0) * normals[i];
    return hit.instance.axes * lift;
}

// False if the surface faces away from the sun.
bool find_ray(uvec2 pixel, Fragment fragment, out SunRay ray) {
    vec2 position = vec2(pixel) + sample_offset(frame.samples, fragment.first);
    Hit hit = hit_from_camera(fragment.surface, position);
    vec3 direction = world_ray(frame.view, position);
    float side = side_seen(hit, direction);
    ray.depth = clamp(hit.t, 1 / (fragment.nearness * DEPTH_MARGIN), DEPTH_MARGIN / fragment.nearness);
    ray.origin = direction * ray.depth;
    ray.normal = world_normal(hit.instance, hit.normal) * side;
    ray.own_part = item_of(fragment.surface);
    if (dot(ray.normal, frame.to_sun) > MIN_COSINE)
        return true;
    if (!is_mesh(hit.instance))
        return false;
    ray.normal = world_normal(hit.instance, smooth_normal(hit)) * side;
    ray.origin += terminator_lift(hit, side);
    return dot(ray.normal, frame.to_sun) > MIN_COSINE;
}

bool file_receiver(SunRay ray, uint samples) {
    uint bucket = (gl_WorkGroupID.x + 11 * gl_WorkGroupID.y) % BUCKET_COUNT;
    uint place = claim(pass.bucket_counts, bucket * BUCKET_COUNTER_STRIDE, 1),
         slot = bucket * pass.bucket_capacity + place;
    if (place >= pass.bucket_capacity)
        return false;
    // Rounding must not sink it under its face, where the side of a flush neighbour would shade it.
    vec3 position = ray.origin + ray.normal * (3e-7 * length(ray.origin));
    pass.receivers.at[slot] = Receiver(pass.razor.light_from_world * position, samples);
    return true;
}

// A receiver that finds the list full walks the meshes itself.
bool is_shaded(SunRay ray, uint slice, uint samples) {
    rolled_for (bool thorough = false;; thorough = true) {
        uint verdict = query_sun(pass.razor, ray, slice * GRID_SLICE, GRID_SLICE, thorough);
        if (!HAS_TRIANGLES || verdict != UNDECIDED || file_receiver(ray, samples))
            return verdict == SHADED;
    }
}

bool sees_sun(uvec2 pixel, Fragment fragment, uint slice) {
    SunRay ray;
    return find_ray(pixel, fragment, ray) &&
           (ray.depth > pass.razor.distance ||
            !is_shaded(ray, slice, pixel_index(pixel) << 4 | fragment.mask));
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    uint slice = pass.step + gl_WorkGroupID.z;
    Deal deal = begin_deal(load_samples(pass.samples, min(pixel, frame.view.size - 1)), pixel);
    vec4 dark = vec4(0); // masks that do not overlap add up like numbers
    for (uint round = 0; round < deal.rounds; round++) {
        uvec2 at;
        Fragment fragment;
        bool is_dark =
            take_fragment(deal, round, pass.samples, at, fragment) && !sees_sun(at, fragment, slice);
        gather(deal, round, vec4(is_dark ? fragment.mask : 0), dark);
    }
    if (is_outside_frame(pixel))
        return;
    uint sunlit = ALL_SAMPLES & ~uint(dark.x);
    if (slice == 0)
        pass.sunlit.at[pixel_index(pixel)] = sunlit;
    else
        atomicAnd(pass.sunlit.at[pixel_index(pixel)], sunlit);
}

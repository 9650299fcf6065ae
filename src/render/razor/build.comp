#version 460
// Makes a receiver of each surface in a pixel, tests it against the parts over it, and files it for the
// triangles if it lies under a mesh.
#include "render/queue.glsl"
#include "render/razor/query.glsl"
#include "render/visibility/samples.glsl"

PASS(AtlasPass);

layout(local_size_x = 8, local_size_y = 8) in;

const float MIN_COSINE = 1e-6; // a face that the sun only grazes is turned away

// Hanika 2021, "Hacking the Shadow Terminator": lifts a point to the curved surface that the normals imply.
vec3 terminator_lift(Hit hit, float side) {
    mat3 normals = corner_directions(hit, 0) * side;
    vec3 lift = vec3(0);
    [[unroll]] for (int i = 0; i < 3; i++)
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
    ray.own_part = cluster_of(fragment.surface);
    if (dot(ray.normal, frame.to_sun) > MIN_COSINE)
        return true;
    if (!is_mesh(hit.instance))
        return false;
    ray.normal = world_normal(hit.instance, smooth_normal(hit)) * side;
    ray.origin += terminator_lift(hit, side);
    return dot(ray.normal, frame.to_sun) > MIN_COSINE;
}

bool file_receiver(SunRay ray, uint samples) {
    uint slot = claim(UintBuffer(pass.razor.state), RECEIVER_COUNTER, 1);
    if (slot >= pass.receiver_capacity)
        return false;
    // Rounding must not sink it under its face, where the side of a flush neighbour would shade it.
    vec3 position = ray.origin + ray.normal * (3e-7 * length(ray.origin));
    pass.receivers.at[slot] = Receiver(pass.razor.light_from_world * position, samples);
    if (slot % 64 == 0) {
        if (slot / 64 < GPU_GROUPS_PER_ROW)
            atomicMax(razor_state(pass.razor).sort_groups.x, slot / 64 + 1);
        if (slot % (64 * GPU_GROUPS_PER_ROW) == 0)
            atomicMax(razor_state(pass.razor).sort_groups.y, slot / (64 * GPU_GROUPS_PER_ROW) + 1);
        razor_state(pass.razor).sort_groups.z = 1;
    }
    return true;
}

// A receiver that finds the list full walks the meshes itself.
bool is_shaded(SunRay ray, uint slice, uint samples) {
    [[dont_unroll]] for (bool thorough = false;; thorough = true) {
        uint verdict = query_sun(pass.razor, ray, slice * GRID_SLICE, GRID_SLICE, thorough);
        if (!HAS_TRIANGLES || verdict != UNDECIDED || file_receiver(ray, samples))
            return verdict == SHADED;
    }
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    Samples samples = load_samples(pass.samples, pixel);
    uint slice = pass.step + gl_WorkGroupID.z, sunlit = ALL_SAMPLES;
    for (uint remaining = sample_mask(notEqual(samples.surfaces, uvec4(NONE))); remaining != 0;) {
        Fragment fragment = next_fragment(samples, remaining);
        SunRay ray;
        if (!find_ray(pixel, fragment, ray) ||
            (ray.depth <= pass.razor.distance && is_shaded(ray, slice, pixel_index(pixel) << 4 | fragment.mask)))
            sunlit &= ~fragment.mask;
    }
    if (slice == 0)
        pass.sunlit.at[pixel_index(pixel)] = sunlit;
    else
        atomicAnd(pass.sunlit.at[pixel_index(pixel)], sunlit);
}

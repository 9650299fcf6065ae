#version 460
// Each pixel's view depth and face normal, for the passes that work on the picture as a whole.
#include "render/scene/hit.glsl"
#include "render/surface/shared.h"
#include "render/visibility/samples.glsl"

PASS(GuidePass);

layout(local_size_x = 8, local_size_y = 8) in;

// How many pixels the face or triangle is across, where it is narrowest. A round face counts as wide.
float face_width(Hit hit, Ray ray) {
    mat3 inverse = hit.instance.inverse;
    mat2x3 steps =
        pixel_steps(inverse * world_from_clip(frame.view), inverse * ray.direction, hit.t, hit.normal);
    if (is_mesh(hit.instance)) // in the corners' weights, which also run from 0 to 1 across it
        steps = transpose(mat3(hit.slopes[0], hit.slopes[1], hit.slopes[0] + hit.slopes[1])) * steps;
    else if (hit.is_curved)
        steps = mat2x3(0);
    return inversesqrt(max(max3(steps[0] * steps[0] + steps[1] * steps[1]), 1e-4));
}

uint count_samples(ivec2 pixel, uint surface) {
    Samples samples = load_samples(pass.samples, clamp(pixel, ivec2(0), ivec2(frame.view.size) - 1));
    return bitCount(sample_mask(equal(samples.surfaces, uvec4(surface))));
}

// Whether the face is too narrow for half-size samples to follow, or all but a pixel's width of it is hidden.
bool is_sliver(ivec2 pixel, uint surface, float width) {
    if (width < 3)
        return true;
    uint own = count_samples(pixel, surface);
    return own < 4 && own + min(count_samples(pixel - ivec2(1, 0), surface) +
                                    count_samples(pixel + ivec2(1, 0), surface),
                                count_samples(pixel - ivec2(0, 1), surface) +
                                    count_samples(pixel + ivec2(0, 1), surface)) <
                          4;
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    uvec2 key = Uvec2Buffer(pass.samples).at[pixel_index(pixel) * frame.samples];
    float depth = SKY_DEPTH;
    vec4 normal = vec4(0);
    if (key.y != 0) {
        Ray centre = world_ray(vec2(pixel) + 0.5); // which may lie just off the first sample's surface
        Hit hit = hit_from_camera(key.x, centre);
        float sampled = 1 / uintBitsToFloat(key.y);
        depth = clamp(hit.t, 0.8 * sampled, 1.25 * sampled);
        normal = vec4(world_normal(hit.instance, hit.normal) * side_seen(hit, centre.direction),
                      is_sliver(ivec2(pixel), key.x, face_width(hit, centre)));
    }
    imageStore(images[pass.depth], ivec2(pixel), vec4(depth));
    imageStore(images[pass.normal], ivec2(pixel), normal);
}

#version 460
// Each pixel's view depth and face normal, for the passes that work on the picture as a whole.
#include "render/scene/hit.glsl"
#include "render/surface/shared.h"
#include "render/visibility/samples.glsl"

PASS(GuidePass);

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    uvec2 key = Uvec2Buffer(pass.samples).at[pixel_index(pixel) * frame.samples];
    float depth = SKY_DEPTH;
    vec2 normal = vec2(0);
    if (key.y != 0) {
        Ray centre = world_ray(vec2(pixel) + 0.5); // which may lie just off the first sample's surface
        Hit hit = hit_from_camera(key.x, centre);
        float sampled = 1 / uintBitsToFloat(key.y);
        depth = clamp(hit.t, 0.8 * sampled, 1.25 * sampled);
        normal = octahedral_from_direction(world_normal(hit.instance, hit.normal) *
                                           side_seen(hit, centre.direction));
    }
    imageStore(images[pass.depth], ivec2(pixel), vec4(depth));
    imageStore(images[pass.normal], ivec2(pixel), normal.xyxy);
}

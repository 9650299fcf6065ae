#version 460
// Writes the covered samples with the same atomic as compute does, so the order of drawing never matters.
#include "render/visibility/coverage.glsl"

PASS(RasterPass);

layout(location = 0) flat in vec3 plane;
layout(location = 1) flat in vec2 limits;
layout(location = 2) flat in uint surface;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    unrolled_for (uint i = 0; i < 4; i++) {
        float nearness =
            clamp(plane_nearness(plane, sample_position(camera_eye(), pixel, i)), limits.x, limits.y);
        if (i < frame.samples && has(gl_SampleMaskIn[0], 1 << i) && is_in_depth_range(frame.view, nearness))
            atomicMax(pass.samples.at[pixel_index(pixel) * frame.samples + i], sample_key(nearness, surface));
    }
}

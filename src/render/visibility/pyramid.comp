#version 460
// One texel of the depth pyramid, from the samples or from the level below.
#include "render/visibility/samples.glsl"
#include "render/visibility/shared.h"

PASS(PyramidPass);

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const bool FROM_SAMPLES = true;

DepthRange merge(DepthRange a, DepthRange b) {
    return DepthRange(min(a.floor, b.floor), min(a.farthest, b.farthest), max(a.nearest, b.nearest), 0);
}

DepthRange range_at(uvec2 at) {
    if (!FROM_SAMPLES)
        return pass.source.at[at.y * pass.source_size.x + at.x];
    vec4 near = load_samples(pass.samples, at).nearness, far = mix(near, vec4(1e37), equal(near, vec4(0)));
    return DepthRange(min(min3(near.xyz), near.w), min(min3(far.xyz), far.w), max(max3(near.xyz), near.w), 0);
}

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(texel, pass.size)))
        return;
    DepthRange range = DepthRange(1e37, 1e37, 0, 0);
    unrolled_for (uint y = 0; y < PYRAMID_STEP; y++)
        unrolled_for (uint x = 0; x < PYRAMID_STEP; x++)
            range = merge(range, range_at(min(texel * PYRAMID_STEP + uvec2(x, y), pass.source_size - 1)));
    pass.target.at[texel.y * pass.size.x + texel.x] = range;
}

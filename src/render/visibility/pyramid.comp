#version 460
// Makes one level of the depth pyramid from the samples or from the level below. One workgroup makes all the
// small levels in turn, which costs less than a dispatch for each.
#include "render/visibility/samples.glsl"
#include "render/visibility/shared.h"

PASS(PyramidPass);

layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 2) const bool FROM_SAMPLES = true;
layout(constant_id = 3) const bool TO_THE_TOP = false;

layout(buffer_reference, scalar, buffer_reference_align = 16) coherent buffer CoherentRanges {
    DepthRange at[];
};

DepthRange merge(DepthRange a, DepthRange b) {
    return DepthRange(min(a.floor, b.floor), min(a.farthest, b.farthest), max(a.nearest, b.nearest), 0);
}

DepthRange range_at(PyramidLevel source, uvec2 at) {
    uint index = source.first_texel + at.y * source.size.x + at.x;
    if (TO_THE_TOP)
        return CoherentRanges(pass.texels).at[index];
    if (!FROM_SAMPLES)
        return pass.texels.at[index];
    vec4 near = load_samples(pass.samples, at).nearness, far = mix(near, vec4(1e37), equal(near, vec4(0)));
    return DepthRange(min(min3(near.xyz), near.w), min(min3(far.xyz), far.w), max(max3(near.xyz), near.w), 0);
}

void reduce(PyramidLevel source, PyramidLevel target, uvec2 texel) {
    DepthRange range = DepthRange(1e37, 1e37, 0, 0);
    for (uint y = 0; y < PYRAMID_STEP; y++)
        unrolled_for (uint x = 0; x < PYRAMID_STEP; x++)
            range = merge(range, range_at(source, min(texel * PYRAMID_STEP + uvec2(x, y), source.size - 1)));
    CoherentRanges(pass.texels).at[target.first_texel + texel.y * target.size.x + texel.x] = range;
}

void main() {
    PyramidLevel source = PyramidLevel(pass.source.size, pass.source.first_texel),
                 target = PyramidLevel(pass.target.size, pass.target.first_texel);
    if (!TO_THE_TOP) {
        if (all(lessThan(gl_GlobalInvocationID.xy, target.size)))
            reduce(source, target, gl_GlobalInvocationID.xy);
        return;
    }
    while (source.size != uvec2(1)) {
        uint count = target.size.x * target.size.y;
        for (uint n = gl_LocalInvocationID.x; n < count; n += gl_WorkGroupSize.x)
            reduce(source, target, uvec2(n % target.size.x, n / target.size.x));
        memoryBarrierBuffer();
        barrier();
        source = target;
        target = PyramidLevel((source.size + PYRAMID_STEP - 1) / PYRAMID_STEP, source.first_texel + count);
    }
}

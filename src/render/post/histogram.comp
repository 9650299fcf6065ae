#version 460
// Counts a grid of pixels by log luminance. Whole numbers add up the same in any order.
#include "render/post/meter.glsl"

layout(local_size_x = METER_GROUP_SIDE, local_size_y = METER_GROUP_SIDE) in;

const float SAMPLE_WEIGHT = 256;

shared uint bins[METER_BINS];

void count_sample(uvec2 cell) {
    // Scattering the samples within their cells keeps them from lining up with stripes in the picture.
    uint mixed = (cell.x * 0x9E3779B1u ^ cell.y * 0x85EBCA77u) * 0xC2B2AE3Du;
    uvec2 first = cell * frame.view.size / pass.samples, end = (cell + 1) * frame.view.size / pass.samples;
    uvec2 pixel = first + ((uvec2(mixed >> 24, mixed >> 16 & 255u) * (end - first)) >> 8);
    vec4 color = texelFetch(textures[pass.hdr], ivec2(pixel), 0);

    float nits = luminance(color.rgb) * NITS_PER_UNIT / max(color.a, 1e-3);
    float place = (log2(max(nits, 1e-9) * 100 / 12.5) - FIRST_BIN_EV) / STOPS_PER_BIN;
    if (place < 0)
        return;
    // Sharing a sample between two bins keeps the mean exact.
    place = min(place, METER_BINS - 1.001);
    uint weight = uint(SAMPLE_WEIGHT * saturate(color.a)), upper = uint(weight * fract(place) + 0.5);
    atomicAdd(bins[uint(place)], weight - upper);
    atomicAdd(bins[uint(place) + 1], upper);
}

void main() {
    uint bin = gl_LocalInvocationIndex;
    if (bin < METER_BINS)
        bins[bin] = 0;
    barrier();
    if (all(lessThan(gl_GlobalInvocationID.xy, pass.samples)))
        count_sample(gl_GlobalInvocationID.xy);
    barrier();
    if (bin < METER_BINS && bins[bin] != 0)
        atomicAdd(pass.histogram.at[bin], bins[bin]);
}

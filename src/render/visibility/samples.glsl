// The visibility buffer: for each sample, the nearest surface and its nearness.
#ifndef RENDER_VISIBILITY_SAMPLES_GLSL
#define RENDER_VISIBILITY_SAMPLES_GLSL

#include "render/frame.glsl"

// Vulkan's standard positions within a pixel.
vec2 sample_offset(uint samples, uint index) {
    return samples == 1 ? vec2(0.5) : vec2((0x5173 >> 4 * index) & 7, 2 * index + 1) / 8;
}

uint pixel_index(uvec2 pixel) {
    return pixel.y * frame.view.size.x + pixel.x;
}

uint64_t sample_key(float nearness, uint surface) {
    return packUint2x32(uvec2(surface, floatBitsToUint(nearness)));
}

// With one sample a pixel, all four are that one.
struct Samples {
    uvec4 surfaces; // NONE on the sky
    vec4 nearness;
};

const uint ALL_SAMPLES = 15;

Samples load_samples(Uvec4Buffer keys, uvec2 pixel) {
    uvec4 front, back;
    if (frame.samples == 1)
        front = back = Uvec2Buffer(keys).at[pixel_index(pixel)].xyxy;
    else
        front = keys.at[2 * pixel_index(pixel)], back = keys.at[2 * pixel_index(pixel) + 1];
    uvec4 nearness = uvec4(front.yw, back.yw);
    return Samples(mix(uvec4(front.xz, back.xz), uvec4(NONE), equal(nearness, uvec4(0))),
                   uintBitsToFloat(nearness));
}

uint sample_mask(bvec4 chosen) {
    uvec4 bits = mix(uvec4(0), uvec4(1, 2, 4, 8), chosen);
    return bits.x | bits.y | bits.z | bits.w;
}

uint covered_samples(Samples samples) {
    return sample_mask(notEqual(samples.surfaces, uvec4(NONE)));
}

// One surface's share of a pixel.
struct Fragment {
    uint surface;
    uint mask;
};

// The first sample of each distinct surface.
uint fragment_leaders(Samples samples) {
    uvec4 s = samples.surfaces;
    bvec4 is_new = bvec4(true, s.y != s.x, s.z != s.x && s.z != s.y, all(notEqual(s.www, s.xyz)));
    return sample_mask(is_new) & covered_samples(samples);
}

// The `nth` sample in a mask.
uint nth_sample(uint mask, uint nth) {
    unrolled_for (uint i = 0; i < 3; i++)
        mask &= mask - uint(i < nth);
    return findLSB(mask);
}

// All the samples on the surface that one of them shows.
Fragment fragment_at(Samples samples, uint index) {
    uvec4 surfaces = mix(uvec4(0), samples.surfaces, equal(uvec4(index), uvec4(0, 1, 2, 3)));
    uint surface = surfaces.x | surfaces.y | surfaces.z | surfaces.w;
    return Fragment(surface, sample_mask(equal(samples.surfaces, uvec4(surface))));
}

float sample_nearness(Samples samples, uint index) {
    return dot(samples.nearness, vec4(equal(uvec4(index), uvec4(0, 1, 2, 3))));
}

bvec4 samples_in(uint mask) {
    return notEqual(uvec4(mask) & uvec4(1, 2, 4, 8), uvec4(0));
}

float coverage_of(uint mask) {
    return bitCount(mask) / 4.0;
}

// It lies on a flat surface, or any convex one, that holds those samples.
vec2 mask_centre(uvec2 pixel, uint mask) {
    vec4 held = vec4(samples_in(mask));
    return vec2(pixel) +
           vec2(dot(held, vec4(3, 7, 1, 5)), dot(held, vec4(1, 3, 5, 7))) / (8 * bitCount(mask));
}

#endif

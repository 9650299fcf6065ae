#version 460
// Keeps of each pixel's samples of water one layer: those in front of the opaque surfaces.
#include "render/surface/layer_key.glsl"
#include "render/surface/shared.h"

PASS(WaterPass);

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    Samples water = load_samples(pass.water_samples, pixel);
    uint mask = sample_mask(greaterThan(water.nearness, load_samples(pass.samples, pixel).nearness));
    uint first = findLSB(mask);
    pass.keys.at[pixel_index(pixel)] =
        mask == 0
            ? 0
            : layer_key(Fragment(fragment_at(water, first).surface, mask), sample_nearness(water, first), 0);
}

// A transparent fragment in 64 bits that sort by depth: 30 of its nearness, its mask, and its surface.
#ifndef RENDER_SURFACE_LAYER_KEY_GLSL
#define RENDER_SURFACE_LAYER_KEY_GLSL

#include "render/visibility/samples.glsl"

// Never 0, which stands for no fragment.
uint64_t layer_key(Fragment fragment, float nearness) {
    return uint64_t(floatBitsToUint(nearness) >> 1) << 34 | uint64_t(fragment.mask) << 30 | fragment.surface;
}

Fragment key_fragment(uint64_t key) {
    return Fragment(bitfieldExtract(uint(key), 0, 30), uint(key >> 30) & ALL_SAMPLES);
}

float key_depth(uint64_t key) {
    return 1 / uintBitsToFloat(uint(key >> 34) << 1);
}

#endif

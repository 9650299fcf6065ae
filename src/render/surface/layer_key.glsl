// A transparent fragment in 64 bits that sort by depth: 27 of its nearness, its surface, its mask, and how
// many quarters of it see the sun.
#ifndef RENDER_SURFACE_LAYER_KEY_GLSL
#define RENDER_SURFACE_LAYER_KEY_GLSL

#include "render/visibility/samples.glsl"

// Never 0, which stands for no fragment.
uint64_t layer_key(Fragment fragment, float nearness, float sun) {
    return uint64_t(floatBitsToUint(nearness) >> 4) << 37 | uint64_t(fragment.surface) << 7 |
           fragment.mask << 3 | uint(4 * sun + 0.5);
}

Fragment key_fragment(uint64_t key) {
    return Fragment(bitfieldExtract(uint(key >> 7), 0, 30), bitfieldExtract(uint(key), 3, 4));
}

float key_depth(uint64_t key) {
    return 1 / uintBitsToFloat(uint(key >> 37) << 4);
}

float key_sun(uint64_t key) {
    return bitfieldExtract(uint(key), 0, 3) / 4.0;
}

#endif

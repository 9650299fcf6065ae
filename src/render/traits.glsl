// What the frame has. FRAME_KERNEL and its kin set constant 0 to its traits.
#ifndef RENDER_TRAITS_GLSL
#define RENDER_TRAITS_GLSL

#include "render/frame.glsl"

layout(constant_id = 0) const uint TRAITS = 0;
const bool HAS_TRIANGLES = (TRAITS & TRAIT_TRIANGLES) != 0;
const bool HAS_TEXTURES = (TRAITS & TRAIT_TEXTURES) != 0;
const bool HAS_ALPHA_TESTS = (TRAITS & TRAIT_ALPHA_TESTS) != 0;
const bool HAS_PARTLY_SOLID = (TRAITS & TRAIT_PARTLY_SOLID) != 0;
const bool HAS_DECALS = (TRAITS & TRAIT_DECALS) != 0;
const bool HAS_UNLIT = (TRAITS & TRAIT_UNLIT) != 0;
const bool ORTHOGRAPHIC = (TRAITS & TRAIT_ORTHOGRAPHIC) != 0;
const bool ON_CPU = (TRAITS & TRAIT_CPU) != 0;

#endif

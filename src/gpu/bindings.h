// The bindless table, as C and GLSL both see it.
#ifndef GPU_BINDINGS_H
#define GPU_BINDINGS_H

#define GPU_BINDING_TEXTURES 0
#define GPU_BINDING_IMAGES 1
#define GPU_BINDING_SAMPLERS 2

#define GPU_MAX_TEXTURES 16384
#define GPU_MAX_IMAGES 512

// Samplers for passes: trilinear, with no anisotropy.
#define SAMPLER_CLAMP 0
#define SAMPLER_REPEAT 1
// Samplers for materials, by gn_wrap along each axis: trilinear and anisotropic.
#define SAMPLER_MATERIAL(wrap_u, wrap_v, nearest) (2 + (wrap_u) + 3 * (wrap_v) + 9 * (nearest))
#define GPU_SAMPLER_COUNT 20

#define GPU_GROUPS_PER_ROW 32768 // devices need allow only 65,535 workgroups along an axis

#endif

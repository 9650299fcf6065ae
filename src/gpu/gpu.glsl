// What every shader includes first: the extensions, the bindless table and the parameter blocks.
#ifndef GPU_GLSL
#define GPU_GLSL

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require

#include "base/glsl.h"
#include "gpu/bindings.h"

// Indexed by gpu_sample().
layout(set = 0, binding = GPU_BINDING_TEXTURES) uniform texture2D textures[];
layout(set = 0, binding = GPU_BINDING_TEXTURES) uniform texture3D volume_textures[];
// Indexed by gpu_store().
layout(set = 0, binding = GPU_BINDING_IMAGES) uniform writeonly image2D images[];
layout(set = 0, binding = GPU_BINDING_IMAGES) uniform writeonly image3D volume_images[];

layout(set = 0, binding = GPU_BINDING_SAMPLERS) uniform sampler samplers[GPU_SAMPLER_COUNT];

#define FRAME(Type) \
    layout(set = 1, binding = 0, scalar) uniform FrameBlock { \
        Type frame; \
    }
#define PASS(Type) \
    layout(set = 1, binding = 1, scalar) uniform PassBlock { \
        Type pass; \
    }

// Loops that the compiler must unroll, or must not.
#define unrolled_for [[unroll]] for
#define rolled_for [[dont_unroll]] for

// An image for texture() and its kin, filtered and clamped at its edges.
#define clamped(index) sampler2D(textures[index], samplers[SAMPLER_CLAMP])
#define clamped_volume(index) sampler3D(volume_textures[index], samplers[SAMPLER_CLAMP])

// This workgroup's and this invocation's place in a dispatch sized by gpu_groups().
#define linear_group() (gl_WorkGroupID.y * GPU_GROUPS_PER_ROW + gl_WorkGroupID.x)
#define linear_invocation() (linear_group() * gl_WorkGroupSize.x + gl_LocalInvocationID.x)

#endif

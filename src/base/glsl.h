// Lets one header declare structs and constants to both C and GLSL.
// Shaders use the scalar block layout, which places every member where C does.
#ifndef BASE_GLSL_H
#define BASE_GLSL_H

#ifdef VULKAN

#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#define STRUCT(Name) struct Name
// Declares NameBuffer, the address of an array whose elements a shader reaches as `buffer.at[i]`.
#define DECLARE_BUFFER(Name, Type, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer Name##Buffer { \
        Type at[]; \
    }

#else

#include <stdint.h>

#define STRUCT(Name) \
    typedef struct Name Name; \
    struct Name
#define DECLARE_BUFFER(Name, Type, alignment) typedef uint64_t Name##Buffer

// clang-format off
typedef uint32_t uint;
typedef struct vec2 { float x, y; } vec2;
typedef struct vec3 { float x, y, z; } vec3;
typedef struct vec4 { float x, y, z, w; } vec4;
typedef struct uvec2 { uint x, y; } uvec2;
typedef struct uvec3 { uint x, y, z; } uvec3;
typedef struct uvec4 { uint x, y, z, w; } uvec4;
typedef struct mat3 { vec3 columns[3]; } mat3;
// clang-format on

#endif

DECLARE_BUFFER(Uint, uint, 4);
DECLARE_BUFFER(Float, float, 4);
DECLARE_BUFFER(Vec2, vec2, 8);
DECLARE_BUFFER(Vec3, vec3, 4);
DECLARE_BUFFER(Vec4, vec4, 16);
DECLARE_BUFFER(Uvec2, uvec2, 8);
DECLARE_BUFFER(Uvec3, uvec3, 4);
DECLARE_BUFFER(Uvec4, uvec4, 16);
DECLARE_BUFFER(Uint64, uint64_t, 8);

#endif

#pragma once

#include <stddef.h>
#include <stdint.h>

// SPIR-V that the build embeds.
typedef struct GpuShader {
    const char *name;
    const uint32_t *code;
    size_t size;
} GpuShader;

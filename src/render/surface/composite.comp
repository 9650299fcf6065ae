#version 460
#define HAS_WATER false
#include "render/surface/composite.glsl"

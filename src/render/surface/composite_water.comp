#version 460
#define HAS_WATER true
#include "render/surface/composite.glsl"

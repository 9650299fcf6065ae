// Exposure and the tone curve, both ways.
#ifndef RENDER_POST_CURVE_GLSL
#define RENDER_POST_CURVE_GLSL

#include "render/frame.glsl"

const float WHITE_POINT = 11.2;

float exposure_factor(float ev) {
    return NITS_PER_UNIT / 1.2 * exp2(-ev);
}

// Narkowicz 2016, "ACES Filmic Tone Mapping Curve".
vec3 aces(vec3 x) {
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

vec3 tone_curve(vec3 exposed) {
    return aces(clamp(exposed, 0, WHITE_POINT)) / aces(vec3(WHITE_POINT));
}

vec3 inverse_tone_curve(vec3 color) {
    vec3 y = saturate(color) * aces(vec3(WHITE_POINT)), a = 2.51 - 2.43 * y, b = 0.03 - 0.59 * y;
    return max(sqrt(b * b + 4 * 0.14 * a * y) - b, 0) / (2 * a);
}

#endif

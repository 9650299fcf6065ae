#version 460
// How much of the sun the lens sees: the share of a small disc round it that is open sky within the frame.
#include "render/frame.glsl"
#include "render/post/shared.h"

PASS(Flare);

const uint SAMPLES = 64;
const float GOLDEN_ANGLE = PI * (3 - sqrt(5.0));
const float RADIUS = 0.008; // radians; wider than the sun, so that the flare fades and does not pop

layout(local_size_x = SAMPLES) in;

shared uint open;

void main() {
    uint index = gl_LocalInvocationIndex;
    if (index == 0)
        open = 0;
    barrier();
    float angle = index * GOLDEN_ANGLE, away = RADIUS * frame.view.focal.y * sqrt((index + 0.5) / SAMPLES);
    ivec2 pixel = ivec2(floor(pass.sun_pixel + away * vec2(cos(angle), sin(angle))));
    if (!is_outside_frame(pixel) && texelFetch(textures[pass.depth], pixel, 0).r >= SKY_DEPTH)
        atomicAdd(open, 1);
    barrier();
    if (index == 0)
        pass.sun_seen.at[0] = float(open) / SAMPLES;
}

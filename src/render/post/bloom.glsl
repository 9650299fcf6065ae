// What the bloom passes share.
#include "render/frame.glsl"
#include "render/post/shared.h"

PASS(BloomPass);

layout(local_size_x = 8, local_size_y = 8) in;

bool is_outside_target() {
    return any(greaterThanEqual(gl_GlobalInvocationID.xy, pass.size));
}

// The mean of four filtered taps, `spread` texels each way from a position in the source.
vec3 blur_source(vec2 position, float spread) {
    vec3 sum = vec3(0);
    unrolled_for (int i = 0; i < 4; i++) {
        vec2 tap = position + spread * vec2(2 * (i & 1) - 1, (i & 2) - 1);
        sum += textureLod(clamped(pass.source), tap * pass.source_texel, 0).rgb;
    }
    return sum / 4;
}

#version 460
// Lays the glass's weighted mean over the picture.
#include "render/surface/shared.h"
#include "render/visibility/samples.glsl"

PASS(ShadePass);

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    uint plane = frame.view.size.x * frame.view.size.y;
    vec4 radiance = texelFetch(textures[pass.source], ivec2(pixel), 0);
    vec2 opacities = vec2(unpackUint2x32(pass.scratch.at[GLASS_OPACITY * plane + pixel_index(pixel)])) /
                     GLASS_OPACITY_UNIT;
    if (opacities.x > 0) {
        vec4 sums;
        unrolled_for (int i = 0; i <= GLASS_WEIGHT; i++)
            sums[i] = float(pass.scratch.at[i * plane + pixel_index(pixel)]);
        // Optical depth leaves no seam between a surface's triangles, and the plain sum is right at its
        // outline.
        float opacity = min(1 - exp(-opacities.y), opacities.x);
        radiance = mix(radiance, vec4(limit_radiance(sums.rgb / max(sums.a, 1)), 1), opacity);
    }
    imageStore(images[pass.target], ivec2(pixel), radiance);
}

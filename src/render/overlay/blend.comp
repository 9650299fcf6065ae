#version 460
// Blends a run of quads into the picture. A tile first marks the quads that touch it, one an invocation.
#include "render/frame.glsl"
#include "render/overlay/overlay_pass.h"

layout(local_size_x = OVERLAY_TILE, local_size_y = OVERLAY_TILE) in;
PASS(OverlayPass);

shared uint touching[OVERLAY_RUN / 32];

bool overlaps(uint index, uvec2 first, uvec2 end) {
    return all(lessThan(pass.quads.at[index].first, end)) && all(lessThan(first, pass.quads.at[index].end));
}

vec4 color_at(PlacedQuad quad, uvec2 pixel) {
    if (quad.kind == OVERLAY_PLAIN)
        return saturate(quad.color);
    const vec2 uv = quad.first_uv + vec2(pixel - quad.first) * quad.uv_step;
    vec4 texel = textureGrad(nonuniformEXT(clamped(quad.texture_index)), uv, vec2(quad.uv_step.x, 0),
                             vec2(0, quad.uv_step.y));
    if (quad.kind == OVERLAY_LINEAR)
        texel.rgb = srgb_from_linear(texel.rgb);
    return saturate(quad.color * texel);
}

vec4 over(vec4 premultiplied_front, vec4 straight_back) {
    return premultiplied_front + (1 - premultiplied_front.a) * vec4(straight_back.rgb, 1) * straight_back.a;
}

void main() {
    const uint lane = gl_LocalInvocationIndex;
    const uvec2 tile = pass.origin + gl_WorkGroupID.xy * OVERLAY_TILE, pixel = tile + gl_LocalInvocationID.xy;
    if (lane < touching.length())
        touching[lane] = 0;
    barrier();
    if (lane < pass.count && overlaps(lane, tile, tile + OVERLAY_TILE))
        atomicOr(touching[lane / 32], 1u << lane % 32);
    barrier();

    // From the last quad to the first, each goes under those before it.
    vec4 sum = vec4(0);
    for (int word = int(pass.count - 1) / 32; word >= 0; word--) {
        for (uint bits = touching[word]; bits != 0; bits ^= 1u << findMSB(bits)) {
            const uint index = word * 32 + findMSB(bits);
            if (overlaps(index, pixel, pixel + 1))
                sum = over(sum, color_at(pass.quads.at[index], pixel));
        }
    }
    if (sum.a > 0) {
        sum = over(sum, texelFetch(textures[pass.source], ivec2(pixel), 0));
        imageStore(images[pass.target], ivec2(pixel), vec4(sum.rgb / sum.a, sum.a));
    }
}

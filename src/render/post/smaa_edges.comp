#version 460
// Finds and lists the edges. It also copies the picture, so that the last pass need write only what changes.
#include "render/post/smaa.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const float CONTRAST_RATIO = 2; // an edge is dropped beside one this many times as strong

float contrast(vec4 a, vec4 b) {
    vec4 difference = abs(premultiplied(a) - premultiplied(b));
    return max(max3(difference.rgb), difference.a);
}

uint find_edges(ivec2 pixel, vec4 color) {
    vec4 left = color_at(pixel - ivec2(1, 0)), top = color_at(pixel - ivec2(0, 1));
    vec2 own = vec2(contrast(color, left), contrast(color, top));
    float strongest = max(own.x, own.y);
    if (strongest < pass.threshold)
        return 0;
    strongest = max(strongest, contrast(color, color_at(pixel + ivec2(1, 0))));
    strongest = max(strongest, contrast(color, color_at(pixel + ivec2(0, 1))));
    strongest = max(strongest, contrast(left, color_at(pixel - ivec2(2, 0))));
    strongest = max(strongest, contrast(top, color_at(pixel - ivec2(0, 2))));
    float least = max(pass.threshold, strongest / CONTRAST_RATIO);
    return (own.x >= least ? EDGE_LEFT : 0) | (own.y >= least ? EDGE_TOP : 0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint edges = 0;
    if (!is_outside_frame(pixel)) {
        vec4 color = color_at(pixel);
        edges = find_edges(pixel, color);
        imageStore(images[pass.target], pixel, color);
        imageStore(images[pass.edges_target], pixel, vec4(edges / 255.0));
    }

    uvec4 holders = subgroupBallot(edges != 0);
    if (holders == uvec4(0))
        return;
    uint first = 0;
    if (subgroupElect())
        first = atomicAdd(pass.count.at[0], subgroupBallotBitCount(holders));
    uint slot = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(holders);
    if (edges != 0)
        pass.pixels.at[slot] = pixel.x | pixel.y << 16;
}

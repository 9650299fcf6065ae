#version 460
// Finds and lists the edges. It also copies the picture, so that the last pass need write only what changes.
#include "render/post/smaa.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const float CONTRAST_RATIO = 2; // an edge is dropped beside one this many times as strong

float contrast(vec4 a, vec4 b) {
    vec4 difference = abs(premultiplied(a) - premultiplied(b));
    return max(max3(difference.rgb), difference.a);
}

uint find_edges(ivec2 pixel, vec4 color, vec4 left, vec4 top) {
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

// Adds to the list the pixels of a column that have their bit set in `rows`.
void list_column(ivec2 first, uint rows) {
    uint count = bitCount(rows), total = subgroupAdd(count), slot = 0;
    if (subgroupElect())
        slot = atomicAdd(pass.count.at[0], total);
    slot = subgroupBroadcastFirst(slot) + subgroupExclusiveAdd(count);
    for (; rows != 0; rows &= rows - 1)
        pass.pixels.at[slot++] = first.x | (first.y + findLSB(rows)) << 16;
}

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, POST_COLUMN);
    vec4 top = color_at(first - ivec2(0, 1));
    uint rows = 0;
    unrolled_for (int row = 0; row < POST_COLUMN; row++) {
        ivec2 pixel = first + ivec2(0, row);
        vec4 color = color_at(pixel);
        if (!is_outside_frame(pixel)) {
            uint edges = find_edges(pixel, color, color_at(pixel - ivec2(1, 0)), top);
            imageStore(images[pass.target], pixel, color);
            imageStore(images[pass.edges_target], pixel, vec4(edges / 255.0));
            rows |= uint(edges != 0) << row;
        }
        top = color;
    }
    if (rows != 0)
        list_column(first, rows);
}

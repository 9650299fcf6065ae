#version 460
// Narrows one word of the clusters over a tile to the items that reach the opaque surfaces in it.
#include "render/lights/cell.glsl"

layout(local_size_x = 64) in;

void main() {
    LightInputs lights = pass.lights;
    uint tile = linear_invocation() / lights.words, word = linear_invocation() % lights.words;
    if (tile >= pass.tile_count || pass.ranges.at[tile].nearest == 0)
        return;
    vec2 depths = vec2(1 / DEPTH_MARGIN, DEPTH_MARGIN) /
                  vec2(pass.ranges.at[tile].nearest, pass.ranges.at[tile].farthest);
    uvec2 first = uvec2(tile % lights.tile_columns, tile / lights.tile_columns) * DEPTH_TILE;
    uvec2 end = min(first + DEPTH_TILE, frame.view.size);
    uvec3 low = cluster_at(lights, first, depths.x), high = cluster_at(lights, end - 1, depths.y);
    uint candidates = 0;
    for (uint z = low.z; z <= high.z; z++)
        for (uint y = low.y; y <= high.y; y++)
            for (uint x = low.x; x <= high.x; x++)
                candidates |=
                    lights.lists
                        .at[list_start(lights, cluster_list(uvec3(x, y, z))) + lights.summary_words + word];
    store_word(LIGHT_CLUSTERS + tile, word, items_touching(word, candidates, first, end, depths));
}

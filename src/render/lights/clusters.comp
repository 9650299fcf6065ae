#version 460
// Fills one word of one cluster (Olsson, Billeter and Assarsson 2012, "Clustered Deferred and Forward
// Shading").
#include "render/lights/cell.glsl"

layout(local_size_x = 64) in;

void main() {
    LightInputs lights = pass.lights;
    uint cluster = linear_invocation() % LIGHT_CLUSTERS, word = linear_invocation() / LIGHT_CLUSTERS;
    if (word >= lights.words)
        return;
    uvec2 place = uvec2(cluster % CLUSTER_COLUMNS, cluster / CLUSTER_COLUMNS % CLUSTER_ROWS);
    float slice = cluster / (CLUSTER_COLUMNS * CLUSTER_ROWS);
    vec2 depths = lights.first_depth * exp2(vec2(slice - 0.01, slice + 1.01) / lights.slices_per_stop);
    uint bits = NONE >> (32 - min(32, lights.item_count - 32 * word));
    if (uint64_t(pass.balls) != 0)
        bits = items_touching(word, bits, place * lights.cluster_size, (place + 1) * lights.cluster_size,
                              depths);
    store_word(cluster, word, bits);
}

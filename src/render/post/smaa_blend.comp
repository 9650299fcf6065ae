#version 460
// Mixes the pixels on both sides of each edge with their neighbours.
#include "render/post/smaa.glsl"

layout(local_size_x = SMAA_GROUP_SIZE) in;

const ivec2 RIGHT = ivec2(1, 0), DOWN = ivec2(0, 1);

// Only listed pixels have weights.
vec4 weights_at(ivec2 pixel) {
    return edges_at(pixel) != 0 ? texelFetch(textures[pass.weights], pixel, 0) : vec4(0);
}

void blend(ivec2 pixel) {
    vec4 own = weights_at(pixel);
    vec2 vertical = vec2(own.x, weights_at(pixel + DOWN).y),
         horizontal = vec2(own.z, weights_at(pixel + RIGHT).w);
    bool is_horizontal = max(horizontal.x, horizontal.y) > max(vertical.x, vertical.y);
    vec2 shares = is_horizontal ? horizontal : vertical;
    if (shares == vec2(0))
        return;
    shares *= shares / (shares.x + shares.y);
    ivec2 axis = is_horizontal ? RIGHT : DOWN;
    vec4 color = premultiplied(color_at(pixel)) * (1 - shares.x - shares.y) +
                 premultiplied(color_at(pixel - axis)) * shares.x +
                 premultiplied(color_at(pixel + axis)) * shares.y;
    imageStore(images[pass.target], pixel, vec4(color.rgb / max(color.a, 1e-6), color.a));
}

void main() {
    for_each_listed(index) {
        ivec2 pixel = listed_pixel(index);
        uint edges = edges_at(pixel);
        // A pixel that is not listed is written by its right neighbour, or failing that by the one below.
        bool writes_left = (edges & EDGE_LEFT) != 0 && edges_at(pixel - RIGHT) == 0;
        bool writes_top = (edges & EDGE_TOP) != 0 && edges_at(pixel - DOWN) == 0 &&
                          (edges_at(pixel - DOWN + RIGHT) & EDGE_LEFT) == 0;
        for (uint jobs = 1 | uint(writes_left) << 1 | uint(writes_top) << 2; jobs != 0; jobs &= jobs - 1) {
            int job = findLSB(jobs);
            blend(pixel - ivec2(job & 1, job >> 1));
        }
    }
}

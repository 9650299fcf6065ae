#version 460
// Follows each edge to the ends of its line, and looks up how much of the two pixels beside it the line
// that it stands for cuts off. All is written for a top edge; a left edge is the same with x and y swapped.
#include "render/post/smaa.glsl"

layout(local_size_x = SMAA_GROUP_SIZE) in;

const uint MIN_DIAGONAL = 6; // edges in the shortest staircase that counts as a diagonal

ivec2 origin; // the pixel that holds the edge
bool swapped;

bool has_edge(ivec2 offset, bool crossing) {
    return (edges_at(origin + (swapped ? offset.yx : offset)) &
            (crossing != swapped ? EDGE_LEFT : EDGE_TOP)) != 0;
}

// The share that the origin takes from its neighbour, and the share that the neighbour takes from it.
vec2 area(uint tile, uint before, uint after) {
    return texelFetch(textures[pass.area_table], ivec2(tile * SMAA_TILE_SIDE + before, after), 0).rg;
}

// ---- Straight lines ----

// The search codes of the pixels at x and x + 1, from one fetch.
uvec2 codes_at(int x) {
    ivec2 corner = origin + (swapped ? ivec2(0, x + 1) : ivec2(x + 1, 0));
    uvec4 block = uvec4(textureGather(clamped(pass.edges), vec2(corner) / vec2(frame.view.size)) * 255 + 0.5);
    uvec2 own = swapped ? block.zy : block.xy, other = swapped ? block.wx : block.wz;
    uint crossing = swapped ? 1 : 0;
    return (own >> crossing & 1) * SMAA_CROSS_OWN | (other >> crossing & 1) * SMAA_CROSS_OTHER |
           (own >> (1 - crossing) & 1) * SMAA_LINE;
}

// How many pixels the line runs on past the origin, and which edges cross it where it ends.
uvec2 search(bool forward) {
    const uint UNBROKEN = SMAA_LINE | SMAA_LINE << 3;
    uint steps = 0, code;
    for (;; steps++) {
        uvec2 codes = codes_at(forward ? 1 + 2 * int(steps) : -1 - 2 * int(steps));
        code = forward ? codes.x | codes.y << 3 : codes.y | codes.x << 3;
        if (code != UNBROKEN || steps + 1 == pass.search_steps)
            break;
    }
    uint found = uint(texelFetch(textures[pass.search_table], ivec2(code, forward), 0).r * 255 + 0.5);
    return uvec2(2 * steps + (found & 3) - (forward ? 0 : 1), found >> 2);
}

// A crossing edge that goes on for a second pixel is a real corner, which should stay sharp.
vec2 keep_corners(uint before, uint after) {
    float nearer_start = before == after ? 0.5 : float(before < after);
    int start = -int(before), end = int(after) + 1;
    vec2 corners = nearer_start * vec2(has_edge(ivec2(start, 1), true), has_edge(ivec2(start, -2), true)) +
                   (1 - nearer_start) * vec2(has_edge(ivec2(end, 1), true), has_edge(ivec2(end, -2), true));
    return 1 - (1 - pass.corner_rounding) * corners;
}

vec2 straight_weights() {
    uvec2 start = search(false), end = search(true);
    vec2 weights = area(start.y | end.y << 2, start.x, end.x);
    if (pass.corner_rounding < 1 && weights != vec2(0))
        weights *= keep_corners(start.x, end.x);
    return weights;
}

// ---- Diagonals ----

// Walks a staircase from one end of the origin's edge, by turns along y and x in the directions of `way`.
// Returns its edges, and 1 if it ends by running straight on, which tells where the true line passes.
uvec2 climb(ivec2 way) {
    ivec2 corner = ivec2(way.x > 0, 0);
    uint count = 0;
    bool turning = true;
    // Each round tries the next edge: first the turn, and if that fails, the way straight on.
    while (count < 2 * pass.diagonal_steps) {
        bool crossing = (count % 2 == 0) == turning;
        ivec2 next = corner + (crossing ? ivec2(0, way.y) : ivec2(way.x, 0));
        bool found = has_edge(min(corner, next), crossing);
        if (!turning)
            return uvec2(count, found);
        turning = found;
        if (found) {
            corner = next;
            count++;
        }
    }
    return uvec2(count, 0);
}

bool diagonal_weights(out vec2 weights) {
    rolled_for (int lean = 1; lean >= -1; lean -= 2) {
        uvec2 low = climb(ivec2(-lean, 1)), high = climb(ivec2(lean, -1));
        if (low.x + high.x + 1 >= MIN_DIAGONAL) {
            weights = area(SMAA_STRAIGHT_TILES + (low.y | high.y << 1), low.x, high.x);
            return true;
        }
    }
    return false;
}

void main() {
    for_each_listed(index) {
        origin = listed_pixel(index);
        vec4 both = vec4(0); // across the top edge, then across the left
        for (uint edges = edges_at(origin); edges != 0; edges &= edges - 1) {
            swapped = (edges & EDGE_LEFT) != 0;
            vec2 weights;
            if (pass.diagonal_steps == 0 || !diagonal_weights(weights))
                weights = straight_weights();
            both = swapped ? vec4(both.xy, weights) : vec4(weights, both.zw);
        }
        imageStore(images[pass.target], origin, both);
    }
}

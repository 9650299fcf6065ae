// Jimenez, Echevarria, Sousa and Gutierrez 2012, "SMAA: Enhanced Subpixel Morphological Antialiasing".
// A pixel holds the edges on its left and its top. The first pass lists the pixels that hold one, and the
// other two visit only those.
#include "render/frame.glsl"
#include "render/post/shared.h"

PASS(SmaaPass);

const uint EDGE_LEFT = 1, EDGE_TOP = 2;

ivec2 clamp_to_frame(ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(frame.view.size) - 1);
}

vec4 color_at(ivec2 pixel) {
    return texelFetch(textures[pass.color], clamp_to_frame(pixel), 0);
}

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

uint edges_at(ivec2 pixel) {
    uint edges = uint(texelFetch(textures[pass.edges], clamp_to_frame(pixel), 0).r * 255 + 0.5);
    return is_outside_frame(pixel) ? 0 : edges;
}

// Runs the statement that follows for this invocation's share of the list.
#define for_each_listed(index) \
    for (uint index = linear_invocation(), end = pass.count.at[0]; index < end; \
         index += gl_NumWorkGroups.x * gl_NumWorkGroups.y * SMAA_GROUP_SIZE)

ivec2 listed_pixel(uint index) {
    uint packed = pass.pixels.at[index];
    return ivec2(packed & 0xFFFFu, packed >> 16);
}

#version 460
// Writes one pixel of an output, as the caller will get it.
#include "render/outputs/facts.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    if (pass.choice == OUTPUT_HDR) {
        Vec3Buffer(pass.words).at[pixel_index(pixel)] =
            texelFetch(textures[pass.source], ivec2(pixel), 0).rgb;
        return;
    }
    Facts facts = find_facts(pixel);
    if (pass.choice == OUTPUT_NORMAL)
        Vec3Buffer(pass.words).at[pixel_index(pixel)] = facts.normal;
    else if (pass.choice == OUTPUT_ID)
        pass.words.at[pixel_index(pixel)] = facts.id;
    else
        FloatBuffer(pass.words).at[pixel_index(pixel)] = pass.choice == OUTPUT_SUN     ? facts.sun
                                                         : pass.choice == OUTPUT_DEPTH ? facts.depth
                                                                                       : facts.ao;
}

#version 460
// Writes one pixel of an output, as the caller will get it.
#include "render/outputs/facts.glsl"
#include "render/post/curve.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// An unlit colour counts as the radiance that would be shown as it.
vec3 radiance_at(ivec2 pixel) {
    vec3 radiance = texelFetch(textures[pass.source], pixel, 0).rgb;
    vec4 unlit = HAS_UNLIT ? texelFetch(textures[pass.unlit], pixel, 0) : vec4(0);
    if (unlit.a > 0)
        radiance += inverse_tone_curve(unlit.rgb / unlit.a) * unlit.a / exposure_factor(pass.ev.at[0]);
    return limit_radiance(radiance);
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    if (pass.choice == OUTPUT_HDR) {
        Vec3Buffer(pass.words).at[pixel_index(pixel)] = radiance_at(ivec2(pixel));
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

#version 460
// Paints one pixel of a debug view.
#include "render/lights/lights.glsl"
#include "render/outputs/facts.glsl"
#include "render/razor/cascades.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// From blue at 0, through green, to red at 1.
vec3 heat(float t) {
    return saturate(1.5 - abs(4 * t - vec3(3, 2, 1)));
}

vec3 paint(uvec2 pixel, vec3 picture) {
    Facts facts = find_facts(pixel);
    vec3 grey = vec3(luminance(picture));
    switch (pass.choice) {
    case DEBUG_SUN:
        return vec3(facts.sun);
    case DEBUG_AO:
        return vec3(facts.ao);
    case DEBUG_NORMALS:
        return 0.5 + 0.5 * facts.normal;
    case DEBUG_CASCADES:
        if (uint64_t(pass.razor.state) == 0 || facts.depth > pass.razor.distance)
            return grey;
        return mix(grey, heat((cascade_at(pass.razor, facts.depth) + 0.5) / CASCADE_COUNT), 0.4);
    case DEBUG_LIGHTS:
        uint count = 0;
        ClusterWalk walk = begin_walk(pass.lights, pixel, min(facts.depth, frame.view.far_z), false);
        for (; walk.item != NONE; advance(pass.lights, walk))
            count++;
        return count == 0 ? grey : mix(grey, heat(min(log2(1 + count) / 7, 0.9)), 0.6);
    default: // what culling spared the rasteriser, seen through what hides it
        uint hidden = load_samples(pass.hidden, pixel).surfaces.x;
        return hidden == NONE ? grey : mix(grey, heat(0.65 + 0.25 * fract(hidden * 0.618034)), 0.6);
    }
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (!is_outside_frame(pixel))
        imageStore(images[pass.target], ivec2(pixel),
                   vec4(paint(pixel, texelFetch(textures[pass.source], ivec2(pixel), 0).rgb), 1));
}

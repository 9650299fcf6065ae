// What is known of one pixel, worked out on demand from the visibility buffer.
#ifndef RENDER_OUTPUTS_FACTS_GLSL
#define RENDER_OUTPUTS_FACTS_GLSL

#include "render/outputs/shared.h"
#include "render/razor/sunlit.glsl"
#include "render/scene/hit.glsl"

PASS(OutputPass);

// All but `sun` and `ao` are of the first sample's surface.
struct Facts {
    float sun, ao;
    float depth;
    uint id;
    vec3 normal;
};

Facts find_facts(uvec2 pixel) {
    Samples samples = load_samples(pass.samples, pixel);
    float ao = texelFetch(textures[pass.ao], min(ivec2(pixel), textureSize(textures[pass.ao], 0) - 1), 0).r;
    Facts facts = Facts(0, ao, uintBitsToFloat(0x7F800000), 0, vec3(0));
    uint sunlit = ALL_SAMPLES;
    for (uint leaders = fragment_leaders(samples); leaders != 0; leaders &= leaders - 1) {
        Fragment fragment = fragment_at(samples, findLSB(leaders));
        Ray ray = world_ray(mask_centre(pixel, fragment.mask));
        Hit hit = hit_from_camera(fragment.surface, ray);
        vec3 normal = world_normal(hit.instance, smooth_normal(hit)) * side_seen(hit, ray.direction);
        if (dot(normal, frame.to_sun) <= 1e-6 || frame.to_sun.y <= 0)
            sunlit &= ~fragment.mask;
        if (has(leaders, 1))
            facts = Facts(0, ao, hit.t, hit.appearance.id, normal);
    }
    facts.sun =
        coverage_of(uint64_t(pass.sunlit) == 0 ? sunlit : sunlit_samples(pass.sunlit.at[pixel_index(pixel)]));
    return facts;
}

#endif

// Each pixel's layers of glass (Maule et al. 2013, "Hybrid Transparency"). The nearest are kept in order, to
// be shaded later. The rest, the tail, are shaded at once and averaged by opacity (McGuire and Bavoil 2013).
// Atomic maxima and fixed-point sums make both the same in any order of drawing.
#ifndef RENDER_SURFACE_LAYERS_GLSL
#define RENDER_SURFACE_LAYERS_GLSL

#include "render/razor/query.glsl"
#include "render/razor/sunlit.glsl"
#include "render/surface/layer_key.glsl"
#include "render/surface/shade.glsl"

struct Layer {
    Shaded color; // as if it were opaque and filled the pixel
    float opacity;
    uint mask;
};

// ---- Shading ----

// The share of the fragment's samples that see the sun. One answers for all, unless the subgroup's pixels lie
// across a shadow's edge.
float sun_share(uvec2 pixel, Fragment fragment) {
    if (uint64_t(pass.razor.state) == 0)
        return 1;
    uint tested = 0, lit = 0;
    bool retests = false;
    do {
        uint index = first_to_test(pixel, fragment.mask & ~tested);
        Ray view = world_ray(vec2(pixel) + sample_offset(frame.samples, index));
        SunRay ray;
        bool faces_sun = find_sun_ray(hit_from_camera(fragment.surface, view), view, ray);
        bool is_lit = faces_sun && sees_sun(pass.razor, ray);
        if (tested == 0)
            retests = frame.samples > 1 && any_lane(is_lit) && any_lane(faces_sun && !is_lit);
        tested |= 1 << index, lit += uint(is_lit);
    } while (retests && tested != fragment.mask);
    return float(lit) / bitCount(tested);
}

Layer shade_layer(uvec2 pixel, uint64_t key) {
    Surface surface = find_surface(pixel, key_fragment(key), false);
    return Layer(shade(surface, key_sun(key), 1), surface.material.color.a, key_fragment(key).mask);
}

// ---- Storage ----

#define glass_word(pixel, plane) \
    pass.glass.at[(plane)*frame.view.size.x * frame.view.size.y + pixel_index(pixel)]

const uint TAIL_LIT = GLASS_LAYERS;      // three planes: red, green and blue
const uint TAIL_TOTALS = TAIL_LIT + 3;   // 30 bits of optical depth, 30 of weight, and the mask
const uint TAIL_UNLIT = TAIL_TOTALS + 1; // two planes: red and green, blue and weight
const float WEIGHT_UNIT = 4096, LIT_UNIT = exp2(20.0), UNLIT_UNIT = 256;

// Returns the key that no longer fits: this one, one that it displaced, or 0.
uint64_t insert_layer(uvec2 pixel, uint64_t key) {
    if (key < glass_word(pixel, GLASS_LAYERS - 1))
        return key;
    for (uint i = 0; i < GLASS_LAYERS && key != 0; i++)
        key = min(key, atomicMax(glass_word(pixel, i), key));
    return key;
}

void add_to_tail(uvec2 pixel, Layer layer) {
    float opacity = min(layer.opacity, 0.999); // keeps the optical depth finite
    uvec2 totals = uvec2(coverage_of(layer.mask) * WEIGHT_UNIT * vec2(opacity, -log(1 - opacity)) + 0.5);
    unrolled_for (int i = 0; i < 3; i++)
        atomicAdd(glass_word(pixel, TAIL_LIT + i), uint64_t(layer.color[LIT][i] * totals.x * LIT_UNIT));
    uint64_t before =
        atomicAdd(glass_word(pixel, TAIL_TOTALS), uint64_t(totals.y) << 34 | uint64_t(totals.x) << 4);
    if (has(~uint(before), layer.mask))
        atomicOr(glass_word(pixel, TAIL_TOTALS), uint64_t(layer.mask));
    if (HAS_UNLIT && layer.color[UNLIT].a > 0) {
        uvec4 unlit = uvec4(layer.color[UNLIT] * totals.x * UNLIT_UNIT + 0.5);
        atomicAdd(glass_word(pixel, TAIL_UNLIT), packUint2x32(unlit.rg));
        atomicAdd(glass_word(pixel, TAIL_UNLIT + 1), packUint2x32(unlit.ba));
    }
}

Layer load_tail(uvec2 pixel) {
    uint64_t totals = glass_word(pixel, TAIL_TOTALS);
    uint mask = uint(totals) & ALL_SAMPLES;
    float weight = bitfieldExtract(uint(totals >> 4), 0, 30),
          optical_depth = uint(totals >> 34) / WEIGHT_UNIT;
    if (weight == 0)
        return Layer(Shaded(0), 0, 0);
    vec3 lit =
        vec3(glass_word(pixel, TAIL_LIT), glass_word(pixel, TAIL_LIT + 1), glass_word(pixel, TAIL_LIT + 2)) /
        (weight * LIT_UNIT);
    vec4 unlit = !HAS_UNLIT ? vec4(0)
                            : vec4(unpackUint2x32(glass_word(pixel, TAIL_UNLIT)),
                                   unpackUint2x32(glass_word(pixel, TAIL_UNLIT + 1))) /
                                  (weight * UNLIT_UNIT);
    return Layer(Shaded(vec4(lit, 1 - unlit.a), unlit), 1 - exp(-optical_depth / coverage_of(mask)), mask);
}

#endif

// Shades each pixel's nearest layers of glass and its water, and lays them over the picture in their true
// order.
// HAS_WATER is a macro, so that a scene with none need not even load water's code.
#include "render/surface/water.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 2) const bool HAS_GLASS = true;

// Layers, blended from the front.
struct Stack {
    Shaded color;
    vec4 through; // for each sample, the share of what lies behind that shows
};

const Stack EMPTY_STACK = Stack(Shaded(0), vec4(1));

float mean(vec4 samples) {
    return dot(samples, vec4(0.25));
}

// Returns the layer's share of the pixel.
float add_behind(inout Stack stack, Layer layer) {
    vec4 stopped = stack.through * vec4(samples_in(layer.mask)) * layer.opacity;
    stack.color += layer.color * mean(stopped);
    stack.through -= stopped;
    return mean(stopped);
}

Shaded over(Stack stack, Shaded behind) {
    return stack.color + behind * mean(stack.through);
}

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (is_outside_frame(pixel))
        return;
    uint64_t water_key = HAS_WATER ? pass.water.at[pixel_index(pixel)] : 0;
    Fragment water = key_fragment(water_key);
    Ray ray;
    Hit water_hit;
    if (HAS_WATER && water_key != 0) {
        ray = world_ray(mask_centre(pixel, water.mask));
        water_hit = hit_from_camera(water.surface, ray);
    }

    Stack above = EMPTY_STACK, below = EMPTY_STACK;
    Submerged submerged = Submerged(Shaded(0), vec3(0), 1);
    uint64_t key = 0;
    // The tail comes last, at the depth of the layer before it.
    rolled_for (uint i = 0; HAS_GLASS && i <= GLASS_LAYERS; i++) {
        if (i < GLASS_LAYERS && (key = glass_word(pixel, i)) == 0)
            break;
        Layer layer = i < GLASS_LAYERS ? shade_layer(pixel, key) : load_tail(pixel);
        if (HAS_WATER && key < water_key) {
            vec3 clarity =
                add_behind(below, layer) * water_clarity(water_hit, ray, key_depth(key) - water_hit.t);
            submerged = Submerged(submerged.color + dimmed(layer.color, clarity), submerged.clarity + clarity,
                                  mean(below.through));
        } else {
            add_behind(above, layer);
        }
    }
    if (HAS_WATER && water_key != 0)
        add_behind(above, shade_water(pixel, water, water_hit, submerged));
    store_shaded(pixel, over(above, over(below, load_shaded(pixel))));
}

// The cascades: boxes in light space, each round the receivers of one range of view depth.
#ifndef RENDER_RAZOR_CASCADES_GLSL
#define RENDER_RAZOR_CASCADES_GLSL

#include "render/razor/shared.h"
#include "render/scene/scene.glsl"

#define razor_state(razor) (razor).state.at[0]

uvec3 rising_key(vec3 v) {
    return floatBitsToUint(v) ^ (uvec3(floatBitsToInt(v) >> 31) | 0x80000000u);
}

vec3 from_rising_key(uvec3 key) {
    return uintBitsToFloat(key ^ (uvec3(~ivec3(key) >> 31) | 0x80000000u));
}

struct Cascade {
    vec3 low, scale; // (point - low) * scale runs from 0 to 1 inside it
    bool is_empty;
};

Cascade load_cascade(RazorInputs razor, uint index) {
    uvec3 low_key = razor_state(razor).bounds[index].low;
    vec3 low = -from_rising_key(low_key), high = from_rising_key(razor_state(razor).bounds[index].high);
    return Cascade(low, 1 / max(high - low, 1e-20), low_key.x == 0);
}

vec3 within(Cascade cascade, vec3 point) {
    precise vec3 unit = (point - cascade.low) * cascade.scale;
    return unit;
}

uint cascade_at(RazorInputs razor, float depth) {
    return uint(dot(vec3(greaterThan(vec3(depth), razor_state(razor).splits.xyz)), vec3(1)));
}

// Which of `side` by `side` squares holds a place in a cascade. Those on the rim take all beyond it.
uvec2 square_at(vec2 unit, uint side) {
    return uvec2(clamp(unit * side, 0, side - 1));
}

uint cell_index(uint cascade, uvec2 cell) {
    return (cascade * GRID_SIDE + cell.y) * GRID_SIDE + cell.x;
}

// A box of the instance's, in light space, with room for rounding.
MeshBox light_bounds(RazorInputs razor, Instance instance, MeshBox box) {
    mat3 axes = razor.light_from_world * instance.axes;
    vec3 offset = razor.light_from_world * offset_from_camera(instance), middle = (box.low + box.high) / 2;
    vec3 centre = offset + axes * middle, reach = absolute(axes) * (box.high - middle);
    reach += 1e-6 * max3(abs(offset) + absolute(axes) * abs(middle) + reach);
    return MeshBox(centre - reach, centre + reach);
}

// The box within the cascade. False if it cannot shade anything there.
bool overlap(Cascade cascade, MeshBox box, out MeshBox unit) {
    unit = MeshBox(within(cascade, box.low), within(cascade, box.high));
    return !cascade.is_empty && min3(unit.high) >= 0 && max(unit.low.x, unit.low.y) <= 1;
}

#endif

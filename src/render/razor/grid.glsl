// The grid that lists, for each cell of each cascade, the instances over it.
#ifndef RENDER_RAZOR_GRID_GLSL
#define RENDER_RAZOR_GRID_GLSL

#include "render/razor/cascades.glsl"

const uint BIN_BLOCK = 4;   // cells along the side of one unit of binning
const uint CELL_STEPS = 16; // an entry's rectangle is in these fractions of its cell

// Under a low sun the casters lie many deep, and finer cells would only repeat them. So a cascade halves its
// grid this many times, until its entries fit.
uint grid_shift(RazorInputs razor, uint cascade) {
    float excess =
        float(razor_state(razor).bounds[cascade].cover) / (razor.entry_capacity / (CASCADE_COUNT + 2));
    return uint(clamp(ceil(0.5 * log2(max(excess, 1))), 0, findLSB(GRID_SIDE)));
}

// The step of the grid's finest subdivision that holds a place in a cascade.
uvec2 grid_step(vec2 unit, uint shift) {
    return square_at(unit, GRID_SIDE * CELL_STEPS) >> shift;
}

uint height_step(float unit) {
    return uint(saturate(unit) * 65535);
}

uint pack_entry_bounds(MeshBox unit, uvec2 cell, uint shift) {
    uvec2 corner = cell * CELL_STEPS;
    uvec4 steps = uvec4(max(grid_step(unit.low.xy, shift), corner) - corner,
                        min(grid_step(unit.high.xy, shift) - corner, CELL_STEPS - 1));
    return height_step(unit.high.z) << 16 | steps.w << 12 | steps.z << 8 | steps.y << 4 | steps.x;
}

bool entry_may_shade(uint bounds, uvec2 step, uint height) {
    uvec4 steps = (uvec4(bounds) >> uvec4(0, 4, 8, 12)) % CELL_STEPS;
    return bounds >> 16 >= height && all(greaterThanEqual(uvec4(step, steps.zw), uvec4(steps.xy, step)));
}

#endif

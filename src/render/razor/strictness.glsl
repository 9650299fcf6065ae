// How exact a caster must be for the receivers under it. levels.comp picks levels of detail by that.
#ifndef RENDER_RAZOR_STRICTNESS_GLSL
#define RENDER_RAZOR_STRICTNESS_GLSL

#include "render/razor/cascades.glsl"
#include "render/razor/receiver.glsl"

// One over how far a caster may be off, in studs, before its shadow here moves by a fraction of a pixel.
float strictness(RazorInputs razor, Hit hit, Ray view, SunRay ray) {
    const float MAX_SHIFT = 0.125; // pixels; so little that few samples change sides
    if (is_mesh(hit.instance) && level_of(hit.instance, LEVEL_DRAWN) > 0) // then it is that far off itself
        return 1 / (MAX_LEVEL_ERROR * pixel_footprint(hit.t));
    // The pixel's footprint as the sun sees it, whose width is the lesser singular value.
    mat2 seen = mat2(razor.light_from_world *
                     pixel_steps(world_from_clip(frame.view), view.direction, hit.t, ray.normal));
    float area = abs(determinant(seen)), sum = dot(seen[0], seen[0]) + dot(seen[1], seen[1]);
    float longer = (sqrt(sum + 2 * area) + sqrt(max(sum - 2 * area, 0))) / 2;
    return longer / max(area * MAX_SHIFT, 1e-30);
}

// Keeps the greatest value in each of the grid's cells.
void note_strictness(RazorInputs razor, UintBuffer cells, SunRay ray, float value) {
    uint cascade = cascade_at(razor, ray.depth);
    vec3 unit = within(load_cascade(razor, cascade), razor.light_from_world * ray.origin);
    uint cell = cell_index(cascade, square_at(unit.xy, GRID_SIDE));
    uint key = floatBitsToUint(value) | 0xFFFFF; // rounded up, so that most receivers need no atomic
    if (cells.at[cell] < key)
        atomicMax(cells.at[cell], key);
}

#endif

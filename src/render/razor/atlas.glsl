// The atlas of receivers: an irregular z-buffer (Wyman, Hoetzlein and Lefohn 2015, "Frustum-Traced Raster
// Shadows") whose lists are runs of one sorted array, so that a span of texels is one run too.
#ifndef RENDER_RAZOR_ATLAS_GLSL
#define RENDER_RAZOR_ATLAS_GLSL

#include "render/queue.glsl"
#include "render/razor/sunlit.glsl"
#include "render/razor/triangle.glsl"

PASS(AtlasPass);

uint row_start(uint cascade, uint y) {
    return (cascade * pass.side + y) * (pass.side + 1);
}

uint receiver_owner(Receiver receiver) {
    uint sample_index = (receiver.samples >> 4) * frame.samples + findLSB(receiver.samples);
    return owner_of(item_of(Uvec2Buffer(pass.samples).at[sample_index].x));
}

// Tests every `stride`th receiver of a run.
void trace_run(DrawItem item, Caster caster, uvec2 run, uint stride) {
    float error = level_error(item.instance);
    for (uint i = run.x; i < run.y; i += stride) {
        Receiver receiver = pass.sorted.at[i];
        uint pixel = receiver.samples >> 4, dark = (receiver.samples & ALL_SAMPLES)
                                                   << (pass.retests != 0 ? RETESTED_DARK : DARK);
        // An alpha test costs more than asking whether the receiver is dark already.
        if (is_alpha_tested(caster.triangle.appearance) && has(pass.sunlit.at[pixel], dark))
            continue;
        Crossing crossing = cross_caster(pass.razor, caster, receiver.position, error);
        if (crossing.shades && !(crossing.is_near && receiver_owner(receiver) == item.owner) &&
            !is_hole_over(pass.razor, item.instance, caster, receiver.position))
            atomicOr(pass.sunlit.at[pixel], dark);
    }
}

#endif

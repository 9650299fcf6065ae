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

// Tests a few receivers of a run, `stride` apart. `owner` is the caster's instance, and `error` that of its
// level of detail. The first loop has no branch, so that its loads overlap.
void trace_batch(uint owner, float error, Caster caster, uvec2 run, uint stride) {
    uint under = 0;
    float top = max3(caster.rows[2]);
    unrolled_for (uint i = 0; i < TRACE_BATCH; i++) {
        vec3 position = pass.sorted.at[min(run.x + i * stride, run.y - 1)].position;
        under |= (uint(run.x + i * stride < run.y) & uint(position.z < top) &
                  uint(is_inside(edge_areas_round(caster, position))))
                 << i;
    }
    for (; under != 0; under &= under - 1) {
        Receiver receiver = pass.sorted.at[run.x + findLSB(under) * stride];
        uint pixel = receiver.samples >> 4, dark = (receiver.samples & ALL_SAMPLES)
                                                   << (pass.retests != 0 ? RETESTED_DARK : DARK);
        // An alpha test costs more than asking whether the receiver is dark already.
        if (can_fail(caster.alpha_test) && has(pass.sunlit.at[pixel], dark))
            continue;
        Crossing crossing = cross_caster(pass.razor, caster, receiver.position, error);
        if (crossing.shades && !(crossing.is_near && receiver_owner(receiver) == owner))
            atomicOr(pass.sunlit.at[pixel], dark);
    }
}

#endif

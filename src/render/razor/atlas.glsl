// The atlas of receivers: an irregular z-buffer (Wyman, Hoetzlein and Lefohn 2015, "Frustum-Traced Raster
// Shadows") whose lists are runs of one sorted array, so that a span of texels is one run too.
#ifndef RENDER_RAZOR_ATLAS_GLSL
#define RENDER_RAZOR_ATLAS_GLSL

#include "render/queue.glsl"
#include "render/razor/triangle.glsl"

PASS(AtlasPass);

uint row_start(uint cascade, uint y) {
    return (cascade * pass.side + y) * (pass.side + 1);
}

// Tests every `stride`th receiver of a run.
void trace_run(Instance instance, Caster caster, uvec2 run, uint stride) {
    for (uint i = run.x; i < run.y; i += stride) {
        Receiver receiver = pass.sorted.at[i];
        // An alpha test costs more than asking whether the receiver is dark already.
        if (is_cutout(caster.triangle.appearance) &&
            !has(pass.sunlit.at[receiver.samples >> 4], receiver.samples & 15))
            continue;
        if (shades(pass.razor, instance, caster, receiver.position))
            atomicAnd(pass.sunlit.at[receiver.samples >> 4], ~(receiver.samples & 15));
    }
}

#endif

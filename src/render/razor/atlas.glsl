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

// A mesh that is drawn at a coarser level casts twice: at that level on itself, and in full on all else. This
// bit marks the first, in a job's word for an item or a surface.
const uint AS_DRAWN = 1u << 31;

uint receiver_owner(Receiver receiver) {
    uint sample_index = (receiver.samples >> 4) * frame.samples + findLSB(receiver.samples);
    return owner_of(item_of(Uvec2Buffer(pass.samples).at[sample_index].x));
}

// Tests every `stride`th receiver of a run.
void trace_run(DrawItem item, bool as_drawn, Caster caster, uvec2 run, uint stride) {
    float overhang = as_drawn ? 0 : level_error(item.instance);
    for (uint i = run.x; i < run.y; i += stride) {
        Receiver receiver = pass.sorted.at[i];
        uint pixel = receiver.samples >> 4, dark = (receiver.samples & ALL_SAMPLES)
                                                   << (pass.retests != 0 ? RETESTED_DARK : DARK);
        // An alpha test costs more than asking whether the receiver is dark already.
        if (is_alpha_tested(caster.triangle.appearance) && has(pass.sunlit.at[pixel], dark))
            continue;
        if (shades(pass.razor, item.instance, caster, receiver.position, overhang) &&
            (level_of(item.instance) == 0 || (receiver_owner(receiver) == item.owner) == as_drawn))
            atomicOr(pass.sunlit.at[pixel], dark);
    }
}

#endif

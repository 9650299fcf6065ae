// Finds the nearest surface at every sample, in two rounds of culling and rasterising.
#pragma once

#include "render/frame.h"
#include "render/visibility/shared.h"

// Starts as zero, and lasts from frame to frame.
typedef struct Visibility {
    uvec2 size;         // of the picture that the pyramid describes
    GpuBuffer *samples; // samples.glsl reads them
    GpuBuffer *pyramid;
    GpuBuffer *deferred; // null without culling
} Visibility;

// With GN_PATH_RASTER the GPU's rasteriser takes the large, flat items, and compute takes the rest.
void visibility_find(Visibility *visibility, const Frame *frame, gn_path path);

// Queues the tiles of glass that the opaque surfaces may not hide.
GpuBuffer *visibility_cull_glass(const Visibility *visibility, const Frame *frame);
// These two fill `samples`, laid out like the visibility buffer: with the water, or with what was culled.
void visibility_draw_water(const Visibility *visibility, const Frame *frame, GpuBuffer *samples);
void visibility_draw_hidden(const Visibility *visibility, const Frame *frame, GpuBuffer *samples);
// Rasterises a queue of tiles, into shadow maps if the pass has eyes.
void visibility_rasterise(const Frame *frame, RasterPass pass, GpuBuffer *queue);

// Levels past the last repeat it.
PyramidLevel pyramid_level(const Frame *frame, uint32_t level);

static inline uint64_t visibility_bytes(const Frame *frame) {
    return frame_pixels(frame) * frame->samples * sizeof(uint64_t);
}

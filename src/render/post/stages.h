// The stages that post_process runs.
#pragma once

#include "render/post/post.h"
#include "render/post/shared.h"

typedef struct Bloom {
    GpuImage *image;  // half size; undefined unless `glows` is set
    GpuBuffer *glows; // one word
    float weight;     // from the image's values to radiance
} Bloom;

Bloom bloom_build(const Frame *frame, GpuImage *hdr);

// `color` is sRGB with straight alpha, and so is the result.
GpuImage *smaa_apply(const Frame *frame, GpuImage *color);

// Fill images of the sizes that shared.h describes: RG8 for the areas and R8 for the search.
void smaa_make_area_table(
    uint8_t texels[SMAA_TILE_SIDE][SMAA_STRAIGHT_TILES + SMAA_DIAGONAL_TILES][SMAA_TILE_SIDE][2]);
void smaa_make_search_table(uint8_t texels[2][SMAA_SEARCH_CODES]);

static inline uvec3 column_groups(const Frame *frame) {
    return gpu_groups_2d(frame->width, divide_up(frame->height, POST_COLUMN), 8);
}

static inline vec2 texel_size(const GpuImage *image) {
    return (vec2){1.0f / image->desc.width, 1.0f / image->desc.height};
}

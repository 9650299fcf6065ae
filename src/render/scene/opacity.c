#include "render/scene/opacity.h"

#include "base/common.h"

AlphaRange alpha_range(const uint8_t *alphas, size_t count, size_t stride) {
    uint8_t low = 255, high = 0;
    for (size_t i = 0; i < count; i++)
        low = MIN(low, alphas[i * stride]), high = MAX(high, alphas[i * stride]);
    return (AlphaRange){low / 255.0f, high / 255.0f};
}

uint32_t opacity_flags(gn_pipeline pipeline, AlphaRange alpha, float cutoff, float instance_opacity) {
    if (pipeline == GN_PIPELINE_WATER || pipeline == GN_PIPELINE_DECAL)
        return pipeline == GN_PIPELINE_WATER ? LAYER_WATER : INSTANCE_DECAL | INSTANCE_TEXTURED;
    AlphaRange opacity = {instance_opacity, instance_opacity};
    if (pipeline == GN_PIPELINE_TRANSPARENT)
        opacity = alpha_product(opacity, alpha);
    const bool solid = opacity.high >= SOLID_OPACITY, blended = opacity.low < SOLID_OPACITY;
    const bool casts = opacity.high > CASTER_OPACITY;
    const bool has_holes =
        (pipeline == GN_PIPELINE_CUTOUT && alpha.low < cutoff) || (casts && opacity.low <= CASTER_OPACITY);
    return (solid ? LAYER_OPAQUE : 0) | (blended ? LAYER_GLASS : 0) | (casts ? LAYER_CASTER : 0) |
           (has_holes ? APPEARANCE_ALPHA_TESTED : 0) |
           (solid && blended ? APPEARANCE_ALPHA_TESTED | INSTANCE_PARTLY_SOLID : 0);
}

// Point and spot lights and their clusters, as C and GLSL both see them.
#ifndef RENDER_LIGHTS_SHARED_H
#define RENDER_LIGHTS_SHARED_H

#include "render/visibility/shared.h"

#define CLUSTER_COLUMNS 16
#define CLUSTER_ROWS 9
#define CLUSTER_SLICES 24
#define LIGHT_CLUSTERS (CLUSTER_COLUMNS * CLUSTER_ROWS * CLUSTER_SLICES)

#define CUBE_FACES 6 // -X, +X, -Y, +Y, -Z, +Z

STRUCT(Light) {
    vec3 position; // relative to the camera
    float range;
    vec3 irradiance;  // at one stud
    float cone_scale; // the cone's strength rises as (cosine - cone_edge) * cone_scale
    vec3 direction;
    float cone_edge;
    uint first_eye, eye_count; // its shadow maps: none, one, or a cube
    uvec2 unused;
};
DECLARE_BUFFER(Light, Light, 16);

// A list has a bit for each item, so it cannot overflow and its order is fixed. The items are the decals and
// then the lights. Its words follow `summary_words`, whose bits say which of them are not zero.
// The clusters' lists come first, and then one for each tile of the picture.
STRUCT(LightInputs) {
    LightBuffer lights;
    UintBuffer decals; // their instances
    UintBuffer lists;
    EyeBuffer eyes;
    FloatBuffer shadow_maps; // nearness
    uint decal_count, item_count;
    uint summary_words, words;
    uvec2 cluster_size;    // in pixels
    float first_depth;     // where the slices start
    float slices_per_stop; // of view depth
    uint tile_columns;     // 0 if the tiles have no lists
    uint unused;           // rounds the size to the addresses' alignment, as C would
};

STRUCT(ClusterPass) {
    LightInputs lights;
    Vec4Buffer balls;        // round each item, in view space; null puts every item in every cluster
    DepthRangeBuffer ranges; // of the tiles
    uint tile_count;
};

#endif

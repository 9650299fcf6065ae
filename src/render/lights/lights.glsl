// Walking a cluster's decals and lights, and what one light gives a point.
#ifndef RENDER_LIGHTS_LIGHTS_GLSL
#define RENDER_LIGHTS_LIGHTS_GLSL

#include "render/camera.glsl"
#include "render/lights/shared.h"

uvec3 cluster_at(LightInputs lights, uvec2 pixel, float depth) {
    float slice = log2(depth / lights.first_depth) * lights.slices_per_stop;
    return uvec3(pixel / lights.cluster_size, clamp(slice, 0, CLUSTER_SLICES - 1));
}

uint cluster_list(uvec3 place) {
    return (place.z * CLUSTER_ROWS + place.y) * CLUSTER_COLUMNS + place.x;
}

uint list_start(LightInputs lights, uint list) {
    return list * (lights.summary_words + lights.words);
}

// Over the items that two lists share.
struct ClusterWalk {
    uint item; // NONE at the end
    uvec2 starts;
    uint next_summary, summary;
    uint word_index, word;
};

uint shared_bits(LightInputs lights, ClusterWalk walk, uint offset) {
    return lights.lists.at[walk.starts.x + offset] & lights.lists.at[walk.starts.y + offset];
}

void advance(LightInputs lights, inout ClusterWalk walk) {
    while (walk.word == 0 && (walk.summary != 0 || walk.next_summary < lights.summary_words)) {
        if (walk.summary == 0) {
            walk.summary = shared_bits(lights, walk, walk.next_summary++);
            continue;
        }
        walk.word_index = 32 * (walk.next_summary - 1) + findLSB(walk.summary);
        walk.word = shared_bits(lights, walk, lights.summary_words + walk.word_index);
        walk.summary &= walk.summary - 1;
    }
    walk.item = walk.word == 0 ? NONE : 32 * walk.word_index + findLSB(walk.word);
    walk.word &= walk.word - 1;
}

// An opaque surface is also in its tile's list, which is far shorter.
ClusterWalk begin_walk(LightInputs lights, uvec2 pixel, float depth, bool is_opaque) {
    uint cluster = cluster_list(cluster_at(lights, pixel, depth));
    uint tile = LIGHT_CLUSTERS + pixel.y / DEPTH_TILE * lights.tile_columns + pixel.x / DEPTH_TILE;
    uvec2 starts = uvec2(list_start(lights, cluster),
                         list_start(lights, is_opaque && lights.tile_columns != 0 ? tile : cluster));
    ClusterWalk walk = ClusterWalk(NONE, starts, 0, 0, 0, 0);
    advance(lights, walk);
    return walk;
}

uint cube_face(vec3 v) {
    vec3 size = abs(v);
    return size.x >= max(size.y, size.z) ? uint(v.x > 0)
           : size.y >= size.z            ? 2 + uint(v.y > 0)
                                         : 4 + uint(v.z > 0);
}

// The share of the four nearest texels that see the point. A texel shades
// it only with what lies both nearer and above the face's plane, so a lit plane never has acne.
float light_visibility(LightInputs lights, Light light, vec3 position, vec3 face_normal) {
    // In texels: room for a surface that curves up from that plane, and for the other side of a lit crease.
    const float LIFT = 0.5, DEPTH_BIAS = 1.5;
    vec3 offset = position - light.position;
    offset += face_normal * (LIFT * length(offset) / lights.eyes.at[light.first_eye].view.focal.x);
    Eye eye = lights.eyes.at[light.first_eye + (light.eye_count == CUBE_FACES ? cube_face(offset) : 0)];
    vec3 clip = clip_from_world(eye.view) * offset;
    vec2 place = clip.xy / clip.z + eye.view.principal - 0.5;
    uvec2 texel = uvec2(clamp(place, vec2(0), vec2(eye.view.size - 2)));
    uint width = eye.view.size.x, at = eye.first_texel + texel.y * width + texel.x;
    FloatBuffer maps = lights.shadow_maps;
    vec4 nearness = vec4(maps.at[at], maps.at[at + 1], maps.at[at + width], maps.at[at + width + 1]);

    vec3 plane = face_normal * world_from_clip(eye.view) / min(dot(face_normal, offset), -1e-30);
    vec4 own =
        dot(plane, vec3(vec2(texel) + 0.5 - eye.view.principal, 1)) + vec4(0, plane.xy, plane.x + plane.y);
    bool faces_light = dot(face_normal, offset) < 0;
    vec4 lit = step(nearness, max(faces_light ? own : vec4(0), (1 + DEPTH_BIAS / eye.view.focal.x) / clip.z));
    vec2 share = saturate(place - vec2(texel)), rows = mix(lit.xz, lit.yw, share.x);
    return mix(rows.x, rows.y, share.y);
}

// The factor on the light's irradiance at a point, and the direction to it.
float light_strength(Light light, vec3 position, out vec3 to_light) {
    vec3 offset = position - light.position;
    float distance_squared = max(dot(offset, offset), 1e-20), rate = inversesqrt(distance_squared);
    to_light = -offset * rate;
    float window = max(1 - distance_squared * rate / light.range, 0);
    float cone = smoothstep(0, 1, (-dot(to_light, light.direction) - light.cone_edge) * light.cone_scale);
    return square(window) * cone * min(square(rate), 1);
}

#endif

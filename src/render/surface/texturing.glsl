// Where a point falls on a material's maps, and reading them there.
#ifndef RENDER_SURFACE_TEXTURING_GLSL
#define RENDER_SURFACE_TEXTURING_GLSL

#include "render/scene/hit.glsl"

const float MAX_TAPS = 4;

// A macro, so that the code under it goes when the frame lacks the lobe. Only a SHADING_KERNEL has any.
#define has_lobe(header, lobe) ((TRAITS & (lobe)) != 0 && has((header).flags, lobe))

bool has_map(MaterialHeader header, uint slot) {
    return HAS_TEXTURES && has(header.maps, 1u << slot);
}

// The material must have it.
GpuMap map_of(MaterialHeader header, uint slot) {
    return frame.scene.maps.at[header.first_map + bitCount(header.maps & ((1u << slot) - 1))];
}

// Both UV sets at a point, and their gradients in the instance's space.
struct UvGradients {
    vec4 uv;
    mat4x3 slopes;
};

// How squarely a normal in the instance's space faces each of its axes.
vec3 axis_facing(Instance instance, vec3 normal) {
    vec3 facing = abs(normal) / instance_size(instance);
    return facing / max(max3(facing), 1e-37);
}

uint nearest_axis(vec3 facing) {
    return facing.y >= max(facing.x, facing.z) ? 1 : facing.z >= facing.x ? 2 : 0;
}

// Projects along one axis, upright and unmirrored as seen from outside. With `tile_size` 0 it spans a face
// once.
UvGradients box_uvs(Hit hit, uint axis, float tile_size) {
    float side = (axis == 0 ? hit.normal.x : axis == 1 ? hit.normal.y : hit.normal.z) < 0 ? -1 : 1;
    vec3 scale = tile_size > 0 ? instance_size(hit.instance) / tile_size : vec3(1);
    vec3 u = scale * (axis == 0 ? vec3(0, 0, -side) : vec3(axis == 1 ? 1 : side, 0, 0));
    vec3 v = scale * (axis == 1 ? vec3(0, 0, side) : vec3(0, -1, 0));
    vec2 corner =
        is_mesh(hit.instance) ? vec2(0) : fract(vec3(0.5) * mat2x3(abs(u), abs(v))); // tiles start there
    return UvGradients((hit.point * mat2x3(u, v) + corner).xyxy, mat4x3(u, v, u, v));
}

vec4 corner_uvs(Hit hit, int corner) {
    MeshVertexBuffer vertices = geometry_of(hit.instance).vertices;
    return vec4(vertices.at[hit.triangle.corners[corner]].uv[0],
                vertices.at[hit.triangle.corners[corner]].uv[1]);
}

mat2x4 mesh_uv_edges(Hit hit) {
    return mat2x4(corner_uvs(hit, 1) - corner_uvs(hit, 0), corner_uvs(hit, 2) - corner_uvs(hit, 0));
}

UvGradients mesh_uvs(Hit hit) {
    mat2x4 edges = mesh_uv_edges(hit);
    return UvGradients(corner_uvs(hit, 0) + edges * hit.weights.yz, hit.slopes * transpose(edges));
}

UvGradients find_uvs(Hit hit, uint flags, uint axis) {
    bool is_triplanar = has(flags, MATERIAL_TRIPLANAR);
    if (is_mesh(hit.instance) && !is_triplanar)
        return mesh_uvs(hit);
    return box_uvs(hit, axis, is_triplanar ? material_of(hit.appearance).tile_size : 0);
}

// `w` is 1 for a place and 0 for a step.
vec2 map_uv(GpuMap map, vec4 uv, float w) {
    return vec3(has(map.filtering, 0x100) ? uv.zw : uv.xy, w) * mat2x3(map.u_row, map.v_row);
}

#define map_sampler(map) \
    nonuniformEXT( \
        sampler2D(textures[nonuniformEXT(map.image)], samplers[nonuniformEXT(map.filtering & 0xFF)]))

// `steps` are how far the point moves, in the instance's space, for one pixel across and one down.
vec4 read_map(MaterialHeader header, uint slot, UvGradients uvs, mat2x3 steps) {
    GpuMap map = map_of(header, slot);
    vec2 uv = map_uv(map, uvs.uv, 1);
    vec2 across = map_uv(map, steps[0] * uvs.slopes, 0), down = map_uv(map, steps[1] * uvs.slopes, 0);
    if (!ON_CPU)
        return textureGrad(map_sampler(map), uv, across, down);

    // Lavapipe's anisotropic filter ignores the gradients that it is given, so this takes its own taps.
    vec2 major = dot(across, across) > dot(down, down) ? across : down,
         minor = major == across ? down : across;
    float taps = clamp(round(length(major) / max(length(minor), 1e-12)), 1, MAX_TAPS);
    vec4 sum = vec4(0);
    rolled_for (float tap = 0.5; tap < taps; tap++)
        sum +=
            textureGrad(map_sampler(map), uv + major * (tap / taps - 0.5), major / (1.5 * taps), minor / 1.5);
    return sum / taps;
}

// As MeshVertex has them. A part's are white.
uvec3 corner_colors(Hit hit) {
    if (!is_mesh(hit.instance))
        return uvec3(NONE);
    MeshVertexBuffer vertices = geometry_of(hit.instance).vertices;
    uvec3 corners = hit.triangle.corners;
    return uvec3(vertices.at[corners.x].color, vertices.at[corners.y].color, vertices.at[corners.z].color);
}

vec3 vertex_alphas(Hit hit) {
    return vec3(corner_colors(hit) >> 24) / 255;
}

vec4 vertex_color(Hit hit) {
    uvec3 packed = corner_colors(hit);
    if (packed == uvec3(NONE))
        return vec4(1);
    vec4 sum = vec4(0);
    unrolled_for (int i = 0; i < 3; i++) {
        vec4 color = unpackUnorm4x8(packed[i]);
        sum += hit.weights[i] * vec4(linear_from_srgb(color.rgb), color.a);
    }
    return sum;
}

#endif

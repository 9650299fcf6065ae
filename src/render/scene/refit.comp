#version 460
// Fits one meshlet's box round its posed triangles.
#include "render/scene/scene.glsl"

PASS(DeformPass);

layout(local_size_x = DEFORM_GROUP) in;

void main() {
    if (linear_group() >= pass.chunk_count)
        return;
    uvec2 chunk = pass.chunks.at[linear_group()];
    uint geometry = pass.deformations.at[chunk.x].target, meshlet = chunk.y + gl_LocalInvocationID.x;
    if (meshlet >= geometry_at(geometry).lods[0].meshlet_count)
        return;
    Uvec3Buffer triangles = Uvec3Buffer(geometry_at(geometry).triangles);
    Vec3Buffer positions = Vec3Buffer(geometry_at(geometry).positions);
    vec3 first = positions.at[triangles.at[meshlet * MESHLET_TRIANGLES].x];
    MeshBox box = MeshBox(first, first);
    for (uint i = 0; i < MESHLET_TRIANGLES; i++) {
        uvec3 corners = triangles.at[meshlet * MESHLET_TRIANGLES + i];
        if (corners == uvec3(0))
            continue;
        vec3 a = positions.at[corners.x], b = positions.at[corners.y], c = positions.at[corners.z];
        box = MeshBox(min(min(a, b), min(c, box.low)), max(max(a, b), max(c, box.high)));
    }
    geometry_at(geometry).meshlet_bounds.at[meshlet] = box;
}

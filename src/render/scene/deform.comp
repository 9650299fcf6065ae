#version 460
// Morphs and then skins one vertex.
#include "render/scene/scene.glsl"

PASS(DeformPass);

layout(local_size_x = DEFORM_GROUP) in;

vec4 joint_row(uint first) {
    return vec4(pass.poses.at[first], pass.poses.at[first + 1], pass.poses.at[first + 2],
                pass.poses.at[first + 3]);
}

mat4x3 blend_joints(Deformation job, uint vertex) {
    MeshInfluence influence = job.influences.at[vertex];
    uvec4 joints = (influence.joints.xxyy >> uvec4(0, 16, 0, 16)) & 0xFFFF;
    vec4 weights = vec4(unpackUnorm2x16(influence.weights.x), unpackUnorm2x16(influence.weights.y));
    mat3x4 rows = mat3x4(0);
    unrolled_for (int i = 0; i < 4; i++) {
        uint first = job.first_joint + 12 * joints[i];
        if (weights[i] > 0)
            rows += weights[i] * mat3x4(joint_row(first), joint_row(first + 4), joint_row(first + 8));
    }
    return transpose(rows);
}

uint pack_direction(vec3 v) {
    return packSnorm2x16(max3(abs(v)) > 1e-30 ? octahedral_from_direction(v) : vec2(0));
}

void main() {
    if (linear_group() >= pass.chunk_count)
        return;
    uvec2 chunk = pass.chunks.at[linear_group()];
    Deformation job = pass.deformations.at[chunk.x];
    uint vertex = chunk.y + gl_LocalInvocationID.x, count = geometry_at(job.source).vertex_count;
    if (vertex >= count)
        return;
    MeshVertex rest = geometry_at(job.source).vertices.at[vertex];
    vec3 position = Vec3Buffer(geometry_at(job.source).positions).at[vertex];
    vec3 normal = direction_from_octahedral(unpackSnorm2x16(rest.normal));
    vec3 tangent = direction_from_octahedral(unpackSnorm2x16(rest.tangent));
    for (uint morph = 0; morph < job.morph_count; morph++) {
        float weight = pass.poses.at[job.first_weight + morph];
        if (weight == 0)
            continue;
        MeshMorph offsets = job.morphs.at[morph * count + vertex];
        position += weight * offsets.position;
        normal += weight * offsets.normal;
    }
    if (job.first_joint != NONE) {
        mat4x3 m = blend_joints(job, vertex);
        position = m * vec4(position, 1);
        tangent = mat3(m) * tangent;
        normal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    }
    Vec3Buffer(geometry_at(job.target).positions).at[vertex] = position;
    geometry_at(job.target).directions.at[vertex] = uvec2(pack_direction(normal), pack_direction(tangent));
}

// What a material comes to at one point.
#ifndef RENDER_SURFACE_MATERIAL_GLSL
#define RENDER_SURFACE_MATERIAL_GLSL

#include "render/surface/texturing.glsl"

struct MaterialSample {
    vec4 color; // albedo and opacity
    vec3 orm;   // occlusion, roughness and metalness
    vec3 emission;
    vec3 normal; // in world space
};

MaterialSample mix_samples(MaterialSample a, MaterialSample b, float t) {
    return MaterialSample(mix(a.color, b.color, t), mix(a.orm, b.orm, t), mix(a.emission, b.emission, t),
                          mix(a.normal, b.normal, t));
}

vec3 along_surface(vec3 v, vec3 normal) {
    v -= normal * dot(normal, v);
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// A mesh's own tangents where it has them, or else the directions in which the texture runs.
mat3 tangent_frame(Hit hit, MaterialHeader header, UvGradients uvs, vec3 normal) {
    uint corners = is_mesh(hit.instance) && !has(header.flags, MATERIAL_TRIPLANAR) ? corner_flags(hit) : 0;
    if (has(corners, VERTEX_HAS_TANGENT)) {
        vec3 tangent = along_surface(hit.instance.axes * (corner_directions(hit, 1) * hit.weights), normal);
        bool is_left = has(corners, VERTEX_LEFT_HANDED) != (determinant(hit.instance.axes) < 0);
        return mat3(tangent, is_left ? cross(tangent, normal) : cross(normal, tangent), normal);
    }
    mat2x3 slopes = mat2x3(uvs.slopes);
    if (has_map(header, MAP_NORMAL)) {
        GpuMap map = map_of(header, MAP_NORMAL);
        slopes = (has(map.filtering, 0x100) ? mat2x3(uvs.slopes[2], uvs.slopes[3]) : slopes) *
                 mat2(map.u_row.xy, map.v_row.xy);
    }
    return mat3(along_surface(slopes[0] * hit.instance.inverse, normal),
                -along_surface(slopes[1] * hit.instance.inverse, normal), normal);
}

vec4 read_color(Appearance appearance, MaterialHeader header, UvGradients uvs, mat2x3 steps) {
    vec3 own = appearance_color(appearance).rgb;
    if (has_lobe(header, LOBE_UNDERLAY) && has(header.flags, MATERIAL_LAYERED)) {
        vec4 underlay = read_map(header, MAP_UNDERLAY, uvs, steps);
        own = mix(own, underlay.rgb, underlay.a);
    }
    if (!has_map(header, MAP_ALBEDO))
        return vec4(own, 1);
    vec4 texel = read_map(header, MAP_ALBEDO, uvs, steps);
    if (has(header.flags, MATERIAL_LAYERED))
        return vec4(mix(own, texel.rgb, texel.a), 1);
    return has(header.flags, MATERIAL_TINTED) ? texel * vec4(own, 1) : texel;
}

vec3 read_orm(MaterialHeader header, UvGradients uvs, mat2x3 steps) {
    bvec3 mapped =
        bvec3(has_map(header, MAP_OCCLUSION), has_map(header, MAP_ROUGHNESS), has_map(header, MAP_METALLIC));
    uint slots =
        header.maps & (has(header.flags, MATERIAL_ONE_ORM) ? 1 << MAP_ROUGHNESS : 7 << MAP_ROUGHNESS);
    vec3 orm = vec3(1);
    rolled_for (; slots != 0; slots &= slots - 1) { // the first map fills every channel
        uint slot = findLSB(slots);
        orm = mix(orm, read_map(header, slot, uvs, steps).rgb,
                  bvec3(true, slot == MAP_ROUGHNESS, slot != MAP_OCCLUSION));
    }
    return mix(vec3(1), orm, mapped);
}

// The maps alone, in one projection.
MaterialSample read_maps(Hit hit, MaterialHeader header, uint axis, vec3 normal, mat2x3 steps) {
    Appearance appearance = hit.appearance;
    UvGradients uvs = find_uvs(hit, header.flags, axis);
    MaterialSample material = MaterialSample(read_color(appearance, header, uvs, steps),
                                             read_orm(header, uvs, steps), vec3(1), normal);
    if (has_map(header, MAP_EMISSIVE))
        material.emission = read_map(header, MAP_EMISSIVE, uvs, steps).rgb;
    vec3 bump = vec3(0, 0, 1);
    if (has_map(header, MAP_NORMAL))
        bump = 2 * read_map(header, MAP_NORMAL, uvs, steps).xyz - 1;
    if (has_lobe(header, LOBE_STUDS) && has(header.flags, MATERIAL_STUDS) && axis == 1 &&
        abs(hit.normal.x) + abs(hit.normal.z) < 0.01 * abs(hit.normal.y)) {
        uint slot = hit.normal.y > 0 ? MAP_TOP_COLOR : MAP_BOTTOM_COLOR; // each is followed by its normal
        UvGradients studs = box_uvs(hit, axis, material_of(appearance).studs_per_tile);
        if (has_map(header, slot))
            material.color.rgb *= read_map(header, slot, studs, steps).rgb;
        if (has_map(header, slot + 1)) {
            vec3 stud = 2 * read_map(header, slot + 1, studs, steps).xyz - 1;
            bump = vec3(bump.xy + stud.xy, bump.z * stud.z);
        }
    }
    if (bump.xy != vec2(0))
        material.normal = tangent_frame(hit, header, uvs, normal) *
                          vec3(bump.xy * material_of(appearance).normal_strength, max(bump.z, 0.01));
    return material;
}

// Three projections blend over a curved surface; a flat face takes the nearest.
vec3 projection_weights(Hit hit, MaterialHeader header, vec3 local_normal) {
    vec3 facing = axis_facing(hit.instance, local_normal);
    if (hit.is_curved && has(header.flags, MATERIAL_TRIPLANAR))
        return max(facing - 0.75, 0);
    return vec3(equal(uvec3(nearest_axis(facing)), uvec3(0, 1, 2)));
}

// `normal` is the world's smooth one on the front, and `steps` the world's movement for one pixel each way.
MaterialSample sample_material(Hit hit, vec3 normal, mat2x3 steps) {
    Appearance appearance = hit.appearance;
    MaterialHeader header = material_of(appearance).header;
    MaterialSample material =
        MaterialSample(vec4(appearance_color(appearance).rgb, 1), vec3(1), vec3(1), normal);
    if (HAS_TEXTURES && header.maps != 0) {
        vec3 weights =
            projection_weights(hit, header, hit.is_curved ? normal * hit.instance.axes : hit.normal);
        float total = 0;
        rolled_for (int i = 0; i < 3 && max3(weights) > 0; i++) {
            uint axis = nearest_axis(weights);
            total += max3(weights);
            material =
                mix_samples(material, read_maps(hit, header, axis, normal, hit.instance.inverse * steps),
                            max3(weights) / total);
            weights = mix(weights, vec3(0), equal(uvec3(axis), uvec3(0, 1, 2)));
        }
    }
    material.color *= material_of(appearance).tint * vertex_color(hit);
    material.color.a = saturate((has(header.flags, MATERIAL_BLENDS) ? material.color.a : 1) *
                                appearance_color(hit.instance.appearance).a);
    material.orm = saturate(
        vec3(mix(1, material.orm.x, material_of(appearance).occlusion_strength),
             material.orm.yz * vec2(material_of(appearance).roughness, material_of(appearance).metallic)));
    material.emission = SUNLIT_WHITE * (material.emission * material_of(appearance).emission +
                                        (has(header.flags, MATERIAL_NEON) ? 4 : 0) * material.color.rgb);
    return material;
}

#endif

// Whether a point's alpha keeps it out of a layer. A test is set up once for a triangle, and then costs one
// fetch.
#ifndef RENDER_SURFACE_ALPHA_TEST_GLSL
#define RENDER_SURFACE_ALPHA_TEST_GLSL

#include "render/surface/texturing.glsl"

// AlphaTest.map has these above an image's index and its sampler's.
const uint NO_ALPHA_MAP = 1u << 31, ALPHA_FILTERED = 1u << 30;

struct AlphaTest {
    // u, v and the factor on the map's alpha: at the first corner, and along the two edges from it.
    mat3 inputs;
    float threshold; // a lower alpha fails; 0 if nothing can
    uint map;
};

const AlphaTest NO_ALPHA_TEST = AlphaTest(mat3(0), 0, NO_ALPHA_MAP);

bool is_alpha_tested(Appearance appearance) {
    return HAS_ALPHA_TESTS && has(appearance.material, APPEARANCE_ALPHA_TESTED);
}

bool can_fail(AlphaTest test) {
    return HAS_ALPHA_TESTS && test.threshold > 0;
}

// Cutouts and shadows read the finest mip, so that they all agree on where the holes are. Which of a blended
// surface's points are solid, and which wholly clear, goes by the filtered alpha that shading will find.
float alpha_threshold(Hit hit, uint layer, out bool is_filtered) {
    bool blends = has(material_of(hit.appearance).header.flags, MATERIAL_BLENDS);
    is_filtered = blends && layer != LAYER_CASTER;
    if (!blends)
        return material_of(hit.appearance).alpha_cutoff;
    float least = layer == LAYER_CASTER   ? CASTER_OPACITY + 1e-6
                  : layer == LAYER_OPAQUE ? SOLID_OPACITY
                                          : 1e-6;
    return is_filtered && !HAS_PARTLY_SOLID ? 0 : least / appearance_color(hit.instance.appearance).a;
}

// For the triangle with its first corner at the hit, and these edges in the instance's space.
AlphaTest alpha_test_at(Hit hit, mat2x3 edges, uint layer) {
    bool is_filtered;
    AlphaTest test = AlphaTest(mat3(0), alpha_threshold(hit, layer, is_filtered), NO_ALPHA_MAP);
    vec3 alphas = vertex_alphas(hit) * material_of(hit.appearance).tint.a;
    test.inputs = mat3(0, 0, alphas.x, 0, 0, alphas.y - alphas.x, 0, 0, alphas.z - alphas.x);
    MaterialHeader header = material_of(hit.appearance).header;
    if (!has_map(header, MAP_ALBEDO) || has(header.flags, MATERIAL_LAYERED))
        return test;
    GpuMap map = map_of(header, MAP_ALBEDO);
    UvGradients uvs = find_uvs(hit, header.flags, nearest_axis(axis_facing(hit.instance, hit.normal)));
    bool is_mesh_uv =
        is_mesh(hit.instance) && !has(header.flags, MATERIAL_TRIPLANAR); // then its own steps are exact
    mat2x4 steps = is_mesh_uv ? mesh_uv_edges(hit) : transpose(uvs.slopes) * edges;
    test.inputs[0].xy = map_uv(map, uvs.uv, 1);
    test.inputs[1].xy = map_uv(map, steps[0], 0);
    test.inputs[2].xy = map_uv(map, steps[1], 0);
    test.map = (is_filtered ? ALPHA_FILTERED : 0) | map.image << 8 | map.filtering & 0xFF;
    return test;
}

AlphaTest set_up_alpha_test(Instance instance, Triangle triangle, uint layer) {
    if (!is_alpha_tested(triangle.appearance))
        return NO_ALPHA_TEST;
    Hit corner = hit_triangle(instance, triangle, triangle.points[0], triangle_normal(triangle.points));
    corner.point = triangle.points[0], corner.weights = vec3(1, 0, 0);
    return alpha_test_at(corner, mat2x3(triangle.points[1] - corner.point, triangle.points[2] - corner.point),
                         layer);
}

// `weights` are of the second and third corner, and `steps` their change for one pixel across and one down.
bool fails(AlphaTest test, vec2 weights, mat2 steps) {
    vec3 at = test.inputs * vec3(1, weights);
    if (has(test.map, NO_ALPHA_MAP))
        return at.z < test.threshold;
    GpuMap map;
    map.image = bitfieldExtract(test.map, 8, 22), map.filtering = test.map;
    if (HAS_PARTLY_SOLID && has(test.map, ALPHA_FILTERED)) {
        mat2 gradients = mat2(test.inputs[1].xy, test.inputs[2].xy) * steps;
        return at.z * textureGrad(map_sampler(map), at.xy, gradients[0], gradients[1]).a < test.threshold;
    }
    return at.z * textureLod(map_sampler(map), at.xy, 0).a < test.threshold;
}

// For a point on a part. `steps` are how far it moves, in the instance's space, for one pixel each way.
bool fails_at(Hit hit, mat2x3 steps, uint layer) {
    return fails(alpha_test_at(hit, steps, layer), vec2(0), mat2(1));
}

AlphaTest shuffle(AlphaTest test, uint lane) {
    if (!HAS_ALPHA_TESTS || !any_lane(can_fail(test)))
        return NO_ALPHA_TEST;
    return AlphaTest(shuffle(test.inputs, lane), subgroupShuffle(test.threshold, lane),
                     subgroupShuffle(test.map, lane));
}

#endif

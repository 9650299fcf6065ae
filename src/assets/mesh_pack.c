// Packs a caller's vertex arrays into the layout that shaders read.
// Directions follow Cigolle et al. 2014, "A Survey of Efficient Representations for Independent Unit
// Vectors".
#include <stdlib.h>
#include <string.h>

#include "assets/finite.h"
#include "assets/mesh_build.h"
#include "base/color.h"

static float finite_or_zero(float value) {
    return isfinite(value) ? value : 0;
}

// Mirrors a point of the square across the octahedron's equator.
static vec2 fold(vec2 p) {
    return (vec2){(1 - fabsf(p.y)) * (p.x >= 0 ? 1 : -1), (1 - fabsf(p.x)) * (p.y >= 0 ? 1 : -1)};
}

// False for a vector with no direction.
static bool pack_direction(const float v[3], uint32_t *packed) {
    const float sum = fabsf(v[0]) + fabsf(v[1]) + fabsf(v[2]);
    if (!isnormal(sum))
        return false;
    const vec2 upper = {v[0] / sum, v[1] / sum}, p = v[2] < 0 ? fold(upper) : upper;
    *packed = (uint16_t)lrintf(p.x * 32767) | (uint32_t)(uint16_t)lrintf(p.y * 32767) << 16;
    return true;
}

vec3 mesh_unpack_direction(uint32_t packed) {
    const vec2 square = {(int16_t)packed / 32767.0f, (int16_t)(packed >> 16) / 32767.0f};
    const float z = 1 - fabsf(square.x) - fabsf(square.y);
    const vec2 p = z < 0 ? fold(square) : square;
    const float scale = 1 / sqrtf(p.x * p.x + p.y * p.y + z * z);
    return (vec3){p.x * scale, p.y * scale, z * scale};
}

static uint32_t pack_color(const float rgba[4]) {
    uint32_t packed = (uint32_t)lrintf(saturate(rgba[3]) * 255) << 24;
    for (int i = 0; i < 3; i++)
        packed |= (uint32_t)lrintf(srgb_from_linear(saturate(rgba[i])) * 255) << (8 * i);
    return packed;
}

static MeshVertex pack_vertex(const gn_mesh_desc *desc, size_t i) {
    MeshVertex vertex = {.color = desc->colors ? pack_color(desc->colors + 4 * i) : UINT32_MAX,
                         .flags = desc->sections ? desc->sections[i] : 0};
    if (desc->normals && pack_direction(desc->normals + 3 * i, &vertex.normal))
        vertex.flags |= VERTEX_HAS_NORMAL;
    if (desc->tangents && pack_direction(desc->tangents + 4 * i, &vertex.tangent))
        vertex.flags |= VERTEX_HAS_TANGENT | (desc->tangents[4 * i + 3] < 0 ? VERTEX_LEFT_HANDED : 0);
    for (int set = 0; set < 2; set++)
        if (desc->uv[set])
            vertex.uv[set] =
                (vec2){finite_or_zero(desc->uv[set][2 * i]), finite_or_zero(desc->uv[set][2 * i + 1])};
    return vertex;
}

// The heaviest slot takes up the rounding, and all the weight of a vertex that has none.
static MeshInfluence pack_influence(const uint16_t joints[4], const float weights[4]) {
    double given[4], total = 0;
    int heaviest = 0;
    for (int slot = 0; slot < 4; slot++) {
        total += given[slot] = MAX(finite_or_zero(weights[slot]), 0);
        heaviest = given[slot] > given[heaviest] ? slot : heaviest;
    }
    uint32_t share[4], joint[4], sum = 0;
    for (int slot = 0; slot < 4; slot++)
        sum += share[slot] = total > 0 ? lrint(given[slot] / total * 0xFFFF) : 0;
    share[heaviest] += 0xFFFF - sum;
    for (int slot = 0; slot < 4; slot++)
        joint[slot] = share[slot] ? joints[slot] : 0;
    return (MeshInfluence){{joint[0] | joint[1] << 16, joint[2] | joint[3] << 16},
                           {share[0] | share[1] << 16, share[2] | share[3] << 16}};
}

static vec3 offset_at(const float *offsets, size_t i) {
    return offsets ? (vec3){offsets[3 * i], offsets[3 * i + 1], offsets[3 * i + 2]} : (vec3){0};
}

bool mesh_pack_vertices(Mesh *mesh, const gn_mesh_desc *desc, Error *error) {
    const size_t count = desc->vertex_count, morphed = count * desc->morph_count;
    mesh->vertex_count = count;
    mesh->morph_count = desc->morph_count;
    mesh->positions = calloc(count, sizeof *mesh->positions);
    mesh->vertices = calloc(count, sizeof *mesh->vertices);
    mesh->influences = desc->joints ? calloc(count, sizeof *mesh->influences) : NULL;
    mesh->morphs = morphed ? calloc(morphed, sizeof *mesh->morphs) : NULL;
    if (!mesh->positions || !mesh->vertices || (desc->joints && !mesh->influences) ||
        (morphed && !mesh->morphs))
        return error_memory(error);

    memcpy(mesh->positions, desc->positions, count * sizeof *mesh->positions);
    for (size_t i = 0; i < count; i++)
        mesh->vertices[i] = pack_vertex(desc, i);
    for (size_t i = 0; desc->joints && i < count; i++)
        mesh->influences[i] = pack_influence(desc->joints + 4 * i, desc->weights + 4 * i);
    for (size_t i = 0; i < morphed; i++)
        mesh->morphs[i] = (MeshMorph){offset_at(desc->morph_positions, i), offset_at(desc->morph_normals, i)};
    return true;
}

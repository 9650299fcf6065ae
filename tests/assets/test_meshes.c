// Levels of detail for meshes with a vertex of huge valence. bench/meshes.c times them.
#include "support/test.h"

#include "assets/mesh.h"
#include "base/map.h"
#include "support/files.h"

enum { SEGMENTS = 3000, RINGS = 9, NORTH = SEGMENTS * RINGS, SOUTH = NORTH + 1 };

// A closed globe. Each pole is one vertex, with a triangle to every segment.
static Mesh *make_globe(void) {
    vec3 *positions = keep_array(vec3, SOUTH + 1);
    uvec3 *triangles = keep_array(uvec3, 2 * NORTH), *next = triangles;
    positions[NORTH].y = 1, positions[SOUTH].y = -1;
    for (uint32_t ring = 0; ring < RINGS; ring++)
        for (uint32_t segment = 0; segment < SEGMENTS; segment++) {
            const float down = (float)(M_PI * (ring + 1) / (RINGS + 1)),
                        round = (float)(2 * M_PI * segment / SEGMENTS);
            const uint32_t a = ring * SEGMENTS + segment, b = ring * SEGMENTS + (segment + 1) % SEGMENTS;
            positions[a] = (vec3){sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round)};
            *next++ = (uvec3){b, a, ring == 0 ? NORTH : b - SEGMENTS};
            *next++ = (uvec3){a, b, ring == RINGS - 1 ? SOUTH : a + SEGMENTS};
        }
    Error error;
    Mesh *mesh = mesh_create(&(gn_mesh_desc){SOUTH + 1, .positions = &positions->x, .indices = &triangles->x,
                                             .index_count = 6 * NORTH},
                             &error);
    assert_ok(mesh, error);
    return mesh;
}

// In a closed surface, each edge is run as often in one direction as in the other.
static void check_level(const Mesh *mesh, MeshLod level) {
    const uint32_t *corners = &mesh->triangles[(size_t)level.first_meshlet * MESHLET_TRIANGLES].x;
    uint64_t balance = 0;
    uint32_t at_poles = 0;
    for (uint32_t i = 0; i < 3 * MESHLET_TRIANGLES * level.meshlet_count; i++) {
        const uint32_t from = corners[i], to = corners[i - i % 3 + (i + 1) % 3];
        balance += hash_bytes(&from, sizeof from, to) - hash_bytes(&to, sizeof to, from);
        at_poles += from >= NORTH;
    }
    assert_int_equal(balance, 0);
    assert_int_equal(at_poles, 2 * SEGMENTS);
}

TEST(huge_fans_stay_whole_and_the_rest_is_simplified_without_a_crack) {
    Mesh *mesh = make_globe();
    assert_true(mesh->lod_count >= 3);
    for (uint32_t level = 0; level < mesh->lod_count; level++)
        check_level(mesh, mesh->lods[level]);
    assert_true(mesh->lods[mesh->lod_count - 1].meshlet_count < mesh->lods[0].meshlet_count / 2);
    mesh_destroy(mesh);
}

TEST(copies_of_one_triangle_are_all_kept) {
    enum { COPIES = 120000 };
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    uint32_t *indices = keep_array(uint32_t, 3 * COPIES);
    for (uint32_t i = 0; i < 3 * COPIES; i++)
        indices[i] = i % 3;
    Error error;
    Mesh *mesh = mesh_create(
        &(gn_mesh_desc){3, .positions = positions, .indices = indices, .index_count = 3 * COPIES}, &error);
    assert_ok(mesh, error);
    assert_int_equal(mesh->lod_count, 1);
    assert_memory_equal(mesh->triangles, indices, COPIES * sizeof(uvec3));
    mesh_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(huge_fans_stay_whole_and_the_rest_is_simplified_without_a_crack),
        cmocka_unit_test(copies_of_one_triangle_are_all_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

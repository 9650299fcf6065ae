// A truss: four rails, with a rung and a diagonal brace on each side of every two-stud bay.
#include "import/roblox/solid.h"

enum { MAX_BAYS = 256, BEAM_VERTICES = 8, BEAM_INDICES = 36 }; // Roblox's longest truss is 512 studs

typedef struct Girder {
    Affine box; // from a space where the girder runs along Y
    float (*positions)[3];
    uint32_t *indices;
    uint32_t beams;
} Girder;

// A square bar. `flank` is a unit vector across it.
static void add_beam(Girder *girder, Vec3 from, Vec3 to, Vec3 flank, double half_width) {
    static const uint8_t faces[BEAM_INDICES] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                                2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    const Vec3 along = vec3_sub(to, from), third = vec3_cross(vec3_normalize(along), flank);
    const Affine beam = {{vec3_scale(flank, half_width), vec3_scale(third, half_width), along}, from};
    const uint32_t first = girder->beams * BEAM_VERTICES;
    for (int i = 0; i < BEAM_VERTICES; i++) {
        const Vec3 corner = affine_point(&beam, (Vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : 0});
        vec3_to_floats(affine_point(&girder->box, corner), girder->positions[first + i]);
    }
    for (int i = 0; i < BEAM_INDICES; i++)
        girder->indices[girder->beams * BEAM_INDICES + i] = first + faces[i];
    girder->beams++;
}

static void add_beams(Girder *girder, int bays) {
    const double rail = 0.16, inset = 1 - rail, bay = (2 * bays - 2 * rail) / bays;
    const Vec3 outwards[4] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}, up = {0, 1, 0};
    for (int side = 0; side < 4; side++) {
        const Vec3 out = outwards[side], sideways = outwards[(side + 1) % 4];
        const Affine face = {{vec3_scale(sideways, inset), up}, vec3_scale(out, inset)};
        add_beam(girder, affine_point(&face, (Vec3){1, -bays}), affine_point(&face, (Vec3){1, bays}), out,
                 rail);
        for (int i = 0; i <= bays; i++) {
            const double y = rail - bays + i * bay, lean = i % 2 ? 1 : -1;
            const Vec3 start = affine_point(&face, (Vec3){lean, y});
            add_beam(girder, start, affine_point(&face, (Vec3){-lean, y}), out, 0.75 * rail);
            if (i < bays)
                add_beam(girder, start, affine_point(&face, (Vec3){-lean, y + bay}), out, 0.55 * rail);
        }
    }
}

AssetId truss_mesh(Store *store, Vec3 size, Error *error) {
    const Vec3 sides[3] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    const int longest = size.y >= MAX(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    const int bays = (int)CLAMP(round(vec3_length(sides[longest]) / 2), 1, MAX_BAYS);
    const size_t beams = 8 * ((size_t)bays + 1);
    Girder girder = {
        .box = {{vec3_scale(sides[(longest + 2) % 3], 0.5), vec3_scale(sides[longest], 0.5 / bays),
                 vec3_scale(sides[(longest + 1) % 3], 0.5)}},
        .positions = malloc(beams * BEAM_VERTICES * sizeof *girder.positions),
        .indices = malloc(beams * BEAM_INDICES * sizeof *girder.indices)};
    AssetId id = 0;
    if (girder.positions && girder.indices) {
        add_beams(&girder, bays);
        const gn_mesh_desc desc = {.vertex_count = girder.beams * BEAM_VERTICES,
                                   .positions = (const float *)girder.positions,
                                   .index_count = girder.beams * BEAM_INDICES,
                                   .indices = girder.indices};
        id = store_add_mesh(store, &desc, error);
    } else {
        (void)error_memory(error);
    }
    free(girder.positions);
    free(girder.indices);
    return id;
}

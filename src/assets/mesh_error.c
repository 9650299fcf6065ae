// Measures how far a level of detail strays from the full mesh. The simplifier's own figure is an average.
// This is the one-sided Hausdorff distance with the early break of Taha and Hanbury 2015.
#include "assets/mesh_build.h"
#include "base/geometry.h"

enum { TESTS_PER_PROBE = 256 }; // on average; real meshes need a fraction of it

typedef struct Search {
    const Mesh *mesh;
    size_t hint;    // the triangle that served the last probe
    int64_t budget; // tests left
} Search;

static Vec3 position_of(const Mesh *mesh, uint32_t vertex) {
    return from_vec3(mesh->positions[vertex]);
}

static double segment_distance_squared(Vec3 offset, Vec3 edge) {
    const double length = vec3_dot(edge, edge), along = vec3_dot(offset, edge);
    const Vec3 gap = vec3_sub(offset, vec3_scale(edge, along <= 0        ? 0
                                                       : along >= length ? 1
                                                                         : along / length));
    return vec3_dot(gap, gap);
}

static double distance_squared(const Mesh *mesh, uint32_t probe, uvec3 triangle) {
    const Vec3 a = position_of(mesh, triangle.x), ab = vec3_sub(position_of(mesh, triangle.y), a),
               ac = vec3_sub(position_of(mesh, triangle.z), a), ap = vec3_sub(position_of(mesh, probe), a);
    const Vec3 normal = vec3_cross(ab, ac);
    const double area = vec3_dot(normal, normal), v = vec3_dot(vec3_cross(ap, ac), normal),
                 w = vec3_dot(vec3_cross(ab, ap), normal);
    if (area > 0 && v >= 0 && w >= 0 && v + w <= area)
        return vec3_dot(ap, normal) * vec3_dot(ap, normal) / area;
    const double first = segment_distance_squared(ap, ab), second = segment_distance_squared(ap, ac),
                 third = segment_distance_squared(vec3_sub(ap, ab), vec3_sub(ac, ab));
    return MIN(MIN(first, second), third);
}

static float box_distance_squared(vec3 low, vec3 high, vec3 p) {
    const float x = p.x - CLAMP(p.x, low.x, high.x), y = p.y - CLAMP(p.y, low.y, high.y),
                z = p.z - CLAMP(p.z, low.z, high.z);
    return x * x + y * y + z * z;
}

static bool may_be_within(const Mesh *mesh, uvec3 triangle, vec3 point, double reach) {
    MeshBox box = {mesh->positions[triangle.x], mesh->positions[triangle.x]};
    box_include(&box, mesh->positions[triangle.y]);
    box_include(&box, mesh->positions[triangle.z]);
    return box_distance_squared(box.low, box.high, point) < reach;
}

// Lowers `best`, a squared distance from the probe to the level, until it is the least or is below `enough`.
static double search_level(Search *search, uint32_t probe, double best, double enough) {
    const Mesh *mesh = search->mesh;
    const vec3 point = mesh->positions[probe];
    for (uint32_t at = mesh->lods[mesh->lod_count - 1].first_node; at < mesh->node_count;) {
        const MeshNode *node = &mesh->nodes[at];
        const bool near = box_distance_squared(node->low, node->high, point) < best;
        at = near ? at + 1 : node->skip;
        if (!near || node->meshlet == MESH_NO_MESHLET)
            continue;
        const size_t first = (size_t)node->meshlet * MESHLET_TRIANGLES;
        for (size_t i = first; i < first + MESHLET_TRIANGLES; i++, search->budget--) {
            if (!may_be_within(mesh, mesh->triangles[i], point, best))
                continue;
            const double distance = distance_squared(mesh, probe, mesh->triangles[i]);
            if (distance < best)
                best = distance, search->hint = i;
            if (best < enough)
                return best;
        }
    }
    return best;
}

float mesh_measure_error(const Mesh *mesh, const uint32_t *probes, size_t probe_count, float at_least) {
    Search search = {mesh, (size_t)mesh->lods[mesh->lod_count - 1].first_meshlet * MESHLET_TRIANGLES,
                     (int64_t)probe_count * TESTS_PER_PROBE};
    double worst = (double)at_least * at_least;
    for (size_t i = 0; i < probe_count && search.budget > 0; i++) {
        // Nearly every probe has a triangle nearer than the worst so far, which a narrow search finds.
        const double hinted = distance_squared(mesh, probes[i], mesh->triangles[search.hint]);
        if (hinted > worst && search_level(&search, probes[i], worst, worst) >= worst)
            worst = fmax(worst, search_level(&search, probes[i], hinted, worst));
    }
    return search.budget > 0 ? fmaxf(sqrt(worst), at_least) : INFINITY;
}

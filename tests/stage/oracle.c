#include "stage/oracle.h"

#include <embree3/rtcore.h>

#include "stage/solids.h"

// A ray that leaves a face is not blocked by another face in the same plane. This is far below anything
// that the renderer's floats can tell apart, and above the rounding of doubles.
static const double SAME_PLACE = 1e-8;
// Embree rounds rays to floats, so bounds grow by this share of the scene's size.
static const double BOUNDS_MARGIN = 5e-7;

// A part, or one triangle of a mesh.
typedef struct Piece {
    const Prop *prop;
    uint32_t triangle;
    bool mirrored; // its front is where it looks clockwise
    Vec3 low, high;
    union {
        Affine part_from_world;
        Vec3 corners[3];
    };
} Piece;

struct Oracle {
    RTCDevice device;
    RTCScene scene;
    Array(Piece) pieces;
    double margin;
    bool transparent;
};

// Embree hands `context` back to the callback, which finds the rest of the query behind it.
typedef struct Query {
    struct RTCIntersectContext context;
    Vec3 origin, direction;
    double near, far;
    const RayHit *from; // for a shadow ray; null for the camera's
    uint32_t ignored;
    RayHit hit;
} Query;

// ---- Exact tests ----

static uint32_t corner_vertex(const gn_mesh_desc *mesh, uint32_t triangle, int corner) {
    return mesh->indices ? mesh->indices[3 * triangle + corner] : 3 * triangle + corner;
}

static double interpolate(const Piece *piece, const float *values, int stride, const double weights[3]) {
    double sum = 0;
    for (int corner = 0; corner < 3; corner++)
        sum +=
            weights[corner] * values[stride * corner_vertex(&piece->prop->surface, piece->triangle, corner)];
    return sum;
}

static double alpha_at(const Piece *piece, const double weights[3]) {
    const gn_texture_desc *holes = piece->prop->holes;
    const float *uv = piece->prop->surface.uv[0];
    const double x = interpolate(piece, uv, 2, weights) * holes->width - 0.5;
    const double y = interpolate(piece, uv + 1, 2, weights) * holes->height - 0.5;
    double alpha = 0;
    for (int i = 0; i < 4; i++) {
        const double column = floor(x) + (i & 1), row = floor(y) + (i >> 1);
        const size_t texel = (size_t)(row + holes->height) % holes->height * holes->width +
                             (size_t)(column + holes->width) % holes->width;
        alpha += (1 - fabs(x - column)) * (1 - fabs(y - row)) * holes->rgba[4 * texel + 3] / 255;
    }
    return alpha;
}

static bool is_hole(const Piece *piece, const double weights[3], const Query *query) {
    const double alpha = alpha_at(piece, weights);
    if (!piece->prop->blends)
        return alpha < 0.5;
    return query->from ? alpha * piece->prop->desc.opacity <= 0.5 : alpha < 0.998;
}

// Normals go by the inverse transpose.
static Vec3 world_normal(const Affine *local_from_world, Vec3 normal) {
    const Vec3 *axes = local_from_world->axes;
    return vec3_normalize(V(vec3_dot(axes[0], normal), vec3_dot(axes[1], normal), vec3_dot(axes[2], normal)));
}

static Vec3 smooth_normal(const Piece *piece, const double weights[3], Vec3 flat_normal) {
    const float *normals = piece->prop->surface.normals;
    const Affine map = prop_map(piece->prop);
    Affine inverse;
    if (!normals || !affine_invert(&map, &inverse))
        return flat_normal;
    const Vec3 normal = world_normal(&inverse, V(interpolate(piece, normals, 3, weights),
                                                 interpolate(piece, normals + 1, 3, weights),
                                                 interpolate(piece, normals + 2, 3, weights)));
    return vec3_scale(normal, vec3_dot(normal, flat_normal) < 0 ? -1 : 1);
}

static bool hit_triangle(const Piece *piece, const Query *query, RayHit *hit) {
    Vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = vec3_sub(piece->corners[i], query->origin);
    const Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    const double rate = vec3_dot(normal, query->direction), t = vec3_dot(normal, corners[0]) / rate;
    const bool culled = !query->from && !piece->prop->two_sided && (rate > 0) != piece->mirrored;
    if (culled || !(t > query->near && t < query->far))
        return false;

    double weights[3];
    for (int i = 0; i < 3; i++) {
        weights[i] =
            vec3_dot(vec3_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), query->direction) / rate;
        if (weights[i] < 0)
            return false;
    }
    if (piece->prop->holes && is_hole(piece, weights, query))
        return false;
    *hit = (RayHit){piece->prop, piece->triangle, .depth = t,
                    .normal = vec3_normalize(vec3_scale(normal, rate > 0 ? -1 : 1))};
    hit->smooth_normal = smooth_normal(piece, weights, hit->normal);
    return true;
}

static bool hit_part(const Piece *piece, const Query *query, RayHit *hit) {
    const Affine *map = &piece->part_from_world;
    Crossing crossing;
    if (!cross_solid(piece->prop->desc.shape, affine_point(map, query->origin),
                     affine_vector(map, query->direction), &crossing))
        return false;
    if ((query->from ? crossing.leave : crossing.enter) <= query->near || crossing.enter >= query->far)
        return false;
    const Vec3 normal = world_normal(map, crossing.normal);
    *hit = (RayHit){piece->prop, crossing.face, crossing.curved, crossing.enter, {0}, normal, normal};
    return true;
}

static bool takes_part(const Oracle *oracle, const Piece *piece, const Query *query) {
    const gn_instance_desc *desc = &piece->prop->desc;
    if (!query->from)
        return desc->opacity > 0 && (desc->opacity < 1) == oracle->transparent;
    const bool is_origin = piece->prop == query->from->prop &&
                           (!desc->mesh.id || piece->triangle == query->from->face); // parts are convex
    return desc->casts_shadow && desc->opacity > 0.5 && desc->id != query->ignored && !is_origin;
}

// ---- Embree ----

static void test_piece(const struct RTCIntersectFunctionNArguments *arguments) {
    const Oracle *oracle = arguments->geometryUserPtr;
    const Piece *piece = &oracle->pieces.items[arguments->primID];
    Query *query = (Query *)arguments->context;
    if (!takes_part(oracle, piece, query) ||
        !(piece->prop->desc.mesh.id ? hit_triangle : hit_part)(piece, query, &query->hit))
        return;
    query->far = query->from ? 0 : query->hit.depth; // any caster will do
    ((struct RTCRayHit *)arguments->rayhit)->ray.tfar = query->far * 1.001;
}

static void bound_piece(const struct RTCBoundsFunctionArguments *arguments) {
    const Oracle *oracle = arguments->geometryUserPtr;
    const Piece *piece = &oracle->pieces.items[arguments->primID];
    const Vec3 margin = V(oracle->margin, oracle->margin, oracle->margin);
    const Vec3 low = vec3_sub(piece->low, margin), high = vec3_add(piece->high, margin);
    *arguments->bounds_o = (struct RTCBounds){low.x, low.y, low.z, 0, high.x, high.y, high.z, 0};
}

static void cast(const Oracle *oracle, Query *query) {
    const Vec3 origin = query->origin, direction = query->direction;
    struct RTCRayHit ray = {.ray = {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z,
                                    .tfar = query->far * 1.001, .mask = UINT32_MAX},
                            .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    rtcInitIntersectContext(&query->context);
    rtcIntersect1(oracle->scene, &query->context, &ray);
}

static void add_piece(Oracle *oracle, const Piece *piece) {
    assert_true(array_push(&oracle->pieces, *piece));
    const double reach = MAX(vec3_length(piece->low), vec3_length(piece->high));
    oracle->margin = MAX(oracle->margin, reach * BOUNDS_MARGIN);
}

static void add_pieces(Oracle *oracle, const Prop *prop) {
    Affine map = prop_map(prop);
    map.origin = vec3_sub(map.origin, vec3_from_doubles(stage.frame.camera.position));
    const gn_mesh_desc *mesh = &prop->surface;
    const Vec3 extent = affine_extent(&map, V(0.5, 0.5, 0.5));
    Piece piece = {prop, .low = vec3_sub(map.origin, extent), .high = vec3_add(map.origin, extent)};
    if (!prop->desc.mesh.id && affine_invert(&map, &piece.part_from_world))
        add_piece(oracle, &piece);

    piece.mirrored = affine_determinant(&map) < 0;
    for (; piece.triangle < (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3; piece.triangle++) {
        Vec3 *corners = piece.corners;
        for (int i = 0; i < 3; i++) {
            const float *position = &mesh->positions[3 * corner_vertex(mesh, piece.triangle, i)];
            corners[i] = affine_point(&map, vec3_from_floats(position));
        }
        piece.low = vec3_min(corners[0], vec3_min(corners[1], corners[2]));
        piece.high = vec3_max(corners[0], vec3_max(corners[1], corners[2]));
        add_piece(oracle, &piece);
    }
}

Oracle *oracle_create(bool transparent) {
    Oracle *oracle = keep_array(Oracle, 1);
    oracle->transparent = transparent;
    array_each (prop, &stage.props)
        if (!(*prop)->removed)
            add_pieces(oracle, *prop);

    oracle->device = rtcNewDevice("threads=1");
    assert_non_null(oracle->device);
    RTCGeometry geometry = rtcNewGeometry(oracle->device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, oracle->pieces.count);
    rtcSetGeometryUserData(geometry, oracle);
    rtcSetGeometryBoundsFunction(geometry, bound_piece, NULL);
    rtcSetGeometryIntersectFunction(geometry, test_piece);
    rtcCommitGeometry(geometry);
    oracle->scene = rtcNewScene(oracle->device);
    rtcSetSceneFlags(oracle->scene, RTC_SCENE_FLAG_ROBUST);
    rtcAttachGeometry(oracle->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(oracle->scene);
    assert_int_equal(rtcGetDeviceError(oracle->device), RTC_ERROR_NONE);
    return oracle;
}

void oracle_destroy(Oracle *oracle) {
    rtcReleaseScene(oracle->scene);
    rtcReleaseDevice(oracle->device);
    array_free(&oracle->pieces);
}

// ---- Questions ----

double pixel_height(double depth) {
    const gn_camera *camera = &stage.frame.camera;
    return (camera->ortho_height ? camera->ortho_height : 2 * tan(camera->fov_y / 2.0) * depth) /
           stage.frame.height;
}

RayHit oracle_look(const Oracle *oracle, double x, double y) {
    const gn_frame *frame = &stage.frame;
    const gn_camera *camera = &frame->camera;
    const Quat rotation = {camera->rotation[0], camera->rotation[1], camera->rotation[2],
                           camera->rotation[3]};
    const double right =
        (x - (0.5 + camera->shift[0]) * frame->width) * (camera->pixel_aspect ? camera->pixel_aspect : 1);
    const double up = (0.5 - camera->shift[1]) * frame->height - y;
    // The pixel's points at depths 0 and 1.
    const Vec3 start = quat_rotate(rotation, V(right * pixel_height(0), up * pixel_height(0), 0));
    const Vec3 ahead = quat_rotate(rotation, V(right * pixel_height(1), up * pixel_height(1), -1));
    Query query = {
        .origin = start, .direction = vec3_sub(ahead, start), .near = camera->near_z, .far = camera->far_z};
    cast(oracle, &query);
    query.hit.point = vec3_add(start, vec3_scale(query.direction, query.hit.depth));
    query.hit.to_eye = vec3_normalize(vec3_scale(query.direction, -1));
    return query.hit;
}

bool oracle_blocked(const Oracle *oracle, const RayHit *from, Vec3 direction, double reach,
                    uint32_t ignored) {
    Query query = {.origin = from->point, direction, SAME_PLACE, reach, from, ignored};
    cast(oracle, &query);
    return query.hit.prop != NULL;
}

Vec3 hit_to_light(const RayHit *hit, const gn_light *light) {
    const Vec3 camera = vec3_from_doubles(stage.frame.camera.position);
    return vec3_sub(vec3_sub(vec3_from_doubles(light->position), camera), hit->point);
}

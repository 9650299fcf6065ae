// The stock body: six boxes with rounded edges, and the joints between them.
#include <stdlib.h>

#include "assets/builtin/builtin.h"
#include "assets/builtin/clothing.h"
#include "assets/builtin/register.h"

enum { HEAD = 1 };

const BuiltinLimb builtin_limbs[BUILTIN_LIMB_COUNT] = {
    {"StockTorso", .size = {2, 2, 1}, .center = {0, 3, 0}, .joint = {0, 3, 0}},
    {"StockHead", .size = {1.3, 1.25, 1.2}, .center = {0, 4.6, 0}, .joint = {0, 1, 0}, .pivot = {0, -0.6, 0}},
    {"StockLeftArm", .size = {0.9, 2, 0.9}, .center = {-1.45, 3, 0}, .joint = {-1, 0.5, 0},
     .pivot = {0.45, 0.5, 0}},
    {"StockRightArm", .size = {0.9, 2, 0.9}, .center = {1.45, 3, 0}, .joint = {1, 0.5, 0},
     .pivot = {-0.45, 0.5, 0}},
    {"StockLeftLeg", .size = {0.98, 2, 0.96}, .center = {-0.5, 1, 0}, .joint = {-0.5, -1, 0},
     .pivot = {0, 1, 0}},
    {"StockRightLeg", .size = {0.98, 2, 0.96}, .center = {0.5, 1, 0}, .joint = {0.5, -1, 0},
     .pivot = {0, 1, 0}},
};

// Each side takes half of the rounding at its edges, in `steps` strips. The head wears no piece.
static const struct {
    double radius;
    int steps;
    Piece piece;
} cuts[BUILTIN_LIMB_COUNT] = {
    {0.11, 1, PIECE_TORSO},      {0.32, 2, PIECE_COUNT},    {0.13, 1, PIECE_LEFT_LIMB},
    {0.13, 1, PIECE_RIGHT_LIMB}, {0.1, 1, PIECE_LEFT_LIMB}, {0.1, 1, PIECE_RIGHT_LIMB},
};

// The way that a side's picture runs, seen from outside.
static const struct {
    Vec3 right, down;
} frames[SIDE_COUNT] = {
    [SIDE_FRONT] = {{-1, 0, 0}, {0, -1, 0}}, [SIDE_BACK] = {{1, 0, 0}, {0, -1, 0}},
    [SIDE_LEFT] = {{0, 0, 1}, {0, -1, 0}},   [SIDE_RIGHT] = {{0, 0, -1}, {0, -1, 0}},
    [SIDE_TOP] = {{-1, 0, 0}, {0, 0, -1}},   [SIDE_BOTTOM] = {{-1, 0, 0}, {0, 0, 1}},
};

enum { MAX_LINES = 6, MAX_VERTICES = BUILTIN_LIMB_COUNT * SIDE_COUNT * MAX_LINES * MAX_LINES };

typedef struct Builder {
    uint32_t vertex_count, index_count;
    float positions[MAX_VERTICES][3], normals[MAX_VERTICES][3], uv[MAX_VERTICES][2], weights[MAX_VERTICES][4];
    uint16_t joints[MAX_VERTICES][4];
    uint8_t sections[MAX_VERTICES];
    uint32_t indices[MAX_VERTICES * 6];
} Builder;

// The face covers the head's front. Its other sides take the picture's top left corner.
static void map_texture(uint32_t limb, Side side, double across, double down, float uv[2]) {
    if (limb == HEAD) {
        uv[0] = side == SIDE_FRONT ? across : 0.01, uv[1] = side == SIDE_FRONT ? down : 0.01;
        return;
    }
    const Panel panel = clothing_panels[cuts[limb].piece][side];
    uv[0] = (panel.x + across * panel.width) / CLOTHING_WIDTH;
    uv[1] = (panel.y + down * panel.height) / CLOTHING_HEIGHT;
}

// The tangent of the angle through which the surface has turned at one of a side's grid lines, -1..1.
static double lean_at(int line, int steps) {
    return tan(M_PI_4 * (line <= steps ? line - steps : line - steps - 1) / steps);
}

static void add_side(Builder *builder, uint32_t limb, Side side, Vec3 center) {
    const Vec3 right = frames[side].right, down = frames[side].down, out = vec3_cross(down, right);
    const double radius = cuts[limb].radius;
    const Vec3 size = builtin_limbs[limb].size;
    const Vec3 core = vec3_sub(vec3_scale(size, 0.5), (Vec3){radius, radius, radius});
    const int steps = cuts[limb].steps, lines = 2 * steps + 2;
    for (int i = 0; i < lines * lines; i++) {
        const int column = i % lines, row = i / lines;
        const Affine frame = {.axes = {right, down, out}};
        const Vec3 corner = {column <= steps ? -1 : 1, row <= steps ? -1 : 1, 1};
        const Vec3 base = vec3_mul(affine_vector(&frame, corner), core);
        const Vec3 lean = affine_vector(&frame, (Vec3){lean_at(column, steps), lean_at(row, steps), 1});
        const Vec3 normal = vec3_normalize(lean), on_box = vec3_add(base, vec3_scale(lean, radius));

        const uint32_t vertex = builder->vertex_count++;
        vec3_to_floats(vec3_add(center, vec3_add(base, vec3_scale(normal, radius))),
                       builder->positions[vertex]);
        vec3_to_floats(normal, builder->normals[vertex]);
        map_texture(limb, side, 0.5 + vec3_dot(on_box, right) / fabs(vec3_dot(size, right)),
                    0.5 + vec3_dot(on_box, down) / fabs(vec3_dot(size, down)), builder->uv[vertex]);
        builder->joints[vertex][0] = builder->sections[vertex] = limb;
        builder->weights[vertex][0] = 1;
        if (column == 0 || row == 0)
            continue;
        const uint32_t above = vertex - lines,
                       quad[] = {above - 1, vertex - 1, vertex, above - 1, vertex, above};
        for (size_t k = 0; k < COUNT_OF(quad); k++)
            builder->indices[builder->index_count++] = quad[k];
    }
}

// Makes one BuiltinLimb about its own centre, or for null all of them in their places, with a skin.
static bool make_mesh(Store *store, const void *argument, Error *error) {
    const BuiltinLimb *only = argument;
    const bool skinned = !only;
    const uint32_t first = only ? only - builtin_limbs : 0, count = only ? 1 : BUILTIN_LIMB_COUNT;
    Builder *builder = calloc(1, sizeof *builder);
    if (!builder)
        return error_memory(error);
    for (uint32_t limb = first; limb < first + count; limb++)
        for (Side side = 0; side < SIDE_COUNT; side++)
            add_side(builder, limb, side, skinned ? builtin_limbs[limb].center : (Vec3){0});
    const gn_mesh_desc desc = {.vertex_count = builder->vertex_count,
                               .positions = (const float *)builder->positions,
                               .normals = (const float *)builder->normals,
                               .uv = {(const float *)builder->uv},
                               .joints = skinned ? (const uint16_t *)builder->joints : NULL,
                               .weights = skinned ? (const float *)builder->weights : NULL,
                               .sections = skinned ? builder->sections : NULL,
                               .index_count = builder->index_count,
                               .indices = builder->indices};
    Mesh *mesh = mesh_create(&desc, error);
    free(builder);
    if (!mesh)
        return false;
    store_fulfil(store, asset_id_of_key(only ? only->mesh : BUILTIN_BODY), mesh);
    return true;
}

bool body_register(Store *store, Error *error) {
    for (const BuiltinLimb *limb = builtin_limbs; limb < builtin_limbs + BUILTIN_LIMB_COUNT; limb++)
        if (!builtin_promise(store, ASSET_MESH, limb->mesh, make_mesh, limb, error))
            return false;
    return builtin_promise(store, ASSET_MESH, BUILTIN_BODY, make_mesh, NULL, error) != 0;
}

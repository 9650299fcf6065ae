// A scene that both the renderer and the oracle can read. Each test program has one, on one renderer.
// Tests change `stage` and its props freely, and stage_draw hands over what differs.
#pragma once

#include "base/array.h"
#include "base/geometry.h"
#include "support/files.h"
#include "support/test.h"

typedef struct Prop {
    gn_instance_desc desc;        // its id is its place in stage.props, plus one
    gn_mesh_desc surface;         // the triangles as posed; empty for a part
    const gn_texture_desc *holes; // the texture whose alpha repeats over uv[0]
    bool blends;                  // that alpha is opacity, and not a cutout
    bool two_sided;
    bool removed;

    gn_instance handle;
    gn_instance_desc sent;
} Prop;

typedef struct Stage {
    gn_renderer *renderer;
    gn_frame frame;
    Array(Prop *) props;
    Array(gn_light *) lights;
    int warnings;
    uint64_t random;
} Stage;

extern Stage stage;

// cmocka's group set-up and tear-down.
int stage_open(void **state);
int stage_close(void **state);
// Empties the scene. The frame becomes small and plain: one sample, a flat sky and no effects.
void stage_reset(void);
// No ambient light, no fill and a black sky, so that radiance comes from direct light alone.
void stage_darken(void);

// Props and lights last until the program ends.
Prop *add_part(gn_shape shape, Vec3 position, Vec3 size, Quat rotation);
Prop *add_block(Vec3 position, Vec3 size);
// A slab whose top is the plane y = 0.
Prop *add_ground(double side);
Prop *add_mesh(const gn_mesh_desc *mesh, Vec3 position, Vec3 size, Quat rotation);
// Another instance of the same shape or mesh.
Prop *add_copy(const Prop *prop, Vec3 position);
// `count` parts of every shape, turned at random, over a square `side` studs wide.
void add_clutter(int count, double side);
gn_light *add_lamp(Vec3 position, float intensity, float range);
gn_light *add_spot(Vec3 position, Vec3 target, float intensity, float range, float outer_angle);
gn_texture add_texture(const gn_texture_desc *desc);

Affine prop_map(const Prop *prop);
void prop_set_map(Prop *prop, Affine world_from_prop);
void prop_move(Prop *prop, Vec3 offset);
void prop_set_material(Prop *prop, const gn_material_desc *material);
// Makes it a two-sided cutout.
void prop_cut_holes(Prop *prop, const gn_texture_desc *holes);
// Makes it two-sided, and blended by the texture's alpha.
void prop_blend(Prop *prop, const gn_texture_desc *alpha);
void prop_pose(Prop *prop, const gn_pose *pose);

void look(Vec3 eye, Vec3 target);
// Cameras other than the centred pinhole. An orthographic one sees `height` studs.
enum { LENS_ORTHOGRAPHIC, LENS_OFF_CENTRE, LENS_OFF_CENTRE_ORTHOGRAPHIC, LENS_COUNT };
void set_lens(int lens, float height);
void set_sun(double azimuth, double elevation);

void stage_draw(void);
size_t stage_pixels(void);
// An output of the last frame.
const void *stage_read(gn_output output);
// Draws, and reads one output.
const void *draw(gn_output output);

// Random numbers that start from `stage.random`.
double random_between(double low, double high);
Vec3 random_vector(Vec3 low, Vec3 high);
Quat random_rotation(void);

static inline Quat turn(Vec3 axis, double degrees) {
    return quat_from_axis_angle(vec3_normalize(axis), degrees * RADIANS_PER_DEGREE);
}

#define V(x, y, z) ((Vec3){x, y, z})
#define UP V(0, 1, 0)

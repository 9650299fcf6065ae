#include "stage/stage.h"

Stage stage;

static void count_warning(void *context, const char *message) {
    (void)context;
    print_message("warning: %s\n", message);
    stage.warnings++;
}

int stage_open(void **state) {
    (void)state;
    gn_renderer_desc desc = gn_default_renderer();
    desc.warn = count_warning;
    Error error;
    assert_ok(stage.renderer = gn_renderer_create(&desc, &error), error);
    return 0;
}

int stage_close(void **state) {
    (void)state;
    gn_renderer_destroy(stage.renderer);
    array_free(&stage.props);
    array_free(&stage.lights);
    return 0;
}

void stage_reset(void) {
    array_each (prop, &stage.props)
        gn_instance_destroy(stage.renderer, (*prop)->handle);
    stage.props.count = stage.lights.count = 0;
    stage.warnings = 0;
    stage.random = 1;

    gn_frame *frame = &stage.frame;
    *frame = gn_default_frame();
    frame->width = 320, frame->height = 180;
    frame->msaa = 1;
    frame->smaa = GN_SMAA_OFF;
    frame->exposure = GN_EXPOSURE_FIXED;
    frame->off = GN_FEATURE_GTAO | GN_FEATURE_BLOOM | GN_FEATURE_AERIAL;
    frame->lighting.sky.mode = GN_SKY_COLOR;
}

void stage_darken(void) {
    gn_lighting *lighting = &stage.frame.lighting;
    lighting->ambient.source = GN_AMBIENT_NONE;
    lighting->shadows.fill = 0;
    memset(lighting->sky.color, 0, sizeof lighting->sky.color);
}

// ---- Props and lights ----

static Prop *add_prop(Prop model) {
    Prop *prop = keep_array(Prop, 1);
    assert_true(array_push(&stage.props, prop));
    *prop = model;
    prop->handle = (gn_instance){0};
    prop->desc.id = stage.props.count;
    return prop;
}

Prop *add_part(gn_shape shape, Vec3 position, Vec3 size, Quat rotation) {
    Prop *prop = add_prop((Prop){.desc = gn_default_instance()});
    prop->desc.shape = shape;
    prop_set_map(prop, affine_from_parts(position, rotation, size));
    return prop;
}

Prop *add_block(Vec3 position, Vec3 size) {
    return add_part(GN_SHAPE_BLOCK, position, size, QUAT_IDENTITY);
}

Prop *add_ground(double side) {
    return add_block(V(0, -1, 0), V(side, 2, side));
}

Prop *add_mesh(const gn_mesh_desc *mesh, Vec3 position, Vec3 size, Quat rotation) {
    Prop *prop = add_part(GN_SHAPE_BLOCK, position, size, rotation);
    Error error;
    assert_ok((prop->desc.mesh = gn_mesh_create(stage.renderer, mesh, &error)).id, error);
    prop->surface = *mesh;
    return prop;
}

Prop *add_copy(const Prop *prop, Vec3 position) {
    Prop *copy = add_prop(*prop);
    prop_move(copy, vec3_sub(position, prop_map(prop).origin));
    return copy;
}

void add_clutter(int count, double side) {
    for (int i = 0; i < count; i++) {
        const Vec3 position = random_vector(V(-side / 2, 0, -side / 2), V(side / 2, 8, side / 2));
        const Vec3 size = random_vector(V(1, 1, 1), V(7, 7, 7));
        Prop *part = add_part(i % (GN_SHAPE_CORNER_WEDGE + 1), position, size, random_rotation());
        vec3_to_floats(random_vector(V(0.1, 0.1, 0.1), V(0.9, 0.9, 0.9)), part->desc.color);
    }
}

gn_light *add_lamp(Vec3 position, float intensity, float range) {
    gn_light *light = keep_array(gn_light, 1);
    assert_true(array_push(&stage.lights, light));
    *light = gn_default_light();
    memcpy(light->position, &position, sizeof position);
    light->intensity = intensity;
    light->range = range;
    return light;
}

gn_light *add_spot(Vec3 position, Vec3 target, float intensity, float range, float outer_angle) {
    gn_light *light = add_lamp(position, intensity, range);
    light->spot = true;
    vec3_to_floats(vec3_normalize(vec3_sub(target, position)), light->direction);
    light->outer_angle = outer_angle;
    light->inner_angle = outer_angle / 2;
    return light;
}

gn_texture add_texture(const gn_texture_desc *desc) {
    Error error;
    const gn_texture texture = gn_texture_create(stage.renderer, desc, &error);
    assert_ok(texture.id, error);
    return texture;
}

Affine prop_map(const Prop *prop) {
    Affine map = {.origin = vec3_from_doubles(prop->desc.position)};
    for (int axis = 0; axis < 3; axis++)
        map.axes[axis] = vec3_from_floats(prop->desc.axes[axis]);
    return map;
}

void prop_set_map(Prop *prop, Affine world_from_prop) {
    memcpy(prop->desc.position, &world_from_prop.origin, sizeof prop->desc.position);
    for (int axis = 0; axis < 3; axis++)
        vec3_to_floats(world_from_prop.axes[axis], prop->desc.axes[axis]);
}

void prop_move(Prop *prop, Vec3 offset) {
    Affine map = prop_map(prop);
    map.origin = vec3_add(map.origin, offset);
    prop_set_map(prop, map);
}

void prop_set_material(Prop *prop, const gn_material_desc *material) {
    Error error;
    assert_ok((prop->desc.material = gn_material_create(stage.renderer, material, &error)).id, error);
    prop->two_sided = material->two_sided;
}

static void prop_set_alpha(Prop *prop, const gn_texture_desc *holes, gn_pipeline pipeline) {
    gn_material_desc material = gn_default_material();
    material.pipeline = pipeline;
    material.two_sided = true;
    material.maps[GN_MAP_ALBEDO].texture = add_texture(holes);
    prop_set_material(prop, &material);
    prop->holes = holes;
    prop->blends = pipeline == GN_PIPELINE_TRANSPARENT;
}

void prop_cut_holes(Prop *prop, const gn_texture_desc *holes) {
    prop_set_alpha(prop, holes, GN_PIPELINE_CUTOUT);
}

void prop_blend(Prop *prop, const gn_texture_desc *alpha) {
    prop_set_alpha(prop, alpha, GN_PIPELINE_TRANSPARENT);
}

// ---- Frames ----

static void send_prop(Prop *prop) {
    Error error;
    if (prop->removed) {
        gn_instance_destroy(stage.renderer, prop->handle);
        prop->handle = (gn_instance){0};
    } else if (!prop->handle.id) {
        assert_ok((prop->handle = gn_instance_create(stage.renderer, &prop->desc, &error)).id, error);
    } else if (memcmp((const char *)&prop->desc, (const char *)&prop->sent, sizeof prop->desc) != 0) {
        assert_ok(gn_instance_update(stage.renderer, prop->handle, &prop->desc, &error), error);
    }
    memcpy(&prop->sent, &prop->desc, sizeof prop->desc);
}

void prop_pose(Prop *prop, const gn_pose *pose) {
    send_prop(prop);
    Error error;
    assert_ok(gn_instance_pose(stage.renderer, prop->handle, pose, &error), error);
}

void look(Vec3 eye, Vec3 target) {
    gn_look_at(&stage.frame.camera, (double[]){eye.x, eye.y, eye.z},
               (double[]){target.x, target.y, target.z});
}

void set_lens(int lens, float height) {
    gn_camera *camera = &stage.frame.camera;
    const bool is_centred = lens == LENS_ORTHOGRAPHIC;
    camera->ortho_height = lens == LENS_OFF_CENTRE ? 0 : height;
    camera->shift[0] = is_centred ? 0 : 0.21f, camera->shift[1] = is_centred ? 0 : -0.13f;
    camera->pixel_aspect = is_centred ? 0 : 0.8f;
}

void set_sun(double azimuth, double elevation) {
    stage.frame.lighting.sun.azimuth = azimuth;
    stage.frame.lighting.sun.elevation = elevation;
}

void stage_draw(void) {
    array_each (prop, &stage.props)
        send_prop(*prop);
    gn_light *lights = keep_array(gn_light, stage.lights.count);
    for (size_t i = 0; i < stage.lights.count; i++)
        lights[i] = *stage.lights.items[i];
    Error error;
    assert_ok(gn_set_lights(stage.renderer, lights, stage.lights.count, &error), error);
    assert_ok(gn_render(stage.renderer, &stage.frame, &error), error);
}

size_t stage_pixels(void) {
    return (size_t)stage.frame.width * stage.frame.height;
}

const void *stage_read(gn_output output) {
    const size_t stride = gn_output_stride(output);
    void *pixels = keep_zeroed(stage_pixels(), stride);
    Error error;
    assert_ok(gn_read(stage.renderer, output, pixels, stage_pixels() * stride, &error), error);
    return pixels;
}

const void *draw(gn_output output) {
    stage_draw();
    return stage_read(output);
}

// ---- Random numbers ----

double random_between(double low, double high) {
    stage.random = stage.random * 6364136223846793005u + 1442695040888963407u; // Knuth's MMIX generator
    return low + (high - low) * ldexp(stage.random >> 11, -53);
}

Vec3 random_vector(Vec3 low, Vec3 high) {
    const double x = random_between(low.x, high.x), y = random_between(low.y, high.y);
    return V(x, y, random_between(low.z, high.z));
}

Quat random_rotation(void) {
    const Vec3 axis = random_vector(V(-1, -1, -1), V(1, 1, 1));
    return turn(axis, random_between(0, 360));
}

// Runs of public calls with wild numbers and stale handles. Lavapipe runs the shaders in this process, so one
// that reads out of bounds or never ends is caught too.
#include "fuzz.h"

#include "net/wire.h"

enum { HANDLES = 8, VERTICES = 12, MAX_FRAMES = 2 };

static gn_renderer *renderer;
static Reader input;
static struct {
    gn_texture textures[HANDLES];
    gn_mesh meshes[HANDLES];
    gn_material materials[HANDLES];
    gn_instance instances[HANDLES];
} made;

static uint32_t choose(uint32_t count) {
    return read_byte(&input) % count;
}

// Mostly tame, and `usual` once the input has run out.
static float number(float usual) {
    static const float wild[] = {0, -1, 1e-30f, 1e-7f, 1e5f, -1e11f, 3e38f, INFINITY, NAN};
    const uint8_t byte = read_byte(&input);
    return byte < 128 ? usual : byte >= 256 - COUNT_OF(wild) ? wild[255 - byte] : (byte - 188) / 12.0f;
}

static void vary(float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = number(values[i]);
}

static void make_texture(void) {
    gn_texture *texture = &made.textures[choose(HANDLES)];
    uint8_t rgba[4 * 4 * 8];
    memset(rgba, read_byte(&input), sizeof rgba);
    gn_texture_destroy(renderer, *texture);
    if (choose(4))
        *texture = gn_texture_create(
            renderer, &(gn_texture_desc){choose(5), choose(5), rgba, choose(2), choose(3)}, NULL);
}

static void make_mesh(void) {
    gn_mesh *mesh = &made.meshes[choose(HANDLES)];
    float values[4 * VERTICES];
    uint16_t joints[4 * VERTICES];
    uint8_t sections[VERTICES];
    for (int i = 0; i < 4 * VERTICES; i++)
        values[i] = number(i * i % 7 - 3), joints[i] = sections[i / 4] = i % 3;
    const uint32_t has = read_byte(&input);
    const gn_mesh_desc desc = {VERTICES,
                               values,
                               has & 1 ? values : NULL,
                               has & 2 ? values : NULL,
                               {values},
                               has & 4 ? values : NULL,
                               has & 8 ? joints : NULL,
                               has & 8 ? values : NULL,
                               has & 16 ? sections : NULL,
                               .morph_count = has >> 5 & 1,
                               .morph_positions = values};
    gn_mesh_destroy(renderer, *mesh);
    if (choose(4))
        *mesh = gn_mesh_create(renderer, &desc, NULL);
}

static void make_material(void) {
    gn_material *material = &made.materials[choose(HANDLES)];
    gn_material_desc desc = gn_default_material();
    desc.pipeline = choose(6), desc.mapping = choose(3);
    desc.layered = choose(2), desc.unlit = choose(2), desc.two_sided = choose(2);
    for (uint32_t maps = choose(4); maps > 0; maps--) {
        gn_map *map = &desc.maps[choose(GN_MAP_COUNT)];
        map->texture = made.textures[choose(HANDLES)];
        vary(map->transform, COUNT_OF(map->transform));
    }
    vary(desc.tint, 4), vary(&desc.roughness, 1), vary(&desc.tile_size, 1);
    vary(&desc.water.refraction, 1), vary(&desc.water.wave_scale, 1), vary(&desc.water.wave_amplitude, 1);
    gn_material_destroy(renderer, *material);
    if (choose(4))
        *material = gn_material_create(renderer, &desc, NULL);
}

static void set_instance(void) {
    gn_instance *instance = &made.instances[choose(HANDLES)];
    gn_instance_desc desc = gn_default_instance();
    desc.shape = choose(6), desc.mesh = made.meshes[choose(HANDLES)],
    desc.material = made.materials[choose(HANDLES)];
    for (int i = 0; i < 3; i++)
        desc.position[i] = number(i == 2 ? -2 : 0), vary(desc.axes[i], 3);
    vary(desc.color, 3), vary(&desc.opacity, 1);
    if (choose(2) && gn_instance_update(renderer, *instance, &desc, NULL))
        return;
    gn_instance_destroy(renderer, *instance);
    if (choose(8))
        *instance = gn_instance_create(renderer, &desc, NULL);
}

static void pose_instance(void) {
    float joints[3][3][4], weight = number(1);
    gn_section sections[3];
    for (int i = 0; i < 3; i++) {
        sections[i] = (gn_section){made.materials[choose(HANDLES)], {number(1)}};
        for (int j = 0; j < 12; j++)
            joints[i][j / 4][j % 4] = number(j % 5 == 0);
    }
    const gn_pose pose = {choose(2) ? joints : NULL,
                          choose(2) ? &weight : NULL,
                          choose(2) ? sections : NULL,
                          3 - choose(2),
                          1,
                          3};
    gn_instance_pose(renderer, made.instances[choose(HANDLES)], &pose, NULL);
}

static void set_light(void) {
    gn_light light = gn_default_light();
    light.spot = true, light.casts_shadow = !choose(8);
    light.position[2] = number(0);
    vary(light.direction, 3), vary(&light.range, 1), vary(&light.intensity, 1), vary(&light.outer_angle, 1);
    gn_set_lights(renderer, &light, 1, NULL);
}

static void draw(void) {
    gn_frame frame = gn_default_frame();
    frame.width = 17 - choose(18), frame.height = 9 - choose(10), frame.msaa = choose(2) ? 1 : 4;
    frame.visibility = GN_PATH_COMPUTE - choose(2), frame.off = choose(128),
    frame.debug = choose(GN_DEBUG_COUNT);
    frame.lighting.sky.mode = GN_SKY_COLOR; // its tables take long, and depend on little
    frame.camera.position[0] = number(0), frame.camera.rotation[1] = number(0);
    vary(&frame.camera.fov_y, 1), vary(&frame.camera.near_z, 1), vary(&frame.camera.far_z, 1);
    vary(&frame.lighting.sun.elevation, 1), vary(&frame.lighting.shadows.distance, 1);
    float pixels[17 * 9 * 3];
    const gn_output output = choose(GN_OUTPUT_COUNT);
    Error error = {0};
    if (gn_render(renderer, &frame, &error))
        gn_read(renderer, output, pixels, frame.width * frame.height * gn_output_stride(output), &error);
    if (error.status == GN_ERROR_DEVICE || !gn_wait(renderer, NULL))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const calls[])(void) = {make_texture, make_mesh,     make_material,
                                          set_instance, pose_instance, set_light};
    if (!renderer && !(renderer = gn_renderer_create(&(gn_renderer_desc){.warn = ignore_warning}, NULL)))
        abort();
    input = (Reader){data, size};
    for (int frames = 0; frames < MAX_FRAMES; frames++) {
        for (uint32_t count = choose(16); count > 0; count--)
            calls[choose(COUNT_OF(calls))]();
        draw();
    }
    for (int i = 0; i < HANDLES; i++) {
        gn_instance_destroy(renderer, made.instances[i]), gn_material_destroy(renderer, made.materials[i]);
        gn_mesh_destroy(renderer, made.meshes[i]), gn_texture_destroy(renderer, made.textures[i]);
    }
    memset(&made, 0, sizeof made);
    gn_set_lights(renderer, NULL, 0, NULL);
    return 0;
}

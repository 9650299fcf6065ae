// What materials cost the GPU: rows for the maps that they have, and lobes only while something draws them.
#include "assets/material.h"
#include "post/canvas.h"
#include "render/scene/scene.h"

static gn_material add_material(Scene *scene, const Material *desc) {
    Error error;
    const gn_material material = scene_add_material(scene, desc, &error);
    assert_ok(material.id, error);
    return material;
}

static const GpuMaterial *packed(const Scene *scene, gn_material material) {
    return table_row(&scene->gpu_materials, slot_of(material.id));
}

static Material with_map(Scene *scene, gn_map_slot slot) {
    Material desc = gn_default_material();
    desc.maps[slot].texture = scene_add_texture(scene, &(gn_texture_desc){1, 1, (uint8_t[4]){0}}, NULL);
    return desc;
}

static uint32_t lobes_drawn(Scene *scene) {
    const gn_frame settings = gn_default_frame();
    Frame frame = frame_begin(canvas.gpu, &settings);
    Error error;
    assert_ok(scene_upload(scene, &frame, &error) && gpu_wait(canvas.gpu, &error), error);
    return frame.lobes;
}

TEST(each_member_reaches_the_gpu_and_only_a_map_takes_a_row) {
    Scene scene;
    assert_true(scene_init(&scene, canvas.gpu, NULL));
    const GpuMaterial plain = *packed(&scene, (gn_material){0});
    assert_int_equal(sizeof plain % 16, 0);
    each_material_member (field) {
        const bool is_map = field->type == MATERIAL_MAP;
        Material desc = is_map ? with_map(&scene, material_field_slot(field)) : gn_default_material();
        void *member = material_member(&desc, field);
        if (material_field_is_floats(field))
            *(float *)member = field->range.low + 0.125f;
        else if (!is_map)
            *(uint8_t *)member = 1;
        const gn_material material = add_material(&scene, &desc);
        assert_memory_not_equal(packed(&scene, material), &plain, sizeof plain);
        assert_int_equal(packed(&scene, material)->header.maps,
                         is_map ? 1u << material_field_slot(field) : 0);
        assert_int_equal(packed(&scene, material)->header.flags >> FIRST_LOBE_BIT != 0, field->lobe != NULL);
        assert_int_equal(scene.map_ranges.end, is_map);
        scene_release_material(&scene, slot_of(material.id));
    }
    scene_free(&scene);
}

TEST(a_frame_has_the_lobes_of_what_it_draws) {
    Scene scene;
    assert_true(scene_init(&scene, canvas.gpu, NULL));
    const Material studs = with_map(&scene, GN_MAP_TOP_NORMAL), underlay = with_map(&scene, GN_MAP_UNDERLAY);
    gn_instance_desc desc = gn_default_instance();
    desc.material = add_material(&scene, &studs);
    assert_int_equal(lobes_drawn(&scene), 0);
    const gn_instance part = scene_add_instance(&scene, &desc, NULL);
    assert_int_equal(lobes_drawn(&scene), LOBE_STUDS);

    const gn_mesh_desc triangle = {3, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0},
                                   .sections = (const uint8_t[]){1, 1, 1}};
    Mesh *mesh = mesh_create(&triangle, NULL);
    gn_instance_desc body = gn_default_instance();
    body.mesh = scene_add_mesh(&scene, mesh, NULL);
    mesh_destroy(mesh);
    const gn_instance clothed = scene_add_instance(&scene, &body, NULL);
    const gn_section sections[2] = {[1].material = add_material(&scene, &underlay)};
    assert_true(
        scene_pose_instance(&scene, clothed, &(gn_pose){.sections = sections, .section_count = 2}, NULL));
    assert_int_equal(lobes_drawn(&scene), LOBE_STUDS | LOBE_UNDERLAY);

    desc.opacity = 0;
    assert_true(scene_update_instance(&scene, part, &desc, NULL));
    assert_int_equal(lobes_drawn(&scene), LOBE_UNDERLAY);
    scene_remove_instance(&scene, clothed);
    assert_int_equal(lobes_drawn(&scene), 0);
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_member_reaches_the_gpu_and_only_a_map_takes_a_row),
        cmocka_unit_test(a_frame_has_the_lobes_of_what_it_draws),
    };
    return cmocka_run_group_tests(tests, canvas_open, canvas_close);
}

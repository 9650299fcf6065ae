// The built-in materials and the stock character.
#include "support/test.h"

#include "assets/builtin/builtin.h"
#include "assets/builtin/clothing.h"
#include "support/files.h"

static const char *const textured[] = {"Metal",        "Wood",  "Concrete", "Brick",  "Grass",
                                       "Ice",          "Sand",  "Aluminum", "Rust",   "WoodPlanks",
                                       "Marble",       "Slate", "Granite",  "Pebble", "Cobblestone",
                                       "DiamondPlate", "Fabric"};

static int open_store(void **state) {
    *state = store_create(NULL);
    return *state ? 0 : 1;
}

static int close_store(void **state) {
    store_destroy(*state);
    return 0;
}

static const Material *material_named(Store *store, const char *name) {
    Error error;
    const Material *material = store_material(store, store_find(store, name), &error);
    assert_ok(material, error);
    return material;
}

static const Image *image_named(Store *store, const char *name) {
    Error error;
    const Image *image = store_image(store, store_find(store, name), &error);
    assert_ok(image, error);
    return image;
}

static const uint8_t *texel_at(const Image *image, uint32_t x, uint32_t y) {
    return image->rgba + ((size_t)(y % image->height) * image->width + x % image->width) * 4;
}

TEST(plain_materials_read_no_texture) {
    const char *const names[] = {"Plastic", "SmoothPlastic", "Glass", "Neon"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Material *material = material_named(*state, names[i]);
        for (int slot = 0; slot < GN_MAP_COUNT; slot++)
            assert_int_equal(material->maps[slot].texture.id, 0);
        assert_true(material->tint[0] == 1 && material->metallic == 0);
    }
    assert_near(material_named(*state, "SmoothPlastic")->roughness, 0.4, 1e-6);
    assert_int_equal(material_named(*state, "Glass")->pipeline, GN_PIPELINE_TRANSPARENT);
    assert_near(material_named(*state, "Glass")->tint[3], 0.3, 1e-6);
    assert_true(material_named(*state, "Neon")->neon);
}

// The mean difference between a column or row and the next.
static double step_after(const Image *image, uint32_t line, bool columns) {
    double sum = 0;
    for (uint32_t i = 0; i < image->width; i++) {
        const uint8_t *here = columns ? texel_at(image, line, i) : texel_at(image, i, line);
        const uint8_t *next = columns ? texel_at(image, line + 1, i) : texel_at(image, i, line + 1);
        for (int channel = 0; channel < 4; channel++)
            sum += abs(here[channel] - next[channel]);
    }
    return sum / image->width;
}

// The step from the last line round to the first must be like those within the picture.
static void assert_tiles(Store *store, const char *name) {
    const Image *image = image_named(store, name);
    for (int columns = 0; columns < 2; columns++) {
        double largest = 0;
        for (uint32_t line = 2; line + 3 < image->width; line++)
            largest = fmax(largest, step_after(image, line, columns));
        for (uint32_t line = image->width - 2; line <= image->width; line++)
            if (step_after(image, line, columns) > 1.15 * largest)
                fail_msg("%s has a seam: a step of %g, past %g", name, step_after(image, line, columns),
                         largest);
    }
}

TEST(textured_materials_tile_and_take_the_parts_colour) {
    for (size_t i = 0; i < COUNT_OF(textured); i++) {
        const Material *material = material_named(*state, textured[i]);
        assert_int_equal(material->mapping, GN_MAPPING_TRIPLANAR);
        assert_true(material->tinted != material->layered);
        const char *albedo = format_text("%s.Albedo", textured[i]);
        assert_int_equal(material->maps[GN_MAP_ALBEDO].texture.id, store_find(*state, albedo));
        assert_true(step_after(image_named(*state, albedo), 100, false) > 0.2);
        assert_tiles(*state, albedo);
        assert_tiles(*state, format_text("%s.Normal", textured[i]));
        assert_tiles(*state, format_text("%s.Orm", textured[i]));
    }
}

TEST(studs_rise_and_inlets_sink) {
    const Image *stud = image_named(*state, "Stud.Normal"), *inlet = image_named(*state, "Inlet.Normal");
    const uint32_t middle = stud->width / 2, rim = stud->width * 21 / 100;
    assert_true(texel_at(stud, rim, middle)[0] < 96);  // its left side faces left
    assert_true(texel_at(stud, middle, rim)[1] > 160); // and its top side faces up
    assert_true(texel_at(inlet, rim, middle)[0] > 160);
    assert_int_equal(texel_at(stud, middle, middle)[2], 255);
}

static Vec3 widen(vec3 v) {
    return (Vec3){v.x, v.y, v.z};
}

// By the divergence theorem, which gives the true volume only if the surface is closed and faces out.
static double volume_of(const Mesh *mesh, Vec3 apex) {
    double volume = 0;
    for (uint32_t i = 0; i < mesh->lods[0].meshlet_count * MESHLET_TRIANGLES; i++) {
        const uvec3 triangle = mesh->triangles[mesh->lods[0].first_meshlet * MESHLET_TRIANGLES + i];
        const uint32_t corners[3] = {triangle.x, triangle.y, triangle.z};
        Affine tetrahedron;
        for (int k = 0; k < 3; k++)
            tetrahedron.axes[k] = vec3_sub(widen(mesh->positions[corners[k]]), apex);
        volume += affine_determinant(&tetrahedron) / 6;
    }
    return volume;
}

TEST(the_body_is_its_six_limbs_at_their_joints) {
    const Mesh *body = store_mesh(*state, store_find(*state, BUILTIN_BODY), NULL);
    assert_int_equal(body->joint_count, BUILTIN_LIMB_COUNT);
    assert_int_equal(body->section_count, BUILTIN_LIMB_COUNT);
    assert_near(body->bounds.low.y, 0, 1e-6);
    double total = 0;
    for (int i = 0; i < BUILTIN_LIMB_COUNT; i++) {
        const BuiltinLimb *limb = &builtin_limbs[i];
        const Vec3 parent = i == 0 ? (Vec3){0} : builtin_limbs[0].center;
        const Vec3 center = vec3_sub(vec3_add(parent, limb->joint), limb->pivot);
        assert_near(vec3_length(vec3_sub(center, limb->center)), 0, 1e-9);
        const Vec3 high = widen(body->joint_bounds[i].high);
        assert_near(vec3_length(vec3_sub(high, vec3_add(center, vec3_scale(limb->size, 0.5)))), 0, 1e-5);

        const double volume = volume_of(store_mesh(*state, store_find(*state, limb->mesh), NULL), (Vec3){0});
        assert_near(volume / (limb->size.x * limb->size.y * limb->size.z), 0.92, 0.08);
        total += volume;
    }
    assert_near(volume_of(body, (Vec3){30, -20, 10}), total, 1e-3);
}

static int opacity_at(const Image *image, Piece piece, double studs_down) {
    const Panel panel = clothing_panels[piece][SIDE_BACK];
    return texel_at(image, panel.x + 8, panel.y + (int)(studs_down * CLOTHING_TEXELS_PER_STUD))[3];
}

TEST(clothes_cover_all_but_the_hands_and_face) {
    const Image *shirt = image_named(*state, "StockShirt"), *pants = image_named(*state, "StockPants");
    for (int tenths = 0; tenths < 20; tenths++) {
        const double y = tenths / 10.0;
        assert_int_equal(MAX(opacity_at(shirt, PIECE_TORSO, y), opacity_at(pants, PIECE_TORSO, y)), 255);
        assert_int_equal(opacity_at(pants, PIECE_LEFT_LIMB, y), 255);
        assert_int_equal(opacity_at(shirt, PIECE_RIGHT_LIMB, y), tenths <= 15 ? 255 : 0);
    }
    assert_int_equal(texel_at(image_named(*state, "StockFace"), 2, 2)[3], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_materials_read_no_texture),
        cmocka_unit_test(textured_materials_tile_and_take_the_parts_colour),
        cmocka_unit_test(studs_rise_and_inlets_sink),
        cmocka_unit_test(the_body_is_its_six_limbs_at_their_joints),
        cmocka_unit_test(clothes_cover_all_but_the_hands_and_face),
    };
    return cmocka_run_group_tests(tests, open_store, close_store);
}

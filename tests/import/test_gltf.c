// glTF from the specification: one small file, varied as the format allows and broken as files get broken.
#include "script/lua_place.h"
#include "support/pictures.h"
#include "support/process.h"

// The figure is a skinned, morphed, textured square from (-1, 0, 0) to (1, 2, 0), lit by its own spot.
static const char *figure_with(const char *old, const char *new) {
    const char *text = read_whole(source_path("tests/fuzz/seeds/gltf/figure.gltf"), NULL),
               *at = strstr(text, old);
    if (!at)
        fail_test("the figure has no %s", old);
    return write_temp("models/figure.gltf",
                      format_text("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

static const char *refusal(const char *path) {
    const Outcome outcome =
        run_program("prlimit", "--data=1500000000", gnomon_path(), "render", path, "--size", "8x8");
    assert_status(outcome, 1);
    return outcome.err;
}

TEST(broken_files_name_the_cause) {
    write_temp("secret.bin", "kept outside the model's folder");
    static const char *const cases[][3] = {
        {"\"indices\":3", "\"indices\":99", "indices"},
        {"\"count\":4,\"type\":\"VEC3\",\"min\"", "\"count\":2000000000,\"type\":\"VEC3\",\"min\"",
         "accessor"},
        {"3,\"componentType\":5123,\"count\":6", "0,\"componentType\":5123,\"count\":6", "ind"},
        {"\"name\":\"Tip\"", "\"children\":[1]", "cycle"},
        {"\"uri\":\"data:application", "\"uri\":\"../secret.bin\",\"x\":\"", "outside"},
        {"\"uri\":\"data:application", "\"uri\":\"%2e%2e/secret.bin\",\"x\":\"", "outside"},
        {"\"scene\":0", "\"extensionsRequired\":[\"ACME_teleport\"],\"scene\":0", "ACME_teleport"},
        {"\"version\":\"2.0\"", "\"version\":\"1.0\"", "1.0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(figure_with(cases[i][0], cases[i][1])), cases[i][2]);
}

TEST(a_glb_cut_short_is_truncated) {
    size_t size;
    const char *whole = read_whole(shared_path("models/Fox/Fox.glb"), &size);
    for (size_t kept = 13; kept < size; kept *= 9)
        assert_contains(refusal(write_temp_bytes("cut.glb", whole, kept)), "truncated");
}

TEST(an_unknown_optional_extension_gets_one_warning) {
    const Outcome outcome =
        run_gnomon("render", figure_with("\"extensionsUsed\":[", "\"extensionsUsed\":[\"ACME_glitter\","),
                   "--size", "8x8");
    assert_status(outcome, 0);
    const char *first = strstr(outcome.err, "ACME_glitter");
    assert_true(first && !strstr(first + 1, "ACME_glitter"));
}

TEST(a_strip_draws_what_its_triangles_do) {
    const Image *triangles = render_picture(figure_with("{", "{"));
    assert_true(pixel_at(triangles, 0.5, 0.5)[0] > 60);
    assert_near(share_different(triangles,
                                render_picture(figure_with("\"indices\":3,\"material\":0,\"mode\":4",
                                                           "\"material\":0,\"mode\":5")),
                                1),
                0, 0);
}

// The clip moves the tip, and with it the square's top edge, 2 studs east in a second.
TEST(clips_play_from_lua_with_each_interpolation) {
    const char *const cases[][2] = {{"LINEAR", "0.5"}, {"STEP", "0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        figure_with("LINEAR", cases[i][0]);
        LuaPlace *place = lua_place_open((ScriptsDesc){.folder = temp_path("models")});
        lua_place_run(place, "local figure = spawn(game.Assets.LoadModel('figure.gltf')) "
                             "assert(figure:Clips()[1] == 'Lean') figure:Play('Lean')");
        lua_place_tick(place, 15);
        lua_place_run(place, format_text("near(game.World.Find('Tip').Position.X, %s, 1e-6) "
                                         "assert(game.World.Find('Sheet').SurfaceAppearance.Albedo ~= '0') "
                                         "near(game.World.Find('Eye').Intensity, 1000 / 120000, 1e-6)",
                                         cases[i][1]));
        lua_place_close(place);
    }
}

static double mean_green(const Image *image) {
    double sum = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        sum += image->rgba[4 * i + 1];
    return sum / (image->width * image->height);
}

TEST(unlit_and_specular_glossiness_materials) {
    const char *extension = "\"KHR_materials_emissive_strength\":{\"emissiveStrength\":2}";
    const uint8_t *unlit = pixel_at(
        render_picture(figure_with(extension, "\"KHR_materials_unlit\":{}"), "--off", "bloom"), 0.5, 0.5);
    assert_near(unlit[0], 255, 2), assert_near(unlit[1], 128, 2), assert_near(unlit[2], 0, 2);
    const Image *plain = render_picture(figure_with("{", "{"), "--exposure", "7");
    const Image *glossy = render_picture(
        figure_with(extension, "\"KHR_materials_pbrSpecularGlossiness\":{\"diffuseTexture\":{\"index\":0},"
                               "\"specularFactor\":[0.04,0.04,0.04],\"glossinessFactor\":0}"),
        "--exposure", "7");
    assert_near(mean_green(glossy), mean_green(plain), 0.05 * mean_green(plain));
}

// Other people's encoders pack the same model.
TEST(compressed_twins_look_like_the_original) {
    if (run_program("sh", "-c", "command -v gltfpack && command -v draco_transcoder").status != 0)
        skip();
    const char *model = shared_path("models/VertexColorTest/VertexColorTest.glb");
    const Image *original = render_picture(model);
    const char *const *const packers[] = {WORDS("gltfpack", "-i", model, "-o", "packed.glb"),
                                          WORDS("gltfpack", "-cc", "-i", model, "-o", "packed.glb"),
                                          WORDS("gltfpack", "-mi", "-i", model, "-o", "packed.glb"),
                                          WORDS("draco_transcoder", "-i", model, "-o", "packed.glb")};
    for (size_t i = 0; i < COUNT_OF(packers); i++) {
        assert_status(finish_process(start_process(packers[i])), 0);
        assert_near(share_different(original, render_picture("packed.glb"), 24), 0, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_files_name_the_cause),
        cmocka_unit_test(a_glb_cut_short_is_truncated),
        cmocka_unit_test(an_unknown_optional_extension_gets_one_warning),
        cmocka_unit_test(a_strip_draws_what_its_triangles_do),
        cmocka_unit_test(clips_play_from_lua_with_each_interpolation),
        cmocka_unit_test(unlit_and_specular_glossiness_materials),
        cmocka_unit_test(compressed_twins_look_like_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

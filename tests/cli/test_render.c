// gnomon render, bench and sunhours, as a user runs them.
#include "support/test.h"

#include <glob.h>
#include <jansson.h>

#include "support/pictures.h"
#include "support/process.h"

#define SLAB \
    "local slab = game.Prefabs.Spawn('Part') slab.Size, slab.Position = Vector3.new(900, 2, 900), Vector3.new(0, -1, 0)\n"

static const char *post(void) {
    return write_temp("post.lua", SLAB
                      "local post = game.Prefabs.Spawn('Part')\n"
                      "post.Size, post.Position = Vector3.new(2, 10, 2), Vector3.new(0, 5, 0)\n"
                      "post.Color = Color3.new(1, 0, 0)\n"
                      "function Update(dt) post.Position = post.Position + Vector3.new(6 * dt, 0, 0) end\n");
}

// From 100 studs straight above the origin, with north at the top.
#define FROM_ABOVE "--camera", "0,100,0:0,0,0", "--size", "280x280", "--msaa", "1"

static size_t pixel_over(double x, double z) {
    const double per_stud = 140 / (100 * tan(35 * M_PI / 180));
    return (size_t)(140 + z * per_stud) * 280 + (size_t)(140 + x * per_stud);
}

TEST(outputs_hold_what_the_geometry_says) {
    render_picture(post(), FROM_ABOVE, "--sun", "90,45", "--aov", "sun=sun.npy", "--aov", "depth=depth.npy",
                   "--aov", "id=id.npy", "--aov", "normal=normal.npy", "--aov", "hdr=hdr.exr", "--aov",
                   "ao=ao.png");
    const float *sun = read_npy(temp_path("sun.npy")).floats,
                *depth = read_npy(temp_path("depth.npy")).floats;
    const uint32_t *ids = read_npy(temp_path("id.npy")).uints;
    assert_near(sun[pixel_over(-10.2, 0)], 0, 0); // the shadow ends 1 + 10 studs west
    assert_near(sun[pixel_over(-11.8, 0)], 1, 0);
    assert_near(sun[pixel_over(5, 0)], 1, 0);
    assert_near(depth[pixel_over(0, 0)], 90, 1e-3);
    assert_near(depth[0], 100, 1e-3);
    assert_int_equal(ids[pixel_over(0, 0)], ids[0] + 1);
    assert_near(read_npy(temp_path("normal.npy")).floats[1], 1, 1e-5);
    assert_memory_equal(read_whole(temp_path("hdr.exr"), NULL), "\x76\x2f\x31\x01", 4);
    assert_int_equal(read_picture(temp_path("ao.png"))->width, 280);
}

// The plate grows after the camera has framed it, and the eye is far past any distance that was measured.
TEST(a_place_of_any_size_is_seen_and_shadowed) {
    const char *place =
        write_temp("vast.lua", "local V = Vector3.new\n"
                               "local plate, post = game.Prefabs.Spawn('Part'), game.Prefabs.Spawn('Part')\n"
                               "function Update()\n"
                               "  plate.Size, plate.Position = V(9e5, 2e3, 9e5), V(0, -1e3, 0)\n"
                               "  post.Size, post.Position = V(2e3, 1e4, 2e3), V(0, 5e3, 0)\n"
                               "end\n");
    render_picture(place, "--camera", "0,1e5,0:0,0,0", "--size", "280x280", "--msaa", "1", "--time", "0.1",
                   "--sun", "90,45", "--aov", "sun=sun.npy", "--aov", "depth=depth.npy");
    const float *sun = read_npy(temp_path("sun.npy")).floats;
    assert_near(read_npy(temp_path("depth.npy")).floats[0], 1e5, 1);
    assert_near(sun[pixel_over(-10.2, 0)], 0, 0);
    assert_near(sun[pixel_over(-11.8, 0)], 1, 0);
}

TEST(bench_writes_the_stated_figures) {
    const Outcome outcome = run_gnomon("bench", post(), "--size", "64x64", "--frames", "4", "--stats", "-");
    assert_status(outcome, 0);
    json_t *stats = json_loads(outcome.out, 0, NULL);
    for (const char *const *key = WORDS("frame_ms", "gpu_ms", "cpu_ms", "vram_mb", "exposure_ev"); *key;
         key++)
        assert_true(json_number_value(json_object_get(stats, *key)) > 0);
    assert_int_equal(json_integer_value(json_object_get(stats, "parts")), 2);
    assert_non_null(json_object_get(json_object_get(stats, "passes"), "razor_build"));
    assert_true(json_is_array(json_object_get(stats, "warnings")));
    json_decref(stats);
}

static double vram_after(const char *place, const char *frames) {
    const Outcome outcome = run_gnomon("bench", place, "--size", "16x16", "--frames", frames, "--stats", "-");
    assert_status(outcome, 0);
    json_t *stats = json_loads(outcome.out, 0, NULL);
    const double megabytes = json_number_value(json_object_get(stats, "vram_mb"));
    json_decref(stats);
    return megabytes;
}

TEST(the_renderer_lets_go_of_redefined_materials) {
    const char *place = write_temp(
        "pulse.lua", "local parts, size = {}, 0\n"
                     "for i = 1, 500 do parts[i] = game.Prefabs.Spawn('Part') end\n"
                     "game.Lighting.Shadows.Mode = 0\n"
                     "function Update() for _, part in ipairs(parts) do\n"
                     "  size = size + 1\n"
                     "  part.Material = game.Materials.DefineMaterial{Surface = {TileSize = size}}\n"
                     "end end\n");
    const double early = vram_after(place, "10");
    assert_true(early > 0);
    assert_near(vram_after(place, "150"), early, 0);
}

TEST(ranges_rendered_apart_join_without_a_seam) {
    if (run_program("sh", "-c", "command -v parallel").status != 0)
        skip();
    assert_status(run_gnomon("render", post(), "--size", "96x64", "--fps", "4", "--camera", "0,9,20:0,4,0",
                             "--frames", "0:5", "-o", temp_path("whole/{frame}.png")),
                  0);
    assert_status(run_program("parallel", "--will-cite", "-q", gnomon_path(), "render", post(), "--size",
                              "96x64", "--fps", "4", "--camera", "0,9,20:0,4,0", "--frames", "{}", "-o",
                              temp_path("apart/{frame}.png"), ":::", "0:1", "2:3", "4:5"),
                  0);
    for (int frame = 0; frame <= 5; frame++)
        assert_true(same_contents(temp_path(format_text("whole/%d.png", frame)),
                                  temp_path(format_text("apart/%d.png", frame))));
    assert_false(same_contents(temp_path("whole/0.png"), temp_path("whole/5.png")));
    assert_near(share_different(
                    read_picture(temp_path("whole/4.png")),
                    render_picture(post(), "--size", "96x64", "--camera", "0,9,20:0,4,0", "--time", "1"), 0),
                0, 0);
}

TEST(a_turntable_streams_raw_frames) {
    const Outcome outcome =
        run_gnomon("render", post(), "--size", "32x16", "--turntable", "5", "--format", "raw", "-o", "-");
    assert_status(outcome, 0);
    assert_int_equal(outcome.out_size, 5 * 32 * 16 * 4);
}

TEST(a_file_as_people_save_it_gives_the_same_picture) {
    const Image *clean =
        render_picture(write_temp("clean.lua", "local a = game.Prefabs.Spawn('Part')\na.Name = 'é'\n"));
    const char *saved = write_temp("мой мир/a b%20c.LUA",
                                   "\xEF\xBB\xBFlocal a = game.Prefabs.Spawn('Part')\r\na.Name = 'é'\r\n");
    assert_near(share_different(clean, render_picture(saved), 0), 0, 0);

    const char *model = source_path("tests/fuzz/seeds/gltf/figure.gltf"),
               *level = source_path("tests/fuzz/seeds/roblox/place.rbxlx");
    saved = write_temp("模型.GLB", format_text("\xEF\xBB\xBF%s\r\n", read_whole(model, NULL)));
    assert_near(share_different(render_picture(model), render_picture(saved), 0), 0, 0);
    saved = write_temp("xml.rbxl", read_whole(level, NULL));
    assert_near(share_different(render_picture(level), render_picture(saved), 0), 0, 0);
}

TEST(damaged_caches_are_rebuilt_and_shared) {
    const char *cache = format_text("XDG_CACHE_HOME=%s", temp_path("cache"));
    const char *const *line = WORDS(cache, gnomon_path(), "render", post(), "--size", "32x32", "-o", "-");
    const Outcome first = finish_process(start_process(line));
    glob_t files;
    assert_int_equal(glob(temp_path("cache/gnomon/*"), 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        write_temp(strstr(files.gl_pathv[i], "cache/gnomon/"), "not what was written");
    globfree(&files);
    const Process both[] = {start_process(line), start_process(line)};
    for (int i = 0; i < 2; i++) {
        const Outcome again = finish_process(both[i]);
        assert_status(again, 0);
        assert_int_equal(again.out_size, first.out_size);
        assert_memory_equal(again.out, first.out, first.out_size);
    }
}

TEST(every_example_draws_without_a_warning) {
    for (const char *const *name = WORDS("first-place.lua", "day-night.lua", "night-street.lua", "courtyard",
                                         "crowd", "materials", "showcase");
         *name; name++) {
        const Outcome outcome = run_gnomon("render", source_path(format_text("examples/%s", *name)), "--size",
                                           "96x54", "--time", "0.2", "-o", "example.png");
        assert_status(outcome, 0);
        assert_string_equal(outcome.err, "");
        const Image *picture = read_picture(temp_path("example.png"));
        assert_memory_not_equal(pixel_at(picture, 0.5, 0.05), pixel_at(picture, 0.5, 0.8), 3);
    }
}

TEST(rust_keeps_its_own_colour_on_a_blue_part) {
    const Image *picture =
        render_picture(write_temp("rust.lua", SLAB "slab.Material, slab.Color = 'Rust', Color3.new(0, 0, 1)"),
                       "--camera", "0,8,0:0,0,0");
    size_t rusty = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        rusty += picture->rgba[4 * i] > picture->rgba[4 * i + 2];
    assert_true(rusty > 2000);
}

// On the equator at an equinox the sun climbs the east-west plane at 15 degrees an hour.
TEST(sunhours_match_the_closed_form_for_a_wall_and_a_pole) {
    const char *site = write_temp(
        "site.lua", SLAB
        "for z, depth in pairs{[-30] = 40, [30] = 3} do\n"
        "  local part = game.Prefabs.Spawn('Part') part.Size, part.Position = Vector3.new(2, 20, depth), Vector3.new(0, 10, z)\n"
        "end\n");
    assert_status(run_gnomon("sunhours", site, FROM_ABOVE, "--at", "0,0", "--date", "2027-03-21", "--step",
                             "4", "-o", "hours.npy", "-o", "hours.png"),
                  0);
    const float *hours = read_npy(temp_path("hours.npy")).floats;
    for (int x = 6; x <= 46; x += 20) {
        const double shaded = atan(20 / (x + 0.25 - 1)) * 12 / M_PI;
        assert_near(hours[pixel_over(x + 0.1, -30)], 12 - shaded, 0.12);
        assert_near(hours[pixel_over(x + 0.1, 30)], 12 - shaded, 0.12);
        assert_near(hours[pixel_over(x, 36)], 12, 0.1); // refraction adds a few minutes
    }
    assert_true(read_picture(temp_path("hours.png"))->width >= 280);
}

// Whether the model was refused for requiring an extension that the manual does not claim.
static bool needs_unlisted_extension(const char *path, const char *messages) {
    const char *start = format_text("%s: a required extension is not supported: ", path),
               *name = strstr(messages, start);
    if (!name)
        return false;
    name += strlen(start);
    return !strstr(read_whole(source_path("docs/models.md"), NULL),
                   format_text("`%.*s`", (int)strcspn(name, ",\n"), name));
}

TEST(every_sample_model_and_level_draws) {
    glob_t inputs;
    assert_int_equal(glob(format_text("%s/{*/*.gl[bt]*,../levels/*.rbxl}", shared_path("models")), GLOB_BRACE,
                          NULL, &inputs),
                     0);
    const char **line = keep_array(const char *, inputs.gl_pathc + 8);
    memcpy(line,
           WORDS(gnomon_path(), "render", "--size", "96x96", "--transparent", "-o",
                 temp_path("all/{index}.png")),
           7 * sizeof *line);
    memcpy(line + 7, inputs.gl_pathv, inputs.gl_pathc * sizeof *line);
    const Outcome outcome = finish_process(start_process(line));
    size_t refused = 0;
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        if (needs_unlisted_extension(inputs.gl_pathv[i], outcome.err)) {
            refused++;
            continue;
        }
        const Image *picture = read_picture(temp_path(format_text("all/%zu.png", i)));
        size_t covered = 0;
        for (size_t pixel = 0; pixel < 96 * 96; pixel++)
            covered += picture->rgba[4 * pixel + 3] == 255;
        if (covered < 200)
            fail_test("%s covers %zu pixels", inputs.gl_pathv[i], covered);
    }
    assert_status(outcome, refused > 0);
    assert_true(refused < inputs.gl_pathc / 10);
    globfree(&inputs);
}

TEST(binary_and_xml_twins_give_one_picture) {
    const char *const twins[][2] = {
        {"levels/baseplate-566/binary.rbxl", "levels/baseplate-566/xml.rbxlx"},
        {"levels/three-unique-parts/binary.rbxm", "levels/three-unique-parts/xml.rbxmx"}};
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        assert_near(share_different(render_picture(shared_path(twins[i][0])),
                                    render_picture(shared_path(twins[i][1])), 1),
                    0, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outputs_hold_what_the_geometry_says),
        cmocka_unit_test(a_place_of_any_size_is_seen_and_shadowed),
        cmocka_unit_test(bench_writes_the_stated_figures),
        cmocka_unit_test(the_renderer_lets_go_of_redefined_materials),
        cmocka_unit_test(ranges_rendered_apart_join_without_a_seam),
        cmocka_unit_test(a_turntable_streams_raw_frames),
        cmocka_unit_test(a_file_as_people_save_it_gives_the_same_picture),
        cmocka_unit_test(damaged_caches_are_rebuilt_and_shared),
        cmocka_unit_test(every_example_draws_without_a_warning),
        cmocka_unit_test(rust_keeps_its_own_colour_on_a_blue_part),
        cmocka_unit_test(sunhours_match_the_closed_form_for_a_wall_and_a_pole),
        cmocka_unit_test(every_sample_model_and_level_draws),
        cmocka_unit_test(binary_and_xml_twins_give_one_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Where outputs go, and that none takes the place of a file that the run reads.
#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

#include "support/pictures.h"
#include "support/process.h"

#define TINY "--size", "16x12", "--msaa", "1"
#define PART "local part = game.Prefabs.Spawn('Part')\n"

static const char *write_texture(const char *name) {
    Bytes file = {0};
    Error error;
    assert_ok(image_encode_png((uint8_t[]){255, 0, 0, 255}, 1, 1, &file, &error), error);
    return write_temp_bytes(name, keep(file.items), file.count);
}

static bool is_texture(const char *name) {
    return read_picture(temp_path(name))->width == 1;
}

static bool is_render(const char *name) {
    return read_picture(temp_path(name))->width == 16;
}

// One triangle, which shows `used`. The model names `spare` too, and nothing needs it.
static void write_model(const char *name, const char *used, const char *spare) {
    write_temp_bytes("mesh.bin", (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36);
    write_texture(used), write_texture(spare);
    write_temp(
        name,
        format_text(
            "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
            "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":0}]}],"
            "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
            "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}],"
            "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
            "\"buffers\":[{\"uri\":\"mesh.bin\",\"byteLength\":36}],"
            "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
            "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"%s\"},{\"uri\":\"%s\"}]}",
            used, spare));
}

// The command must fail for that reason, and leave the file as it was.
#define assert_spares(name, ...) check_spares(name, WORDS(gnomon_path(), __VA_ARGS__))

static void check_spares(const char *name, const char *const words[]) {
    size_t size;
    const char *contents = read_whole(temp_path(name), &size),
               *copy = write_temp_bytes("copy", contents, size);
    const Outcome outcome = finish_process(start_process(words));
    assert_status(outcome, 1);
    assert_contains(outcome.err, "this run reads that file");
    assert_true(same_contents(temp_path(name), copy));
}

TEST(a_default_name_steps_aside_and_says_so) {
    write_model("box.gltf", "box.png", "box-render.png");
    for (int run = 0; run < 2; run++) {
        const Outcome outcome = run_gnomon("render", "box.gltf", TINY);
        assert_status(outcome, 0);
        assert_contains(outcome.err, "reads box.png, so the picture goes to box-render-2.png");
        assert_true(is_texture("box.png") && is_texture("box-render.png") && is_render("box-render-2.png"));
    }
}

TEST(a_given_name_is_refused_by_any_spelling_or_link) {
    write_model("crate.gltf", "crate.png", "spare.png");
    assert_int_equal(symlink("../crate.png", temp_path("links/soft.png")), 0);
    assert_int_equal(link(temp_path("crate.png"), temp_path("links/hard.png")), 0);
    for (const char *const *name = WORDS("{name}.png", temp_path("crate.png"), "links/soft.png",
                                         "links/hard.png", "new/../crate.png");
         *name; name++)
        assert_spares("crate.png", "render", "crate.gltf", TINY, "-o", *name);
    assert_spares("spare.png", "render", "crate.gltf", TINY, "--aov", "id=spare.png");
    assert_spares("mesh.bin", "render", "crate.gltf", TINY, "--format", "raw", "-o", "mesh.bin");
    assert_spares("crate.png", "sunhours", "crate.gltf", TINY, "--at", "1,2", "--date", "2027-01-01", "-o",
                  "crate.png");
    for (const char *const *command = WORDS("render", "bench", "play"); *command; command++)
        assert_spares("crate.gltf", *command, "crate.gltf", TINY, "--stats", "./crate.gltf");
    assert_false(path_exists(temp_path("crate-render.png")));
}

TEST(scripts_and_modules_are_spared) {
    write_temp("place/server/main.lua", PART "require('tools')");
    write_temp("place/client/hud.lua", "");
    write_temp("place/server/tools.lua", "");
    write_temp("extra.lua", "");
    for (const char *const *name = WORDS("place/server/main.lua", "place/client/hud.lua", "extra.lua"); *name;
         name++)
        assert_spares(*name, "render", "place", "--script", "extra.lua", TINY, "--stats", *name);
    write_temp("lone.lua", PART "function Update() require('module') end");
    write_temp("module.lua", "");
    assert_spares("module.lua", "render", "lone.lua", TINY, "--time", "0.1", "--stats", "module.lua");
}

TEST(a_file_that_a_later_tick_loads_is_spared) {
    write_temp(
        "late.lua", PART
        "function Update()\n"
        "  if game.World.Time > 0.9 then part.SurfaceAppearance.Albedo = game.Assets.LoadTexture('late-0000.png') end\n"
        "end");
    write_texture("late-0000.png"), write_texture("late-0001.png");
    assert_spares("late-0000.png", "render", "late.lua", TINY, "--frames", "0:40", "--fps", "40", "-o",
                  "late-{frame:04}.png");
    assert_true(is_render("late-0001.png"));

    const char *first = write_temp("first.png", "");
    assert_status(run_gnomon("render", "late.lua", TINY, "-o", first), 0);
    assert_status(run_gnomon("render", "late.lua", TINY, "--frames", "0:40", "--fps", "40"), 0);
    assert_true(is_texture("late-0000.png") && same_contents(temp_path("late-0000-render.png"), first));
}

TEST(a_sequence_that_is_drawn_again_says_when_its_files_change) {
    write_temp("again.lua", PART "function Update() end");
    for (int again = 0; again < 2; again++) {
        const Outcome outcome = run_gnomon("render", "again.lua", "--size", again ? "16x12" : "1x1", "--msaa",
                                           "1", "--frames", "0:79", "-o", "again/{frame}.png");
        assert_status(outcome, 0);
        assert_int_equal(strstr(outcome.err, "replaced only when this run ends") != NULL, again);
    }
    for (int frame = 0; frame < 80; frame++)
        assert_true(is_render(format_text("again/%d.png", frame)));
}

// There are more inputs between the two than are ever read ahead.
TEST(the_files_of_other_inputs_are_spared) {
    write_model("user.gltf", "victim.png", "spare.png");
    write_temp("victim.lua", PART);
    write_temp("between.lua", PART);
    for (int later = 0; later < 2; later++) {
        const char *line[64] = {gnomon_path(), "render", TINY, later ? "victim.lua" : "user.gltf"},
                   **end = line + 7;
        while (end < line + 47)
            *end++ = "between.lua";
        *end++ = later ? "user.gltf" : "victim.lua";
        unlink(temp_path("victim-render.png"));
        assert_status(finish_process(start_process(line)), 0);
        assert_true(is_texture("victim.png") && is_render("victim-render.png"));
        *end++ = "--output={name}.png";
        unlink(temp_path("user.png"));
        check_spares("victim.png", line);
        assert_true(is_render("user.png"));
    }
}

TEST(two_outputs_cannot_share_a_file) {
    const char *place = write_temp("part.lua", PART);
    assert_status(run_gnomon("render", place, TINY, "-o", "twice.png", "--aov", "ao=./twice.png"), 2);
    assert_false(path_exists(temp_path("twice.png")));
}

TEST(folders_are_made_and_a_replaced_file_keeps_its_mode) {
    const char *place = write_temp("part.lua", PART);
    assert_status(run_gnomon("render", place, TINY, "-o", "a/b/{name}.png", "--stats", "c/d/stats.json"), 0);
    assert_true(path_exists(temp_path("c/d/stats.json")));
    assert_int_equal(chmod(write_temp("a/b/part.png", "before"), 0606), 0);
    assert_status(run_gnomon("render", place, TINY, "-o", "a/b/part.png"), 0);
    struct stat status;
    assert_int_equal(stat(temp_path("a/b/part.png"), &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, 0606);
    assert_true(is_render("a/b/part.png"));
}

TEST(writing_to_a_closed_stdout_fails) {
    write_temp("part.lua", PART);
    for (const char *const *words =
             WORDS("render part.lua --size 8x8 -o -", "render part.lua --size 8x8 -o /dev/stdout",
                   "render part.lua --size 8x8 --stats -", "--help");
         *words; words++) {
        const Outcome outcome = run_program("sh", "-c", format_text("\"$0\" %s >&-", *words), gnomon_path());
        assert_status(outcome, 1);
        assert_contains(outcome.err, "stdout");
    }
}

TEST(transparent_writes_alpha_even_where_all_is_covered) {
    enum { COLOR_TYPE_AT = 25, RGBA = 6 };
    const Outcome outcome = run_gnomon("render", write_temp("part.lua", PART), TINY, "--camera",
                                       "0,0,1.2:0,0,0", "--transparent", "-o", "covered.png");
    assert_status(outcome, 0);
    const Image *picture = read_picture(temp_path("covered.png"));
    for (size_t i = 0; i < 16 * 12; i++)
        assert_int_equal(picture->rgba[4 * i + 3], 255);
    assert_int_equal(read_whole(temp_path("covered.png"), NULL)[COLOR_TYPE_AT], RGBA);
}

TEST(an_input_with_nothing_to_draw_gets_a_warning) {
    write_temp("empty.gltf", "{\"asset\":{\"version\":\"2.0\"}}");
    write_temp("unseen.lua", PART "part.Transparency = 1");
    write_temp("slow.lua", "function Update() " PART "end");
    const Outcome outcome =
        run_gnomon("render", "empty.gltf", "unseen.lua", "slow.lua", TINY, "--frames", "0:1", "--stats", "-");
    assert_status(outcome, 0);
    assert_contains(outcome.err, "warning: empty.gltf has nothing to draw");
    assert_contains(outcome.out, "unseen.lua has nothing to draw");
    assert_null(strstr(outcome.err, "slow.lua"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_default_name_steps_aside_and_says_so),
        cmocka_unit_test(a_given_name_is_refused_by_any_spelling_or_link),
        cmocka_unit_test(scripts_and_modules_are_spared),
        cmocka_unit_test(a_file_that_a_later_tick_loads_is_spared),
        cmocka_unit_test(a_sequence_that_is_drawn_again_says_when_its_files_change),
        cmocka_unit_test(the_files_of_other_inputs_are_spared),
        cmocka_unit_test(two_outputs_cannot_share_a_file),
        cmocka_unit_test(folders_are_made_and_a_replaced_file_keeps_its_mode),
        cmocka_unit_test(writing_to_a_closed_stdout_fails),
        cmocka_unit_test(transparent_writes_alpha_even_where_all_is_covered),
        cmocka_unit_test(an_input_with_nothing_to_draw_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

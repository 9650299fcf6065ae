// What the command says and how it exits when something is wrong, and that it then loses nothing.
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>

#include "base/file.h"
#include "support/process.h"

#define TINY "--size", "32x24", "--msaa", "1"

static const char *place(void) {
    return write_temp("place.lua", "game.Prefabs.Spawn('Part')\n");
}

static void assert_failure(Outcome outcome, int status, const char *message) {
    assert_status(outcome, status);
    assert_contains(outcome.err, message);
    assert_int_equal(outcome.out_size, 0);
}

static void assert_holds_only(const char *folder, const char *listing) {
    assert_string_equal(run_program("ls", "-A", folder).out, listing);
}

TEST(bad_usage_is_status_2) {
    static const struct {
        const char *words[5], *message;
    } cases[] = {
        {{"paint"}, "no command \"paint\""},
        {{"render"}, "needs an input"},
        {{"render", "a.lua", "--sise", "1x1"}, "unknown option --sise"},
        {{"render", "a.lua", "--size"}, "--size needs a value"},
        {{"render", "a.lua", "--size", "0x10"}, "--size 0x10"},
        {{"render", "a.lua", "--size", "16384x16384"}, "million pixels"},
        {{"render", "a.lua", "--msaa", "2"}, "1|4"},
        {{"render", "a.lua", "--frames", "5:2"}, "A <= B"},
        {{"render", "a.lua", "--time", "nan"}, "--time nan"},
        {{"render", "a.lua", "--camera", "1,2,3:1,2,3"}, "no direction"},
        {{"render", "a.lua", "--off", "lod,fog"}, "\"fog\""},
        {{"render", "a.lua", "--aov", "albedo=a.npy"}, "hdr|sun"},
        {{"render", "a.lua", "-o", "a.bmp"}, "a.bmp"},
        {{"render", "a.lua", "-o", "{nmae}.png"}, "only {name}"},
        {{"render", "a.lua", "b.lua", "-o", "a.png"}, "{name}"},
        {{"render", "a.lua", "--transparent", "-o", "a.jpg"}, "no alpha"},
        {{"render", "a.lua", "--transparent", "--format=jpeg", "-o-"}, "no alpha"},
        {{"render", "a.lua", "--size=8x8", "--size=9x9"}, "--size takes one value"},
        {{"render", "a.lua", "--script=b.lua", "--scr=c.lua"}, "--script takes one value"},
        {{"render", "a.lua", "--fov=180"}, "179 degrees"},
        {{"render", "a.lua", "--ortho=0"}, "a height"},
        {{"render", "a.lua", "--intrinsics=-500,500,0,0"}, "must be positive"},
        {{"render", "a.lua", "--intrinsics=0,0,0,0"}, "must be positive"},
        {{"render", "a.lua", "--view=under"}, "top|front"},
        {{"render", "a.lua", "--fov=40", "--ortho=9"}, "give only one"},
        {{"render", "a.lua", "--view=top", "--camera=1,1,1:0,0,0"}, "one or the other"},
        {{"bench", "a.lua", "b.lua"}, "one too many"},
        {{"info", "--size", "1x1"}, "info does not take --size"},
        {{"sunhours", "a.lua", "--at", "1,2"}, "--date"},
        {{"sunhours", "a.lua", "--date", "2027-02-29"}, "no such date"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *w = cases[i].words;
        assert_failure(run_gnomon(w[0], w[1], w[2], w[3], w[4]), 2, cases[i].message);
    }
}

TEST(help_and_the_manual_describe_every_command) {
    const char *manual = run_gnomon("--manual").out, *overview = run_gnomon("--help").out;
    for (const char *const *name = WORDS("render", "play", "serve", "bench", "sunhours", "info"); *name;
         name++) {
        const Outcome help = run_gnomon(*name, "--help");
        assert_status(help, 0);
        assert_contains(help.out, format_text("Usage: gnomon %s", *name));
        assert_contains(overview, format_text("\n  %s ", *name));
        assert_contains(manual, format_text(".SS %s:", *name));
    }
}

TEST(bad_input_is_status_1_and_names_the_file) {
    assert_failure(run_gnomon("render", "missing.glb"), 1, "missing.glb: No such file");
    write_temp("torn.glb", "glTF");
    assert_failure(run_gnomon("render", "torn.glb"), 1, "torn.glb");
    write_temp("typo.lua", "local part = game.Prefabs.Spawn('Part')\npart.Positon = 1\n");
    for (const char *const *command = WORDS("render", "bench", "play"); *command; command++)
        assert_failure(run_gnomon(*command, "typo.lua"), 1, "typo.lua:2:");
    assert_failure(run_gnomon("render", place(), "-o", "place.lua/a.png"), 1, "place.lua/a.png: Not a dir");
}

TEST(no_device_is_status_3) {
    assert_failure(run_gnomon("render", place(), "--device", "abacus"), 3, "abacus");
    const char *none = "VK_ICD_FILENAMES=none.json", *no_driver = "VK_DRIVER_FILES=none.json";
    assert_status(run_program(none, no_driver, gnomon_path(), "info"), 3);
    assert_status(run_program(none, no_driver, gnomon_path(), "render", place()), 3);
    assert_failure(
        run_program("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", gnomon_path(), "play", place()), 3,
        "cannot open a window");
    assert_contains(run_gnomon("info").out, "usable");
}

TEST(a_script_error_keeps_the_existing_file) {
    const char *picture = write_temp("kept/a.png", "before");
    write_temp("late.lua", "function Update() if game.World.Time > 0.02 then error('late') end end\n");
    assert_failure(run_gnomon("render", "late.lua", TINY, "--frames", "0:4", "-o", picture), 1,
                   "late.lua:1: late");
    assert_string_equal(read_whole(picture, NULL), "before");
    assert_holds_only("kept", "a.png\n");
}

TEST(a_full_disk_is_reported) {
    assert_failure(run_gnomon("render", place(), TINY, "-o", "/dev/full"), 1, "No space left");
}

// Lavapipe keeps its memory in files, so the limit is put on the writer alone.
TEST(a_write_that_stops_half_way_keeps_the_existing_file) {
    const char *array = write_temp("limited/a.npy", "before");
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, limit.rlim_max});
    Error error;
    const bool written = file_write(array, keep_zeroed(2000, 1), 2000, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_false(written);
    assert_contains(error.message, "limited/a.npy: File too large");
    assert_string_equal(read_whole(array, NULL), "before");
    assert_holds_only("limited", "a.npy\n");
}

TEST(a_closed_pipe_ends_the_run) {
    const char *line =
        "set -o pipefail; \"$0\" render \"$1\" --size 32x24 --frames 0:1000000 -o - | head -c 1 >/dev/null";
    assert_failure(run_program("/bin/bash", "-c", line, gnomon_path(), place()), 1, "stdout: Broken pipe");
}

TEST(an_interrupt_keeps_the_existing_file) {
    const char *picture = write_temp("stopped/a.png", "before");
    write_temp("long.lua", "function Update() print('ticking') end\n");
    const Process process = start_gnomon("render", "long.lua", TINY, "--frames", "0:1000000", "-o", picture);
    await_output(process, "ticking");
    assert_failure(stop_process(process, SIGINT), 128 + SIGINT, "interrupted");
    assert_string_equal(read_whole(picture, NULL), "before");
    assert_holds_only("stopped", "a.png\n");
}

TEST(a_bad_input_does_not_stop_the_rest) {
    write_temp("bad.lua", "error('no')");
    write_temp("other/place.lua", "");
    write_temp("last.lua", "");
    const Outcome outcome = run_gnomon("render", place(), "bad.lua", "other/place.lua", "last.lua", TINY,
                                       "-o", temp_path("batch/{name}.png"));
    assert_failure(outcome, 1, "2 of 4 inputs failed");
    assert_contains(outcome.err, "bad.lua:1: no");
    assert_contains(outcome.err, "place.png already holds");
    assert_holds_only("batch", "last.png\nplace.png\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_is_status_2),
        cmocka_unit_test(help_and_the_manual_describe_every_command),
        cmocka_unit_test(bad_input_is_status_1_and_names_the_file),
        cmocka_unit_test(no_device_is_status_3),
        cmocka_unit_test(a_script_error_keeps_the_existing_file),
        cmocka_unit_test(a_full_disk_is_reported),
        cmocka_unit_test(a_write_that_stops_half_way_keeps_the_existing_file),
        cmocka_unit_test(a_closed_pipe_ends_the_run),
        cmocka_unit_test(an_interrupt_keeps_the_existing_file),
        cmocka_unit_test(a_bad_input_does_not_stop_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

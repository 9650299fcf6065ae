// A real window under Xvfb, driven with xdotool and judged by its screenshots.
#include "support/test.h"

#include <signal.h>
#include <unistd.h>

#include "support/pictures.h"
#include "support/process.h"

#define xdotool(...) assert_status(run_program("xdotool", __VA_ARGS__), 0)

static Process player;
static const char *window;
static int screenshots;

static void write_place(const char *color) {
    write_temp("place/server/main.lua", format_text("local part = game.Prefabs.Spawn('Part')\n"
                                                    "part.Size, part.Shape = Vector3.new(8, 3, 4), 'Wedge'\n"
                                                    "part.Color = Color3.new(%s)\n",
                                                    color));
}

static const Image *screenshot(void) {
    const char *name = format_text("gnomon-%03d.png", ++screenshots);
    xdotool("key", "F12");
    await_output(player, format_text("saved %s", name));
    return read_picture(temp_path(name));
}

// Waits for the red part to cover a different number of pixels, and then for the camera to come to rest.
static size_t await_red_other_than(size_t before) {
    size_t last = before, now = before;
    for (int tries = 0; tries < 200 && (now == before || now != last); tries++, usleep(100000))
        last = now, now = count_primary(screenshot(), 0);
    assert_int_not_equal(now, before);
    return now;
}

static void open_player(Process started) {
    player = started;
    const char *found =
        run_program("timeout", "120", "xdotool", "search", "--sync", "--name", "place - gnomon").out;
    window = format_text("%ld", strtol(found, NULL, 10));
    xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, "160", "120");
}

static int open_window(void **state) {
    (void)state;
    if (run_program("sh", "-c", "command -v Xvfb && command -v xdotool").status != 0)
        return 0;
    const Process server =
        start_process(WORDS("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"));
    await_output(server, "\n");
    setenv("DISPLAY", format_text(":%ld", strtol(read_whole(server.out_path, NULL), NULL, 10)), true);
    unsetenv("WAYLAND_DISPLAY");
    write_place("1, 0, 0");
    open_player(start_gnomon("play", "place", "--size", "320x240", "--exposure", "14"));
    return 0;
}

#define NEEDS_WINDOW() \
    if (!window) \
    skip()

TEST(dragging_orbits_and_the_wheel_zooms) {
    NEEDS_WINDOW();
    const size_t first = await_red_other_than(0);
    xdotool("mousedown", "1", "mousemove_relative", "60", "20", "sleep", "0.2", "mousemove_relative", "60",
            "20", "mouseup", "1");
    const size_t turned = await_red_other_than(first);
    xdotool("mousemove", "--window", window, "160", "120", "click", "--repeat", "4", "5");
    assert_true(await_red_other_than(turned) < turned / 2);
}

TEST(the_free_camera_flies) {
    NEEDS_WINDOW();
    const size_t near = await_red_other_than(0);
    xdotool("key", "F6", "keydown", "s", "sleep", "0.4", "keyup", "s");
    const size_t far = await_red_other_than(near);
    assert_true(far < near);
    xdotool("key", "F6");
    assert_int_equal(await_red_other_than(far), near);
}

TEST(it_survives_tiny_sizes) {
    NEEDS_WINDOW();
    const size_t before = await_red_other_than(0);
    const char *const sizes[][2] = {{"600", "1"}, {"1", "1"}, {"7", "5"}, {"320", "240"}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        xdotool("windowsize", window, sizes[i][0], sizes[i][1], "sleep", "0.3");
    xdotool("windowunmap", "--sync", window, "sleep", "0.2", "windowmap", "--sync", window, "windowfocus",
            "--sync", window);
    assert_int_equal(await_red_other_than(0), before);
    assert_int_equal(screenshot()->width, 320);
}

TEST(edits_reload_with_the_camera_kept_and_an_error_keeps_the_last_world) {
    NEEDS_WINDOW();
    const size_t red = await_red_other_than(0);
    write_place("0, 1, 0");
    await_output(player, "reloaded");
    const Image *green = screenshot();
    assert_near(count_primary(green, 1), red, 0.1 * red);

    write_place("0, 1, 0) oops(");
    await_output(player, "main.lua:3:");
    const Image *broken = screenshot();
    assert_true(share_different(green, broken, 8) > 0.02); // the message
    assert_near(count_primary(broken, 1), red, 0.1 * red);

    write_place("1, 0, 0");
    for (int tries = 0; tries < 100 && count_primary(screenshot(), 0) != red; tries++)
        usleep(100000);
    assert_int_equal(count_primary(screenshot(), 0), red);
}

static void write_texture(int primary) {
    uint8_t texel[4] = {0, 0, 0, 255};
    texel[primary] = 255;
    Bytes file = {0};
    Error error;
    assert_ok(image_encode_png(texel, 1, 1, &file, &error), error);
    write_temp_bytes("place/paint.png", file.items, file.count);
    array_free(&file);
}

static void write_model(unsigned color) {
    write_temp("place/block.rbxmx",
               format_text("<roblox version='4'><Item class='Part'><Properties>"
                           "<Vector3 name='size'><X>8</X><Y>3</Y><Z>4</Z></Vector3>"
                           "<Color3uint8 name='Color3uint8'>%u</Color3uint8></Properties></Item></roblox>",
                           color));
}

static void await_primary(int primary) {
    for (int tries = 0; tries < 100 && count_primary(screenshot(), primary) < 500; tries++)
        usleep(100000);
    assert_true(count_primary(screenshot(), primary) >= 500);
}

TEST(saving_a_texture_or_a_model_reloads) {
    NEEDS_WINDOW();
    write_texture(1);
    write_temp("place/server/main.lua",
               "local part = game.Prefabs.Spawn('Part')\n"
               "part.Size, part.Color = Vector3.new(8, 3, 4), Color3.new(1, 1, 1)\n"
               "part.SurfaceAppearance.Albedo = game.Assets.LoadTexture('paint.png')\n");
    await_primary(1);
    write_texture(0);
    await_primary(0);

    write_model(0x00ff00);
    write_temp("place/server/main.lua", "game.Prefabs.Spawn(game.Assets.LoadModel('block.rbxmx'))\n");
    await_primary(1);
    write_model(0xff0000);
    await_primary(0);
}

TEST(each_debug_view_and_the_overlay_show_something_else) {
    NEEDS_WINDOW();
    const Image *last = screenshot();
    for (int view = 1; view < GN_DEBUG_COUNT + 2; view++) {
        xdotool("key", view <= GN_DEBUG_COUNT ? "F3" : "F2");
        const Image *now = screenshot();
        assert_true(share_different(last, now, 8) > 0.01);
        last = now;
    }
    stop_process(player, SIGTERM); // fails if validation spoke
}

// The wedge is 8 by 4 studs from above, and the wheel's four notches each widen the view by 15%.
TEST(the_wheel_zooms_an_orthographic_view_and_a_reload_keeps_it) {
    NEEDS_WINDOW();
    write_place("1, 0, 0");
    open_player(start_gnomon("play", "place", "--size", "320x240", "--exposure", "14", "--view", "top",
                             "--ortho", "12"));
    const size_t first = await_red_other_than(0);
    assert_near(first, 160 * 80, 500);
    xdotool("click", "--repeat", "4", "5");
    const size_t zoomed = await_red_other_than(first);
    assert_near(zoomed, 160 * 80 / pow(1.15, 8), 300);
    xdotool("key", "F5");
    await_output(player, "reloaded");
    assert_int_equal(await_red_other_than(0), zoomed);
    stop_process(player, SIGTERM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dragging_orbits_and_the_wheel_zooms),
        cmocka_unit_test(the_free_camera_flies),
        cmocka_unit_test(it_survives_tiny_sizes),
        cmocka_unit_test(edits_reload_with_the_camera_kept_and_an_error_keeps_the_last_world),
        cmocka_unit_test(saving_a_texture_or_a_model_reloads),
        cmocka_unit_test(each_debug_view_and_the_overlay_show_something_else),
        cmocka_unit_test(the_wheel_zooms_an_orthographic_view_and_a_reload_keeps_it),
    };
    return cmocka_run_group_tests(tests, open_window, NULL);
}

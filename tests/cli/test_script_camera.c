// Scripts see the camera that draws, whichever options hold it.
#include "support/test.h"

#include <stdlib.h>

#include "support/process.h"

#define BLOCK "local V, block = Vector3.new, game.Prefabs.Spawn('Part')\n"
#define OWN_CAMERA \
    "local own = game.Prefabs.Spawn('Camera')\n" \
    "game.World.Screen.ViewSource = own\n" \
    "own.Position = V(0, 3, 30) own:LookAt(V(0, 0, 0))\n"

// Keeps a card 2 studs ahead of where the script believes the camera to be, square on and filling the view.
#define CARD \
    "local card = game.Prefabs.Spawn('Part') card.Size = Vector3.new(9, 9, 0.2)\n" \
    "local function follow()\n" \
    "  local camera = game.World.Camera\n" \
    "  card.Rotation, card.Position = camera.Rotation, camera.Position + camera.Rotation * Vector3.new(0, 0, -2.1)\n" \
    "end\n"

static void assert_depth_everywhere(const char *name, double expected) {
    const NpyArray depth = read_npy(temp_path(name));
    assert_int_equal(depth.width * depth.height, 64);
    for (size_t i = 0; i < 64; i++)
        assert_near(depth.floats[i], expected, 1e-4);
}

TEST(scripts_see_the_camera_that_the_option_holds) {
    for (const char *const *start = WORDS(BLOCK, BLOCK OWN_CAMERA); *start; start++) {
        write_temp("held.lua",
                   format_text("%s" CARD "follow()\n"
                               "function Update() if own then own.Position = V(9, 9, 9) end follow() end",
                               *start));
        assert_status(run_gnomon("render", "held.lua", "--size", "8x8", "--msaa", "1", "--camera",
                                 "40,-7,11:1,2,3", "--frames", "0:1", "--aov", "depth=held-{frame}.npy"),
                      0);
        assert_depth_everywhere("held-0.npy", 2);
        assert_depth_everywhere("held-1.npy", 2);
    }
}

// At 25 frames a second, frames fall between ticks.
TEST(scripts_see_the_camera_that_the_turntable_carries) {
    write_temp("card.lua", CARD "function Update() follow() print(game.World.Camera.Position.X) end");
    write_temp(
        "orbit.lua", BLOCK
        "game.World.Camera.CameraOrbit.center, game.World.Camera.CameraOrbit.distance = V(0, 0, 0), 20");
    write_temp("own.lua", BLOCK OWN_CAMERA "function Update() own.Position = own.Position + V(1, 0, 0) end");
    const double quarter_turn_x[] = {20 * cos(0.45) * M_SQRT1_2, 30};
    for (int own = 0; own < 2; own++) {
        const Outcome outcome = run_gnomon("render", own ? "own.lua" : "orbit.lua", "--script", "card.lua",
                                           "--size", "8x8", "--msaa", "1", "--turntable", "12", "--fps", "25",
                                           "--frames", "2:3", "--aov", "depth=turned-{frame}.npy");
        assert_status(outcome, 0);
        assert_depth_everywhere("turned-2.npy", 2);
        assert_depth_everywhere("turned-3.npy", 2);
        const char *last_line = memrchr(outcome.err, '\n', strlen(outcome.err) - 1);
        assert_near(strtod(last_line, NULL), quarter_turn_x[own], 1e-3);
    }
}

// The block is 6,000 studs away, and 5,000 is also the field's default.
TEST(a_far_plane_that_a_script_sets_is_kept_whatever_its_value) {
    for (int set = 0; set < 2; set++) {
        write_temp("far.lua", format_text(BLOCK "block.Size = V(9000, 9000, 2) %s",
                                          set ? "game.World.Camera.farZ = 5000" : ""));
        assert_status(run_gnomon("render", "far.lua", "--size", "8x8", "--msaa", "1", "--camera",
                                 "0,0,6001:0,0,0", "--aov", "id=id.npy"),
                      0);
        assert_int_equal(read_npy(temp_path("id.npy")).uints[4 * 8 + 4] == 0, set);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_see_the_camera_that_the_option_holds),
        cmocka_unit_test(scripts_see_the_camera_that_the_turntable_carries),
        cmocka_unit_test(a_far_plane_that_a_script_sets_is_kept_whatever_its_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

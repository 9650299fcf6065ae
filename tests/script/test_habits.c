// What people from Roblox are told, and that hints and warnings stay silent when they would mislead.
#include "script/lua_place.h"
#include "support/files.h"

// It lasts until the program exits.
static const char *error_of(const char *script) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    if (lua_place_try(place, format_text("local part = spawn('Part') %s", script)))
        fail_test("this ran without an error: %s", script);
    lua_place_close(place);
    return place->error.message;
}

TEST(each_habit_is_told_what_to_write) {
    static const char *const cases[][2] = {
        {"Instance.new('Part')", "game.Prefabs.Spawn"},
        {"part.Material = Enum.Material.Neon", "strings"},
        {"print(workspace.Baseplate)", "game.World"},
        {"wait(1)", "Update(dt)"},
        {"task.wait(1)", "Update(dt)"},
        {"coroutine.wrap(function() task.wait() end)()", "Update(dt)"},
        {"part.CFrame = CFrame.new()", "Position and Orientation"},
        {"print(part.CFrame)", "Position and Orientation"},
        {"part.Anchored = true", "no physics"},
        {"part.CastShadow = false", "ShadowOff"},
        {"part.Shape = 'Ball'", "Sphere"},
        {"part.Brightness = 2", "write Intensity"},
        {"part:AddComponent('Light').Brightness = 2", "write Intensity"},
        {"game.Lighting.Brightness = 2", "Sun.Intensity"},
        {"game.Lighting.ClockTime = 14", "Sun.Azimuth"},
        {"game.World.Camera.FieldOfView = 70", "fovY"},
        {"game:GetService('Players')", "game.Players"},
        {"game.Prefabs.Spawn('PointLight')", "AddComponent"},
        {"print(game.World.Raycast(V(0, 9, 0), V(0, -1, 0)).Instance)", "hit.Entity"},
        {"math.clamp(1, 2, 3)", "math.min"},
        {"local x = 1\n\nx += 1", "test.lua:3: syntax error near '+'; Lua 5.4 has no +="},
        {"for k, v in {1, 2} do end", "pairs(t)"},
        {"part.Name ..= 'x'", "x = x .. y"},
        {"for i = 1, 2 do if i == 1 then continue end end", "goto continue"},
        {"for i = 1, 2 do\r\n  continue\r\n\r\nend", "goto continue"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(error_of(cases[i][0]), cases[i][1]);
        assert_null(strstr(error_of(cases[i][0]), "did you mean"));
    }
}

TEST(roblox_names_stay_free_for_a_scripts_own_use) {
    assert_lua("assert(workspace == nil and wait == nil) task = task or {} function wait() end wait() "
               "spawn('Part') assert(game.World.Raycast(V(0, 9, 0), V(0, -1, 0)).Other == nil)");
}

TEST(a_hint_is_given_only_when_it_is_near) {
    static const char *const cases[][2] = {
        {"part.Colour = 1", "'Colour'; did you mean 'Color'?"},
        {"part.size = 1", "'size'; did you mean 'Size'?"},
        {"part.Trnsparancy = 1", "'Trnsparancy'; did you mean 'Transparency'?"},
        {"part:AddComponent('Light').Color = 1", "'Color'; did you mean 'LightColor'?"},
        {"part.Shape = 'Cone'", "'Cone'; it has Block, Sphere, Cylinder, Wedge, CornerWedge"},
        {"part.Locked = true", "has no field 'Locked'"},
        {"part.Origin = 1", "has no field 'Origin'"},
        {"part.Z = 1", "has no field 'Z'"},
        {"part.Material = 'Cheese'", "has no material 'Cheese'"},
        {"nothing.x = 1", "(global 'nothing')"},
        {"-- continue\nx y", "near 'y'"},
        {"x + 1", "near '+'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = error_of(cases[i][0]);
        assert_contains(message, cases[i][1]);
        assert_string_equal(strstr(message, cases[i][1]), cases[i][1]); // and nothing follows
    }
}

// The script must give one warning, which holds `part`, or none if that is null.
static void check_warning(const char *script, const char *part) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    lua_place_run(place, script);
    lua_place_tick(place, 3);
    const char *warned = (const char *)place->warned.items;
    if (part)
        assert_contains(warned, part);
    assert_string_equal(part ? strchr(warned, '\n') + 1 : warned, "");
    lua_place_close(place);
}

TEST(a_local_update_is_warned_of_once) {
    check_warning("\n\nlocal  function Update(dt) end", "test.lua:3: a local Update");
    check_warning("local Update = function() end", "test.lua:1: a local Update");
    check_warning("local function Update() end _G.Update = Update", NULL);
    check_warning("-- local function Update()\nlocal function UpdateAll() end", NULL);
}

TEST(degrees_for_radians_are_warned_of_once) {
    check_warning("function Update()\n game.World.Camera.fovY = 70 end", "test.lua:2: fovY is in radians");
    check_warning("spawn('Empty'):AddComponent('SpotCone').OuterAngle = 45", "math.rad(45)");
    check_warning("game.World.Camera.fovY = math.rad(180)", NULL);
}

TEST(a_write_that_a_rig_will_undo_is_warned_of_once) {
    check_warning("function Update()\n game.World.Camera.Position = V() spawn('Camera').Position = V() end",
                  "test.lua:2: the camera's CameraOrbit will overwrite this Position");
    check_warning(
        "local camera = spawn('Camera') camera:LookAt(V(1, 0, 0)) camera:AddComponent('CameraOrbit')",
        "CameraOrbit will overwrite this Rotation");
    check_warning("local camera = spawn('Camera') camera:AddComponent('CameraFly') camera.Orientation = V()",
                  "CameraFly will overwrite this Orientation");
    check_warning(
        "local camera = game.World.Camera camera.Position = V() camera:RemoveComponent('CameraOrbit')", NULL);
    check_warning("local camera = spawn('Camera') camera:LookAt(V(1, 0, 0)) camera:AddComponent('CameraFly') "
                  "camera.Position = V()",
                  NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_habit_is_told_what_to_write),
        cmocka_unit_test(roblox_names_stay_free_for_a_scripts_own_use),
        cmocka_unit_test(a_hint_is_given_only_when_it_is_near),
        cmocka_unit_test(a_local_update_is_warned_of_once),
        cmocka_unit_test(degrees_for_radians_are_warned_of_once),
        cmocka_unit_test(a_write_that_a_rig_will_undo_is_warned_of_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

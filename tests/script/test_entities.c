// Entities, their fields and the lighting, as scripts see them.
#include "script/lua_place.h"
#include "world/input.h"

TEST(defaults_are_as_documented) {
    assert_lua(
        "local part, light = spawn('Part'), game.Lighting "
        "assert(part.Size == V(4, 1, 2) and part.Shape == 'Block' and part:HasComponent('Collider')) "
        "near(part.Color, V(0.64, 0.64, 0.64)) near(part.Transparency, 0) "
        "near(light.Sun.Azimuth, 220.95) near(light.Sun.Elevation, 40.28) near(light.Shadows.Fill, 100 / 255) "
        "near(light.Sky.Color, V(0.53, 0.71, 0.92)) near(light.Exposure.MaxEV, 16) "
        "part:AddComponent('Light') part:AddComponent('SpotCone') "
        "near(part.Intensity, 75) near(part.Range, 100) near(part.InnerAngle, 0.35) "
        "near(spawn('Camera').CameraLens.fovY, math.rad(70))");
}

TEST(numbers_are_clamped_and_the_azimuth_wraps) {
    assert_lua("local sun = game.Lighting.Sun "
               "sun.Azimuth, sun.Elevation, sun.Intensity = -30, 200, 1e300 "
               "near(sun.Azimuth, 330) near(sun.Elevation, 90) near(sun.Intensity, 20) "
               "local part = spawn('Part') part.Color = V(2, -1, 0.5) near(part.Color, V(1, 0, 0.5))");
}

TEST(the_shadow_distance_has_no_limit_until_it_is_set) {
    assert_lua("local shadows = game.Lighting.Shadows assert(shadows.Distance == math.huge) "
               "shadows.Distance = 80 assert(shadows.Distance == 80) "
               "shadows.Distance = math.huge assert(shadows.Distance == math.huge)");
}

TEST(mistakes_name_the_line_and_the_nearest_name) {
    static const char *const cases[][2] = {
        {"\nspawn('Part').Positon = V()", "test.lua:2:"},
        {"spawn('Part').Positon = V()", "Position"},
        {"spawn('Prat')", "Part"},
        {"spawn('Part').Material = 'Brik'", "Brick"},
        {"spawn('Part').Shape = 'Blok'", "Block"},
        {"spawn('Part'):AddComponent('Lihgt')", "Light"},
        {"game.Lighting.Sun.Elevaton = 1", "Elevation"},
        {"spawn('Part').Size = 3", "Vector3"},
        {"spawn('Part').Position = V(0 / 0, 0, 0)", "NaN"},
        {"spawn('Part').Id = 7", "read-only"},
        {"local a, b = spawn('Empty'), spawn('Empty') a.Parent = b b.Parent = a", "cycle"},
        {"local a = spawn('Part') a:Destroy() print(a.Name)", "destroyed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_lua_error(cases[i][0], cases[i][1]);
}

TEST(children_inherit_position_rotation_and_scale) {
    assert_lua("local parent, child = spawn('Empty'), spawn('Part') "
               "parent.Position, parent.Orientation, parent.Scale = V(10, 0, 0), V(0, 90, 0), V(2, 2, 2) "
               "child.Parent, child.Position = parent, V(0, 1, -3) "
               "near(child:WorldPosition(), V(4, 2, 0)) "
               "child:LookAt(V(4, 2, 50)) near(child:WorldRotation() * V(0, 0, -1), V(0, 0, 1)) "
               "local copy = parent:Clone() parent:Destroy() "
               "assert(not child:Exists() and #copy:Children() == 1) "
               "near(copy:Children()[1]:WorldPosition(), V(4, 2, 0))");
}

TEST(orientation_turns_about_z_then_x_then_y) {
    assert_lua(
        "local part, about = spawn('Part'), function(axis, d) return Quaternion.fromAxisAngle(axis, math.rad(d)) end "
        "part.Orientation = V(20, 50, -70) "
        "local expected = about(V(0, 1, 0), 50) * about(V(1, 0, 0), 20) * about(V(0, 0, 1), -70) "
        "near(part.Rotation * V(1, 2, 3), expected * V(1, 2, 3)) near(part.Orientation, V(20, 50, -70))");
}

TEST(tags_are_booleans_and_each_finds_components) {
    assert_lua(
        "for i = 1, 6 do spawn('Part').ShadowOff = i % 2 == 0 end "
        "local count, last = 0, 0 "
        "for part in game.World.Each('Part', 'ShadowOff') do "
        "  assert(part.ShadowOff == true and part.Id > last) count, last = count + 1, part.Id part:Clone() "
        "end "
        "assert(count == 3)");
}

TEST(rays_meet_each_shape_where_geometry_says) {
    assert_lua(
        "local part = spawn('Part') part.Size = V(4, 4, 4) "
        "local heights = {Block = 2, Sphere = math.sqrt(2.75), Cylinder = 2, Wedge = 0.5, CornerWedge = -0.5} "
        "for shape, height in pairs(heights) do "
        "  part.Shape = shape "
        "  local hit = game.World.Raycast(V(1, 10, 0.5), V(0, -3, 0)) "
        "  assert(hit.Entity == part) near(hit.Position, V(1, height, 0.5), 1e-6) near(hit.Distance, 10 - height, 1e-6) "
        "end "
        "part.Shape = 'Wedge' near(game.World.Raycast(V(0, 9, 0), V(0, -1, 0)).Normal, V(0, 1, -1).Unit, 1e-6) "
        "part:RemoveComponent('Collider') assert(game.World.Raycast(V(0, 9, 0), V(0, -1, 0)) == nil)");
}

TEST(a_limb_follows_the_joint_equation) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    lua_place_run(place, "local body = spawn('Character') body.Name, body.Orientation = 'Body', V(0, 40, 0) "
                         "body:Find('LeftArm').Motor = Quaternion.fromEuler(70, 10, 0)");
    lua_place_run(
        place,
        "local body = game.World.Find('Body') local arm, torso = body:Find('LeftArm'), body:Find('Torso') "
        "local expected = Transform.new(torso:WorldPosition(), torso:WorldRotation()) * arm.Joint * "
        "  Transform.new(V(), arm.Motor) * arm.Pivot:Inverse() "
        "near(arm:WorldPosition(), expected.Position) "
        "near(arm:WorldRotation() * V(1, 2, 3), expected.Rotation * V(1, 2, 3)) "
        "assert(arm.Albedo == body.Shirt and torso.Underlay == body.Pants and body:Find('Head').Albedo == body.Face)");
    lua_place_close(place);
}

TEST(the_orbit_camera_pulls_in_at_a_wall_and_fades_its_subject) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    lua_place_run(
        place,
        "local camera = spawn('Camera') local orbit = camera:AddComponent('CameraOrbit') "
        "orbit.subject, orbit.distance, orbit.yaw, orbit.pitch, orbit.sideOffset = spawn('Part'), 20, 0, 0, 1 "
        "game.World.Screen.ViewSource = camera");
    lua_place_run(place,
                  "local camera = game.World.Camera near(camera.Position, V(1, 0, 20)) near(camera.fade, 0) "
                  "fails('read-only', function() camera.CameraOrbit.smoothDistance = 1 end) "
                  "local wall = spawn('Part') wall.Size, wall.Position = V(50, 50, 1), V(0, 0, 2.5)");
    lua_place_run(place, "local orbit = game.World.Camera.CameraOrbit "
                         "assert(orbit.smoothDistance < 2 and orbit.fade > 0.5 and orbit.distance == 20)");
    lua_place_close(place);
}

TEST(materials_take_their_id_from_their_content_and_belong_to_the_server) {
    assert_lua("local define = game.Materials.DefineMaterial "
               "local a = define{Id = 'A', Pipeline = 'Water', Water = {WaveScale = 3}} "
               "assert(a:match('^%d+$') and a == define{Pipeline = 'Water', Water = {WaveScale = 3}}) "
               "assert(a ~= define{Pipeline = 'Water', Water = {WaveScale = 4}}) "
               "local part = spawn('Part') part.Material = 'A' part.Material = a "
               "fails('RoughnessMult', define, {Surface = {RoughnesMult = 1}})");
    LuaPlace *client = lua_place_open((ScriptsDesc){.side = SIDE_CLIENT});
    lua_place_run(client, "fails('server', game.Materials.DefineMaterial, {})");
    lua_place_close(client);
}

TEST(update_runs_each_tick_and_the_profiler_has_its_fields) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    lua_place_run(place, "local total = 0 function Update(dt) total = total + dt "
                         "  local frame = game.Profiler.Frame() "
                         "  assert(frame.render and frame.script and frame.network and frame.passes) "
                         "  if total > 0.49 then print(('%.3f'):format(total)) end "
                         "end");
    lua_place_tick(place, 30);
    assert_string_equal(place->printed.items, "0.500\n");
    lua_place_close(place);
}

TEST(the_mouse_ray_follows_the_lens) {
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    *world_input(place->world) = (InputState){.mouse_x = 175, .mouse_y = 50, .width = 200, .height = 200};
    lua_place_run(
        place,
        "local camera = spawn('Camera') game.World.Screen.ViewSource = camera "
        "camera.Position, camera.fovY, camera.shiftX, camera.pixelAspect = V(0, 0, 9), math.pi / 2, 0.25, 2");
    lua_place_run(place, "local origin, direction = game.Input.MouseRay() "
                         "near(origin, V(0, 0, 9)) near(direction, V(0.5, 0.5, -1).Unit) "
                         "game.World.Camera.orthoHeight = 20 origin, direction = game.Input.MouseRay() "
                         "near(origin, V(5, 5, 9)) near(direction, V(0, 0, -1))");
    lua_place_close(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_as_documented),
        cmocka_unit_test(numbers_are_clamped_and_the_azimuth_wraps),
        cmocka_unit_test(the_shadow_distance_has_no_limit_until_it_is_set),
        cmocka_unit_test(mistakes_name_the_line_and_the_nearest_name),
        cmocka_unit_test(children_inherit_position_rotation_and_scale),
        cmocka_unit_test(orientation_turns_about_z_then_x_then_y),
        cmocka_unit_test(tags_are_booleans_and_each_finds_components),
        cmocka_unit_test(rays_meet_each_shape_where_geometry_says),
        cmocka_unit_test(a_limb_follows_the_joint_equation),
        cmocka_unit_test(the_orbit_camera_pulls_in_at_a_wall_and_fades_its_subject),
        cmocka_unit_test(the_mouse_ray_follows_the_lens),
        cmocka_unit_test(materials_take_their_id_from_their_content_and_belong_to_the_server),
        cmocka_unit_test(update_runs_each_tick_and_the_profiler_has_its_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

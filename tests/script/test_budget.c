// The limits on scripts' time and memory: what they stop, and what they must not.
#include "script/lua_place.h"
#include "support/files.h"

enum { MEMORY = 8 << 20 };

#define BACKTRACKING "('a'):rep(60), ('a*'):rep(30) .. 'b'"

// None of these may reach its print.
static const char *const ENDLESS[] = {
    "while true do pcall(function() while true do end end) print('caught') end",
    "xpcall(function() while true do end end, function() print('caught') end)",
    "xpcall(error, function() while true do end end) print('caught')",
    "local _ <close> = setmetatable({}, {__close = print}) while true do end",
    "coroutine.resume(coroutine.create(function() while true do end end)) print('caught')",
    "coroutine.wrap(coroutine.wrap(function() while true do local _ = {} end end))() print('caught')",
    "table.sort({1, 2}, function() while true do end end) print('caught')",
    "pcall(string.find, " BACKTRACKING ") print('caught')",
    "string.gsub(" BACKTRACKING ", '') print('caught')",
    "for _ in string.gmatch(" BACKTRACKING ") do end print('caught')",
    "string.find(1e13 // 1, ('%d*'):rep(40) .. 'b') print('caught')",
    "string.gsub(" BACKTRACKING ", print) print('caught')",
    "string.gsub(('b'):rep(5000) .. " BACKTRACKING ", {b = 'c'}) print('caught')",
    "string.gsub(('b'):rep(5000) .. " BACKTRACKING ", '%0%0') print('caught')",
    "string.rep('', 1e18) print('caught')",
    "pcall(table.move, {}, 1, 1e18, 2) print('caught')",
    "table.insert(setmetatable({}, {__len = function() return 1e18 end}), 1, 1) print('caught')",
    "table.remove(setmetatable({}, {__len = function() return 1e18 end}), 1) print('caught')",
};

static void check_overrun(const char *script, double seconds, const char *cause) {
    LuaPlace *place = lua_place_open((ScriptsDesc){.load_seconds = seconds, .memory_bytes = MEMORY});
    assert_false(lua_place_try(place, script));
    assert_contains(place->error.message, cause);
    assert_contains(place->error.message, "test.lua");
    assert_true(scripts_stopped(place->scripts));
    assert_string_equal(place->printed.items, "");
    lua_place_close(place);
}

TEST(nothing_swallows_the_time_budget) {
    for (size_t i = 0; i < COUNT_OF(ENDLESS); i++)
        check_overrun(ENDLESS[i], 0.1, "0.1 s");
}

TEST(nothing_swallows_the_memory_budget) {
    const char *const hogs[] = {
        "string.rep('a', 1e9)",
        "string.rep('a', 5e6)",
        "while true do spawn('Part') end",
        "local t = {} for i = 1, math.huge do t[i] = i end",
        ("local e, t = spawn('Empty'), {} for _ = 1, 2000 do spawn('Empty').Parent = e end "
         "for i = 1, 1024 do t[i] = false end for i = 1, 1024 do t[i] = e:Children() end"),
    };
    for (size_t i = 0; i < COUNT_OF(hogs); i++) {
        const char *caught =
            format_text("pcall(function() %s end) print('caught') while true do end", hogs[i]);
        check_overrun(caught, 10, "memory");
        check_overrun(format_text("coroutine.wrap(function() %s end)()", caught), 10, "memory");
    }
}

// With over half of the memory live, the collector's own pace would pass the limit.
TEST(garbage_does_not_count) {
    const char *const litter[] = {
        "for i = 1, 100 do local _ = ('y'):rep(5e5) .. i end",
        "for _ = 1, 100 do table.concat({keep[1], keep[2]}) end",
        "collectgarbage('stop') for _ = 1, 3e5 do local _ = {} end local _ = ('y'):rep(1e6)",
        "local t = {} for i = 1, 3e4 do t[i] = {} end t = nil local _ = ('y'):rep(12e5)",
        "for _ = 1, 4e4 do local _ = {} end for _ = 1, 5000 do spawn('Empty') end",
        "for size = 1, 2e4 do game.Materials.DefineMaterial{Surface = {TileSize = size}} end",
    };
    for (size_t i = 0; i < COUNT_OF(litter); i++) {
        LuaPlace *place = lua_place_open((ScriptsDesc){.memory_bytes = MEMORY});
        lua_place_run(
            place, format_text("keep = {} for i = 1, 50 do keep[i] = ('x'):rep(1e5) .. i end %s", litter[i]));
        lua_place_close(place);
    }
}

// The manual says how many parts 1 GiB holds, and this is a 32nd of both.
TEST(memory_holds_as_many_parts_as_is_stated) {
    LuaPlace *place = lua_place_open((ScriptsDesc){.memory_bytes = 32 << 20});
    lua_place_run(place,
                  "local t = {} for i = 1, 2e6 / 32 do t[i] = spawn('Part') t[i].Material = 'Brick' end");
    assert_false(lua_place_try(place, "for _ = 1, 1e6 / 32 do spawn('Part') end"));
    assert_contains(place->error.message, "MiB of entities");
    lua_place_close(place);
}

static bool send_as(LuaPlace *place, PlayerId player, const char *name) {
    lua_place_run(place, format_text("game.Messages.Send('%s')", name));
    return scripts_receive(place->scripts, player, place->sent.items, place->sent.count, &place->error);
}

TEST(a_handler_that_runs_out_of_time_is_stopped_alone) {
    for (size_t i = 0; i < COUNT_OF(ENDLESS); i++) {
        LuaPlace *place = lua_place_open((ScriptsDesc){.tick_seconds = 0.05});
        lua_place_run(place, format_text("local heard = 0\n"
                                         "game.Messages.On('spin', function() %s end)\n"
                                         "game.Messages.On('spin', function() heard = heard + 1 end)\n"
                                         "function Update() collectgarbage() print(heard) end",
                                         ENDLESS[i]));
        for (int round = 0; round < 2; round++) {
            assert_false(send_as(place, 1, "spin"));
            assert_contains(place->error.message, "test.lua:2: the handler ran past its time limit");
            lua_place_tick(place, 1);
        }
        assert_string_equal(place->printed.items, "1\n2\n");
        lua_place_close(place);
    }
}

TEST(coroutines_that_were_cut_off_are_dead) {
    LuaPlace *place = lua_place_open((ScriptsDesc){.tick_seconds = 0.05});
    lua_place_run(place, "local inner = coroutine.create(function() while true do end end) "
                         "local outer = coroutine.wrap(function() coroutine.resume(inner) end) "
                         "game.Players.OnJoin(outer) "
                         "function Update() "
                         "  fails('dead', outer) print(coroutine.status(inner), coroutine.close(inner)) "
                         "end");
    assert_false(scripts_player_joined(place->scripts, 1, &place->error));
    lua_place_tick(place, 1);
    assert_string_equal(place->printed.items, "dead\ttrue\n");
    lua_place_close(place);
}

TEST(one_player_cannot_keep_a_handler_overrunning) {
    LuaPlace *place = lua_place_open((ScriptsDesc){.tick_seconds = 0.02});
    lua_place_run(place, "game.Messages.On('spin', function(_, player) print(player) while true do end end) "
                         "game.Messages.On('ping', function() print('ping') end)");
    for (int i = 0; i < 5; i++)
        assert_false(send_as(place, 1, "spin"));
    assert_contains(place->error.message, "the 'spin' messages of player 1 are dropped");
    assert_false(send_as(place, 2, "spin"));
    assert_ok(send_as(place, 1, "ping"), place->error);
    assert_string_equal(place->printed.items, "1\n1\n1\n2\nping\n");
    lua_place_close(place);
}

// Ten times what the memory could hold at once. Each way of keeping a material keeps it through all of them.
TEST(materials_can_be_redefined_for_ever) {
    LuaPlace *place = lua_place_open((ScriptsDesc){.memory_bytes = 2 * MEMORY});
    lua_place_run(place,
                  "local function define(size, id) "
                  "  return game.Materials.DefineMaterial{Id = id, Surface = {TileSize = size}} "
                  "end "
                  "local part, user, read = spawn('Part'), spawn('Part'), spawn('Part') "
                  "local kept = {[define(1)] = true} define(2, 'Named') user.Material = define(3) "
                  "read.Material = define(4) local copied = read.Material read:Destroy() "
                  "local lost = define(5):reverse() "
                  "for size = 10, 1e5 do part.Material = define(size, size % 2 == 0 and 'Pulse' or nil) end "
                  "for _, id in ipairs{next(kept), 'Named', user.Material, copied, 'Pulse'} do "
                  "  part.Material = id "
                  "end "
                  "fails('no material', function() part.Material = lost:reverse() end)");
    assert_in_range(store_transients(place->store)->count, 5, 5000);
    lua_place_close(place);
}

TEST(a_material_in_a_message_outlasts_its_sender_forgetting_it) {
    LuaPlace *server = lua_place_open((ScriptsDesc){0});
    World *world = world_create(server->store, SIDE_CLIENT, NULL);
    LuaPlace *client = lua_place_open((ScriptsDesc){world, SIDE_CLIENT});
    const char *churn = "for size = 1, 1e4 do game.Materials.DefineMaterial{Surface = {TileSize = size}} end";
    lua_place_run(server, "game.Messages.Send('paint', game.Materials.DefineMaterial{Pipeline = 'Water'})");
    lua_place_run(server, churn);
    lua_place_run(client, "local paint game.Messages.On('paint', function(id) paint = id end) "
                          "function Update() spawn('Part').Material = paint end");
    assert_ok(scripts_receive(client->scripts, 0, server->sent.items, server->sent.count, &client->error),
              client->error);
    lua_place_tick(server, 10);
    lua_place_run(server, churn);
    lua_place_tick(client, 1);
    lua_place_close(client);
    world_destroy(world);
    lua_place_close(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_swallows_the_time_budget),
        cmocka_unit_test(nothing_swallows_the_memory_budget),
        cmocka_unit_test(garbage_does_not_count),
        cmocka_unit_test(memory_holds_as_many_parts_as_is_stated),
        cmocka_unit_test(a_handler_that_runs_out_of_time_is_stopped_alone),
        cmocka_unit_test(coroutines_that_were_cut_off_are_dead),
        cmocka_unit_test(one_player_cannot_keep_a_handler_overrunning),
        cmocka_unit_test(materials_can_be_redefined_for_ever),
        cmocka_unit_test(a_material_in_a_message_outlasts_its_sender_forgetting_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What scripts cannot reach, their budgets, and that they run alike every time.
#include "script/lua_place.h"
#include "support/files.h"

TEST(nothing_reaches_outside) {
    assert_lua("assert(not (io or os or debug or package or dofile or loadfile or string.dump)) "
               "assert(load('return 1')() == 1 and not load('\\27Lua', 'chunk', 'b'))");
}

static void check_overrun(const char *script, const char *cause) {
    LuaPlace *place = lua_place_open((ScriptsDesc){.load_seconds = 0.2, .memory_bytes = 8 << 20});
    assert_false(lua_place_try(place, script));
    assert_contains(place->error.message, cause);
    assert_contains(place->error.message, "test.lua");
    assert_true(scripts_stopped(place->scripts));
    assert_string_equal(place->printed.items, "");
    lua_place_close(place);
}

TEST(no_handler_swallows_the_time_budget) {
    const char *const scripts[] = {
        "while true do pcall(function() while true do end end) print('caught') end",
        "xpcall(function() while true do end end, function() print('caught') end)",
        "coroutine.resume(coroutine.create(function() while true do end end)) print('caught')",
        "pcall(string.find, ('a'):rep(60), ('a*'):rep(30) .. 'b') print('caught')",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        check_overrun(scripts[i], "0.2 s");
}

TEST(no_handler_swallows_the_memory_budget) {
    check_overrun("pcall(string.rep, 'a', 1e9) print('caught')", "memory");
    check_overrun("pcall(function() while true do spawn('Part') end end) print('caught')", "memory");
}

TEST(deep_recursion_is_an_error) {
    assert_lua_error("local function f() return 1 + f() end f()", "stack overflow");
}

TEST(pairs_and_random_numbers_repeat) {
    const char *printed[2];
    for (int run = 0; run < 2; run++) {
        LuaPlace *place = lua_place_open((ScriptsDesc){0});
        lua_place_run(place, "local t = {} for i = 1, 50 do t['key' .. i], t[i * 1.5] = math.random(), i end "
                             "for key, value in pairs(t) do print(key, value) end");
        printed[run] = format_text("%s", place->printed.items);
        lua_place_close(place);
    }
    assert_string_equal(printed[0], printed[1]);
}

TEST(require_stays_inside_the_place) {
    write_temp("place/lib/shapes.lua", "\xEF\xBB\xBFreturn {sides = 5}\r\n");
    write_temp("outside.lua", "return 1");
    LuaPlace *place = lua_place_open((ScriptsDesc){.folder = temp_path("place")});
    lua_place_run(
        place, "assert(require('lib.shapes').sides == 5 and require('lib.shapes') == require('lib.shapes')) "
               "assert(not pcall(require, '../outside'))");
    lua_place_close(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_reaches_outside),
        cmocka_unit_test(no_handler_swallows_the_time_budget),
        cmocka_unit_test(no_handler_swallows_the_memory_budget),
        cmocka_unit_test(deep_recursion_is_an_error),
        cmocka_unit_test(pairs_and_random_numbers_repeat),
        cmocka_unit_test(require_stays_inside_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

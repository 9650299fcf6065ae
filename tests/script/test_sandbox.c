// What scripts cannot reach, and that they run alike every time.
#include <lauxlib.h>
#include <lualib.h>
#include <unistd.h>

#include "script/lua_place.h"
#include "support/files.h"

TEST(nothing_reaches_outside) {
    assert_lua("assert(not (io or os or debug or package or dofile or loadfile or string.dump)) "
               "assert(load('return 1')() == 1 and not load('\\27Lua', 'chunk', 'b'))");
}

TEST(deep_recursion_is_an_error) {
    assert_lua_error("local function f() return 1 + f() end f()", "stack overflow");
}

TEST(the_wrapped_library_behaves_as_luas_own) {
    assert_lua(
        "local count = coroutine.wrap(function(a, b) local c = coroutine.yield(a + b, 'x') return c, nil end) "
        "local sum, word = count(1, 2) assert(sum == 3 and word == 'x' and select('#', count(4)) == 2) "
        "fails('dead coroutine', count) "
        "local closed "
        "fails('boom', coroutine.wrap(function() "
        "  local _ <close> = setmetatable({}, {__close = function() closed = true end}) error('boom') "
        "end)) assert(closed) "
        "local self self = coroutine.create(function() "
        "  assert(coroutine.status(self) == 'running' and not coroutine.resume(self)) "
        "  fails('running', coroutine.close, self) coroutine.yield(7) "
        "end) "
        "assert(select(2, coroutine.resume(self)) == 7 and coroutine.close(self)) "
        "local words = {} for a, b in ('a=1, b=2'):gmatch('(%w)=(%w)') do words[#words + 1] = b .. a end "
        "assert(table.concat(words) == '1a2b' and ('abc'):gsub('b', string.upper) == 'aBc') "
        "assert(('abc'):find('c', 2) == 3 and ('ab'):rep(2, '-') == 'ab-ab')");
    assert_lua_error("\nstring.find('a')", "test.lua:2: bad argument #2 to 'find'");
}

// Leaves in `out` what many calls return or raise, and what they do to their tables.
static const char TRIALS[] =
    "out = {} "
    "local function try(...) "
    "  local results = table.pack(pcall(...)) "
    "  for i = 1, results.n do results[i] = type(results[i]) == 'table' and '{}' or tostring(results[i]) end "
    "  out[#out + 1] = table.concat(results, '|'):match('^false') or table.concat(results, '|') "
    "end "
    "local replacements = {'', 'x', '%0%1', '<%2%%>', '%', '%a', 7, {a = 'A', b = false, [2] = 5, c = {}}, true, "
    "  function(...) return select('#', ...) .. table.concat({...}, ',') end, function() end} "
    "for _, text in ipairs{'', 'a', 'abc ab\\0c  (b)', ('ab '):rep(400), 1212} do "
    "  for _, pattern in ipairs{'', 'a', 'ab', '^a', '^', '$', 'a*', '%w*', '%w+', '(a)(b)', '()b', '(%w)%1', 'b-', "
    "    '%f[%w]', '%b()', '%z', '^.-$', 'a^', 1, '[', ('(.?)'):rep(32)} do "
    "    for _, with in ipairs(replacements) do "
    "      for _, most in ipairs{false, 0, 2} do try(string.gsub, text, pattern, with, most or nil) end "
    "    end "
    "  end "
    "end "
    "local places = {math.mininteger, -1, 0, 1, 2, 3, 4, 5, 1.5, math.maxinteger} "
    "local function change(size, f, ...) "
    "  local t = {table.unpack({'a', 'b', 'c'}, 1, size)} try(f, t, ...) "
    "  for _, i in ipairs(places) do out[#out] = out[#out] .. tostring(t[i]) end "
    "end "
    "for size = 0, 3 do for _, a in ipairs(places) do "
    "  change(size, table.insert, a, 'x') change(size, table.insert, a) change(size, table.remove, a) "
    "  for b = 0, 3 do for _, to in ipairs(places) do "
    "    if a > -9 or b > 0 then change(size, table.move, a, b, to) change(size, table.move, a, b, to, {}) end "
    "  end end "
    "end end "
    "out = table.concat(out, '\\n') ";

TEST(rewritten_functions_agree_with_luas_own) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    assert_int_equal(luaL_dostring(L, TRIALS), LUA_OK);
    lua_getglobal(L, "out");
    size_t size;
    const char *expected = lua_tolstring(L, -1, &size);
    LuaPlace *place = lua_place_open((ScriptsDesc){0});
    lua_place_run(place, format_text("%s print(out)", TRIALS));
    assert_in_range(size, 200000, place->printed.count);
    assert_memory_equal(place->printed.items, expected, size);
    lua_place_close(place);
    lua_close(L);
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

TEST(no_link_or_spelling_sends_a_server_file_to_clients) {
    write_temp("sides/client/main.lua", "");
    write_temp("sides/server/main.lua", "");
    write_temp("sides/SERVER/other.lua", "");
    write_temp("sides/shared.lua", "");
    assert_int_equal(symlink("server/main.lua", temp_path("sides/first.lua")), 0);
    assert_int_equal(symlink("SERVER/other.lua", temp_path("sides/second.lua")), 0);
    Sources sources = {0};
    Error error;
    assert_ok(place_read(temp_path("sides"), NULL, SIDE_CLIENT, &sources, &error), error);
    assert_int_equal(sources.count, 2);
    assert_string_equal(sources.items[0].name, "client/main.lua");
    assert_string_equal(sources.items[1].name, "shared.lua");
    sources_free(&sources);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_reaches_outside),
        cmocka_unit_test(deep_recursion_is_an_error),
        cmocka_unit_test(the_wrapped_library_behaves_as_luas_own),
        cmocka_unit_test(rewritten_functions_agree_with_luas_own),
        cmocka_unit_test(pairs_and_random_numbers_repeat),
        cmocka_unit_test(require_stays_inside_the_place),
        cmocka_unit_test(no_link_or_spelling_sends_a_server_file_to_clients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The manual against the product: its examples run, its links lead somewhere, and its generated files are
// fresh.
#include <glob.h>
#include <libgen.h>

#include "script/lua_place.h"
#include "support/process.h"

static size_t each_page(size_t (*check)(const char *path, const char *text)) {
    glob_t pages;
    assert_int_equal(glob(source_path("{README,docs/*}.md"), GLOB_BRACE, NULL, &pages), 0);
    size_t count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++)
        count += check(pages.gl_pathv[i], read_whole(pages.gl_pathv[i], NULL));
    globfree(&pages);
    return count;
}

static size_t run_examples(const char *path, const char *text) {
    size_t count = 0;
    for (; (text = strstr(text, "```lua\n")); count++) {
        text += strlen("```lua\n");
        LuaPlace *place = lua_place_open((ScriptsDesc){.folder = source_path("tests/fuzz/seeds/gltf")});
        if (!lua_place_try(place, format_text("%.*s", (int)(strstr(text, "```") - text), text)))
            fail_test("example %zu of %s: %s", count + 1, path, place->error.message);
        lua_place_tick(place, 3);
        assert_string_equal(place->warned.items, "");
        lua_place_close(place);
    }
    return count;
}

TEST(every_lua_example_runs) {
    assert_true(each_page(run_examples) >= 4);
}

static size_t follow_links(const char *path, const char *text) {
    const char *folder = dirname((char *)format_text("%s", path));
    size_t count = 0;
    for (; (text = strstr(text, "](")); count++) {
        text += 2;
        const char *target = format_text("%s/%.*s", folder, (int)strcspn(text, "#)"), text);
        if (strncmp(text, "http", 4) != 0 && !path_exists(target))
            fail_test("%s links to %s, which is missing", path, target);
    }
    return count;
}

TEST(every_link_leads_somewhere) {
    if (!path_exists(source_path("src"))) // as in the bundle
        skip();
    assert_true(each_page(follow_links) > 10);
}

TEST(the_reference_and_the_stubs_are_fresh) {
    const char *const files[][2] = {{"page", "docs/lua.md"}, {"stubs", "editor/gnomon.lua"}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (strcmp(run_program(build_path("write_reference"), files[i][0]).out,
                   read_whole(source_path(files[i][1]), NULL)) != 0)
            fail_test("%s is stale; run `make reference`", files[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lua_example_runs),
        cmocka_unit_test(every_link_leads_somewhere),
        cmocka_unit_test(the_reference_and_the_stubs_are_fresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

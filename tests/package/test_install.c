// The product as it is shipped: the package's contents, and a build from a git URL, away from the checkout.
#include "support/pictures.h"
#include "support/process.h"
#include "support/test.h"

// $SOURCE and $BUILD name the checkout and its build.
static const char *shell(const char *script) {
    if (!path_exists(source_path(".git")))
        skip();
    const Outcome outcome =
        run_program(format_text("SOURCE=%s", source_path("")), format_text("BUILD=%s", build_path("")),
                    "bash", "-euo", "pipefail", "-c", script);
    assert_status(outcome, 0);
    return outcome.out;
}

static void check_prefix(const char *prefix) {
    setenv("PREFIX", temp_path(prefix), true);
    shell(
        "rm -rf by-cmake ./*.png; cp -r \"$PREFIX/share/gnomon/examples/c\" .\n"
        "\"$PREFIX/bin/gnomon\" render \"$PREFIX/share/gnomon/examples/first-place.lua\" --size 96x54 -o dial.png\n"
        "export PKG_CONFIG_PATH=$(dirname \"$(find \"$PREFIX\" -name gnomon.pc)\")\n"
        "cc -std=c99 -pedantic -Wall -Werror c/picture.c $(pkg-config --cflags --libs gnomon) -o by-pkg-config\n"
        "LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. ./by-pkg-config one.png\n"
        "cmake -S c -B by-cmake -DCMAKE_PREFIX_PATH=\"$PREFIX\" && cmake --build by-cmake\n"
        "by-cmake/picture two.png\n"
        "c++ -x c++ -pedantic -Wall -Werror -fsyntax-only \"$PREFIX/include/gnomon/gnomon.h\"\n"
        "grep -q '^.TH GNOMON' \"$PREFIX/share/man/man1/gnomon.1\"");
    assert_true(count_primary(read_picture(temp_path("dial.png")), 0) > 0);
    assert_true(count_primary(read_picture(temp_path("one.png")), 0) > 5000);
    assert_true(same_contents(temp_path("one.png"), temp_path("two.png")));
    assert_string_equal(
        shell("nm -D --defined-only \"$(find \"$PREFIX\" -name libgnomon.so)\" | awk '$3 !~ /^gn_/'"), "");
}

TEST(the_debian_package_works_wherever_it_is_unpacked) {
    assert_contains(
        shell("cpack --config \"$BUILD/CPackConfig.cmake\" -B deb >&2\n"
              "dpkg-deb --extract deb/gnomon_*.deb unpacked && dpkg-deb --field deb/gnomon_*.deb Depends"),
        "liblua5.4");
    check_prefix("unpacked/usr");
    shell("xvfb-run -a by-cmake/window 1");
}

TEST(a_clone_builds_installs_and_moves) {
    shell("git clone --quiet \"file://$SOURCE\" clone && make -C clone >&2\n"
          "cmake --install clone/build --prefix first && mv first moved && rm -rf clone");
    check_prefix("moved");
}

TEST(the_bundle_runs_from_its_own_folder) {
    shell(
        "\"$SOURCE/setup/bundle\" \"$BUILD\" bundle && bundle/gnomon render bundle/examples/first-place.lua --size 96x54 -o bundled.png");
    assert_true(count_primary(read_picture(temp_path("bundled.png")), 0) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_debian_package_works_wherever_it_is_unpacked),
        cmocka_unit_test(a_clone_builds_installs_and_moves),
        cmocka_unit_test(the_bundle_runs_from_its_own_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

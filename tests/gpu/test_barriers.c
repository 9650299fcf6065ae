// GNOMON_BARRIERS=all against the barriers that are derived from each command's reads and writes.
#include "support/test.h"

#include "gpu/internal.h"
#include "support/pictures.h"
#include "support/process.h"

// Among commands that share nothing.
static uint64_t count_barriers(const char *mode, int commands) {
    setenv("GNOMON_BARRIERS", mode, true);
    Error error;
    Gpu *gpu = gpu_create(&(gn_renderer_desc){0}, &error);
    unsetenv("GNOMON_BARRIERS");
    assert_ok(gpu, error);
    const uint64_t before = gpu->epoch;
    for (int i = 0; i < commands; i++)
        gpu_fill(gpu, gpu_buffer_create(gpu, 16), 0, 16, 0);
    const uint64_t barriers = gpu->epoch - before;
    assert_ok(gpu_wait(gpu, &error), error);
    gpu_destroy(gpu);
    return barriers;
}

TEST(every_command_gets_a_barrier_and_a_misspelt_mode_is_refused) {
    assert_int_equal(count_barriers("", 5), 0);
    assert_int_equal(count_barriers("all", 5), 5);
    const Outcome outcome =
        run_program("GNOMON_BARRIERS=1", gnomon_path(), "render", source_path("examples/first-place.lua"));
    assert_status(outcome, 1);
    assert_contains(outcome.err, "GNOMON_BARRIERS");
}

// The third frame, so that what one frame leaves for the next counts too.
static const Image *render_example(const char *name, const char *path, const char *mode) {
    setenv("GNOMON_BARRIERS", mode, true);
    const Image *picture = render_picture(source_path(format_text("examples/%s", name)), "--frames", "0:2",
                                          "--visibility", path, "--shading", path);
    unsetenv("GNOMON_BARRIERS");
    return picture;
}

static void check_example(const char *name, const char *path) {
    const Image *derived = render_example(name, path, ""), *all = render_example(name, path, "all");
    size_t edges = 0;
    for (size_t i = 4; i < 4 * (size_t)all->width * all->height; i += 4)
        edges += abs(all->rgba[i] - all->rgba[i - 4]) > 8;
    assert_true(edges > 500);
    assert_near(share_different(derived, all, 1), 0, 0); // transparency adds up in any order
}

TEST(it_changes_no_picture) {
    check_example("showcase", "compute");
    check_example("night-street.lua", "raster");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_gets_a_barrier_and_a_misspelt_mode_is_refused),
        cmocka_unit_test(it_changes_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

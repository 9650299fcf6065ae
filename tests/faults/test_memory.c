// Each allocation of a whole command fails in turn, on the host and on the device, and the device is lost at
// each submission. The linker routes this program's own allocations here; libraries keep the real ones.
#include "support/test.h"

#include <malloc.h>
#include <stdatomic.h>

#include "cli/commands.h"
#include "faults/driver.h"
#include "gpu/internal.h"
#include "support/files.h"

static atomic_long countdown; // the call that takes it to zero fails
static enum { FAIL_HOST, FAIL_DEVICE, FAIL_SUBMIT } failing;

static bool fails(unsigned kind) {
    return kind == failing && --countdown == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define WRAP(kind, failure, Type, name, parameters, ...) \
    Type __real_##name parameters; \
    Type __wrap_##name parameters; \
    Type __wrap_##name parameters { \
        return fails(kind) ? failure : __real_##name(__VA_ARGS__); \
    }
// clang-format off
WRAP(FAIL_HOST, NULL, void *, malloc, (size_t size), size)
WRAP(FAIL_HOST, NULL, void *, calloc, (size_t count, size_t size), count, size)
WRAP(FAIL_HOST, NULL, void *, realloc, (void *old, size_t size), old, size)
WRAP(FAIL_HOST, NULL, void *, reallocarray, (void *old, size_t count, size_t size), old, count, size)
WRAP(FAIL_HOST, NULL, char *, strdup, (const char *text), text)
WRAP(FAIL_DEVICE, VK_ERROR_OUT_OF_DEVICE_MEMORY, VkResult, vkBindBufferMemory,
     (VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize at), device, buffer, memory, at)
WRAP(FAIL_DEVICE, VK_ERROR_OUT_OF_DEVICE_MEMORY, VkResult, vkBindImageMemory,
     (VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize at), device, image, memory, at)
WRAP(FAIL_DEVICE, VK_ERROR_OUT_OF_DEVICE_MEMORY, VkResult, vkAllocateMemory,
     (VkDevice device, const void *info, const void *callbacks, VkDeviceMemory *memory), device, info, callbacks, memory)
WRAP(FAIL_SUBMIT, VK_ERROR_DEVICE_LOST, VkResult, vkQueueSubmit,
     (VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence), queue, count, infos, fence)
// clang-format on
// NOLINTEND(bugprone-reserved-identifier)

static const char *write_place(void) {
    write_temp("figure.gltf", read_whole(source_path("tests/fuzz/seeds/gltf/figure.gltf"), NULL));
    write_temp("hut.rbxlx", read_whole(source_path("tests/fuzz/seeds/roblox/place.rbxlx"), NULL));
    return write_temp("place.lua", "local spawn = game.Prefabs.Spawn\n"
                                   "spawn(game.Assets.LoadModel('figure.gltf')):Play()\n"
                                   "spawn('Part'):Clone().Transparency = 0.5\n"
                                   "game.Assets.LoadModel('hut.rbxlx')\n"
                                   "game.Lighting.Sky.Mode, game.Lighting.Shadows.MaxSpotLights = 1, 0\n"
                                   "local last\n"
                                   "function Update()\n"
                                   "  if last then last:Destroy() end\n"
                                   "  last = spawn(game.Assets.LoadModel('figure.gltf')) last:Play()\n"
                                   "  spawn('Part').Parent = last\n"
                                   "end\n");
}

static void parse(Options *options) {
    char *words[] = {
        "gnomon",  "render", (char *)write_place(),        "--size", "16x8", "--frames", "0:1", "--shading",
        "compute", "-o",     (char *)temp_path("out.png"), NULL};
    Error error;
    assert_ok(options_parse(options, COUNT_OF(words) - 1, words, &error), error);
}

// Returns how many sites there were.
static long fail_each(unsigned kind) {
    Options options;
    parse(&options);
    failing = kind;
    long nth = 0;
    do {
        write_temp("out.png", "before");
        Error error = {0};
        countdown = ++nth;
        const bool ok = command_render(&options, &error);
        const long left = atomic_exchange(&countdown, 0);
        if (!ok &&
            (left > 0 || error.status == GN_OK || (kind != FAIL_HOST && error.status != GN_ERROR_DEVICE)))
            fail_test("fault %ld ended with status %d: %s", nth, error.status, error.message);
        assert_int_equal(strcmp(read_whole(temp_path("out.png"), NULL), "before") != 0, ok);
        countdown = -left;
    } while (countdown >= 0);
    options_free(&options);
    print_message("%ld faults\n", nth - 1);
    return nth - 1;
}

// GNOMON_SOAK sets how many frames. The place spawns and destroys each tick, and is reloaded every 50.
TEST(spawning_destroying_and_reloading_leave_memory_flat) {
    const char *asked = getenv("GNOMON_SOAK");
    const long frames = asked ? strtol(asked, NULL, 10) : 1000;
    Options options;
    Job job;
    Runner *runner = &job.runner;
    Error error;
    countdown = 0;
    parse(&options);
    assert_ok(job_open(&job, &options.job, &error), error);
    size_t host_bytes[2] = {0}, gpu_bytes[2] = {0};
    for (long frame = 0; frame < frames; frame++) {
        Session *session = frame % 50 ? NULL : job_load(&job, 0, &error);
        assert_ok(frame % 50 || (session && runner_show(runner, session, &error)), error);
        assert_ok(runner_advance(runner, frame % 50, frame, &error) && runner_draw(runner, &error), error);
        if (frame == 199 || frame == frames - 1) {
            assert_ok(gn_wait(runner->display.renderer, &error), error);
            host_bytes[frame > 199] = mallinfo2().uordblks + mallinfo2().hblkhd;
            gpu_bytes[frame > 199] = gn_get_stats(runner->display.renderer).gpu_bytes;
        }
    }
    print_message("after 200 and %ld frames: %zu and %zu bytes on the host, %zu and %zu on the device\n",
                  frames, host_bytes[0], host_bytes[1], gpu_bytes[0], gpu_bytes[1]);
    assert_near(host_bytes[1], host_bytes[0], 256 << 10);
    assert_int_equal(gpu_bytes[1], gpu_bytes[0]);
    job_close(&job);
    options_free(&options);
}

TEST(the_hosts_memory_runs_out) {
    assert_true(fail_each(FAIL_HOST) > 100);
}

TEST(the_devices_memory_runs_out) {
    assert_true(fail_each(FAIL_DEVICE) > 2);
}

TEST(the_device_is_lost) {
    assert_true(fail_each(FAIL_SUBMIT) > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spawning_destroying_and_reloading_leave_memory_flat),
        cmocka_unit_test(the_hosts_memory_runs_out),
        cmocka_unit_test(the_devices_memory_runs_out),
        cmocka_unit_test(the_device_is_lost),
    };
    return cmocka_run_group_tests(tests, keep_driver, release_driver);
}

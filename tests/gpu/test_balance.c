// Sharing work within a subgroup, when a driver runs only some of its lanes.
#include "gpu/gpu.h"
#include "shaders.h"
#include "support/test.h"

enum { INVOCATIONS = 64 };

// Returns how many units were shared out.
static int check_lanes(Gpu *gpu, uint64_t running) {
    GpuBuffer *buffer = gpu_buffer(gpu, "results", INVOCATIONS * sizeof(vec4));
    const uint64_t pass[] = {gpu_write(gpu, buffer), running};
    gpu_dispatch(gpu, GPU_KERNEL(gpu_balance_comp), GPU_PARAMS(pass), (uvec3){1, 1, 1});
    vec4 results[INVOCATIONS];
    Error error;
    assert_ok(gpu_download(gpu, buffer, results, sizeof results, &error), error);
    int shared = 0;
    for (int i = 0; i < INVOCATIONS; i++) {
        const int count = i * 7 % 5;
        if (!(running >> i & 1))
            continue;
        assert_near(results[i].x, count, 0);
        assert_near(results[i].y, count * i, 0);
        assert_near(results[i].z, (1 << count) - 1, 0);
        shared += (int)results[i].w;
    }
    return shared;
}

TEST(every_unit_is_done_once_whichever_lanes_run) {
    const gn_renderer_desc desc = gn_default_renderer();
    Error error;
    Gpu *gpu = gpu_create(&desc, &error);
    assert_ok(gpu, error);
    for (int lanes = 2; lanes <= INVOCATIONS; lanes++)
        assert_true(check_lanes(gpu, UINT64_MAX >> (INVOCATIONS - lanes)) > 0);
    check_lanes(gpu, 0xAAAAAAAAAAAAAAAA);
    check_lanes(gpu, 0xF0F0F0F00FF00FF0);
    gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_unit_is_done_once_whichever_lanes_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Each Vulkan call that can fail does so in turn, and the device's limits are met. The linker routes this
// program's calls here.
#include "support/test.h"

#include <sys/mman.h>

#include "faults/driver.h"
#include "gpu/internal.h"
#include "support/pictures.h"
#include "support/process.h"

// Names and counts of arguments. tests/CMakeLists.txt reads the names from these lines.
#define EACH_CALL(X) \
    X(vkAllocateCommandBuffers, 3) \
    X(vkAllocateDescriptorSets, 3) \
    X(vkAllocateMemory, 4) \
    X(vkBeginCommandBuffer, 2) \
    X(vkBindBufferMemory, 4) \
    X(vkBindImageMemory, 4) \
    X(vkCreateBuffer, 4) \
    X(vkCreateCommandPool, 4) \
    X(vkCreateComputePipelines, 6) \
    X(vkCreateDescriptorPool, 4) \
    X(vkCreateDescriptorSetLayout, 4) \
    X(vkCreateDevice, 4) \
    X(vkCreateFence, 4) \
    X(vkCreateGraphicsPipelines, 6) \
    X(vkCreateImage, 4) \
    X(vkCreateImageView, 4) \
    X(vkCreateInstance, 3) \
    X(vkCreatePipelineCache, 4) \
    X(vkCreatePipelineLayout, 4) \
    X(vkCreateQueryPool, 4) \
    X(vkCreateSampler, 4) \
    X(vkCreateShaderModule, 4) \
    X(vkEndCommandBuffer, 1) \
    X(vkEnumeratePhysicalDevices, 3) \
    X(vkGetQueryPoolResults, 8) \
    X(vkQueueSubmit, 4) \
    X(vkResetCommandPool, 3) \
    X(vkResetFences, 3) \
    X(vkWaitForFences, 5)

#define ENUMERATOR(name, count) CALL_##name,
typedef enum Call { EACH_CALL(ENUMERATOR) CALL_vkMapMemory, CALL_COUNT } Call;

static long calls[CALL_COUNT];
static Call failing = CALL_COUNT;
static long nth;
static bool counting;

static bool fails(Call call) {
    return counting && ++calls[call] == nth && call == failing;
}

// Every argument of these calls is an integer or a pointer, so one signature serves each count of them.
typedef uintptr_t Word;
#define PARAMETERS_1 (Word a), a
#define PARAMETERS_2 (Word a, Word b), a, b
#define PARAMETERS_3 (Word a, Word b, Word c), a, b, c
#define PARAMETERS_4 (Word a, Word b, Word c, Word d), a, b, c, d
#define PARAMETERS_5 (Word a, Word b, Word c, Word d, Word e), a, b, c, d, e
#define PARAMETERS_6 (Word a, Word b, Word c, Word d, Word e, Word f), a, b, c, d, e, f
#define PARAMETERS_8 (Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h), a, b, c, d, e, f, g, h

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
#define DEFINE(name, parameters, ...) \
    VkResult __real_##name parameters; \
    VkResult __wrap_##name parameters; \
    VkResult __wrap_##name parameters { \
        return fails(CALL_##name) ? VK_ERROR_OUT_OF_HOST_MEMORY : __real_##name(__VA_ARGS__); \
    }
#define EXPAND(...) DEFINE(__VA_ARGS__)
#define WRAP(name, count) EXPAND(name, PARAMETERS_##count)

EACH_CALL(WRAP)

// It fails as lavapipe does, with a success and no memory.
__typeof__(vkMapMemory) __real_vkMapMemory, __wrap_vkMapMemory;
VkResult __wrap_vkMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                            VkMemoryMapFlags flags, void **mapped) {
    *mapped = MAP_FAILED;
    return fails(CALL_vkMapMemory) ? VK_SUCCESS
                                   : __real_vkMapMemory(device, memory, offset, size, flags, mapped);
}
// NOLINTEND(bugprone-reserved-identifier)

static bool draw_a_block(Error *error) {
    counting = true;
    gn_renderer *renderer = gn_renderer_create(&(gn_renderer_desc){0}, error);
    const gn_instance_desc block = gn_default_instance();
    gn_frame frame = gn_default_frame();
    uint8_t pixels[8][8][4];
    frame.width = frame.height = 8;
    frame.visibility = GN_PATH_RASTER;
    frame.lighting.sky.mode = GN_SKY_COLOR;
    const bool ok = renderer && gn_instance_create(renderer, &block, error).id &&
                    gn_render(renderer, &frame, error) &&
                    gn_read(renderer, GN_OUTPUT_COLOR, pixels, sizeof pixels, error);
    counting = false; // destroying has no result to report in
    gn_renderer_destroy(renderer);
    return ok;
}

// The first call of each kind, the third, the ninth and so on.
TEST(every_call_that_fails_is_reported) {
#define NAME(name, count) #name,
    static const char *const names[] = {EACH_CALL(NAME) "vkMapMemory"};
    Error error;
    assert_ok(draw_a_block(&error), error); // it may fill caches
    memset(calls, 0, sizeof calls);
    assert_ok(draw_a_block(&error), error);
    long totals[CALL_COUNT];
    memcpy(totals, calls, sizeof totals);
    for (failing = 0; failing < CALL_COUNT; failing++) {
        assert_true(totals[failing] > 0);
        for (nth = 1; nth <= totals[failing]; nth *= 3) {
            calls[failing] = 0, error = (Error){0};
            if (draw_a_block(&error) || error.status != GN_ERROR_DEVICE ||
                !strstr(error.message, "out of memory"))
                fail_test("call %ld to %s failed, and the error was: %s", nth, names[failing], error.message);
        }
    }
}

TEST(a_buffer_may_grow_to_the_devices_limit_and_no_further) {
    Error error;
    Gpu *gpu = gpu_create(&(gn_renderer_desc){0}, &error);
    assert_ok(gpu, error);
    assert_true(gpu->max_buffer_size >= 1 << 29); // Vulkan promises a gibibyte
    const uint64_t limit = gpu->max_buffer_size = 1 << 20;
    GpuBuffer *grown = NULL;
    for (uint64_t size = limit - 64; size <= limit; size += 64) {
        gpu_buffer_grow(gpu, &grown, size);
        assert_int_equal(grown->size, size);
        assert_int_equal(gpu_buffer(gpu, "named", size)->size, size);
    }
    assert_ok(gpu_wait(gpu, &error), error);
    gpu_buffer_grow(gpu, &grown, limit + 1);
    assert_false(gpu_wait(gpu, &error));
    assert_int_equal(error.status, GN_ERROR_DEVICE);
    assert_contains(error.message, "a buffer of 2 MiB");
    gpu_destroy(gpu);
}

TEST(an_image_past_the_largest_allocation_is_refused) {
    Error error;
    Gpu *gpu = gpu_create(&(gn_renderer_desc){0}, &error);
    assert_ok(gpu, error);
    gpu->max_allocation_size = 1 << 20;
    gpu_image_create(gpu, (GpuImageDesc){GPU_RGBA8, 1024, 1024});
    assert_false(gpu_wait(gpu, &error));
    assert_contains(error.message, "allows 1 MiB");
    gpu_destroy(gpu);
}

// The limit rises until there is room, which depends on the driver and the number of cores.
TEST(any_limit_on_address_space_ends_in_the_picture_or_a_message) {
    const char *place = source_path("examples/first-place.lua");
    const Image *expected = render_picture(place, "--visibility", "raster");
    int refusals = 0;
    for (double limit = 400e6;; limit *= 1.05, refusals++) {
        const Outcome outcome =
            run_program("prlimit", format_text("--as=%.0f", limit), gnomon_path(), "render", place,
                        "--visibility", "raster", "--size", "160x120", "-o", "limited.png");
        if (outcome.status == 0)
            break;
        assert_status(outcome, outcome.status == 1 ? 1 : 3);
        assert_true(strstr(outcome.err, "out of memory") || outcome.status == 3);
        assert_true(limit < 1e12);
    }
    assert_true(refusals > 0);
    assert_near(share_different(expected, read_picture(temp_path("limited.png")), 1), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_that_fails_is_reported),
        cmocka_unit_test(a_buffer_may_grow_to_the_devices_limit_and_no_further),
        cmocka_unit_test(an_image_past_the_largest_allocation_is_refused),
        cmocka_unit_test(any_limit_on_address_space_ends_in_the_picture_or_a_message),
    };
    return cmocka_run_group_tests(tests, keep_driver, release_driver);
}

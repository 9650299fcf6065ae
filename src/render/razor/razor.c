#include "render/razor/razor.h"

#include "render/queue.h"
#include "render/scene/scene.h"
#include "render/sky/sky.h"
#include "shaders.h"

// A full list makes a frame slow, never wrong.
enum {
    MAX_ATLAS_SIDE = 2048, // a cascade's; 1,024 at 1080p
    ENTRIES_PER_INSTANCE = 4,
    MIN_ENTRIES = 1 << 21,
};

RazorInputs razor_inputs(const Razor *razor, Gpu *gpu) {
    RazorInputs inputs = razor->inputs;
    inputs.state = gpu_read(gpu, razor->state);
    inputs.cells = gpu_read(gpu, razor->cells);
    inputs.entries = gpu_read(gpu, razor->entries);
    return inputs;
}

static RazorInputs razor_outputs(const Razor *razor, Gpu *gpu) {
    gpu_write(gpu, razor->state);
    return razor_inputs(razor, gpu);
}

// Its x is level, so that a low sun sees the ground as a row.
static mat3 light_from_world(const Frame *frame) {
    const double azimuth = frame->settings->lighting.sun.azimuth;
    const Vec3 z = from_vec3(frame->constants.to_sun), x = sun_direction(azimuth - 90, 0),
               y = vec3_cross(z, x);
    return to_mat3((Vec3[]){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}});
}

static void fit_cascades(const Razor *razor, const Frame *frame, const Visibility *visibility,
                         bool transparent) {
    Gpu *gpu = frame->gpu;
    const PyramidLevel tiles = pyramid_level(frame, DEPTH_TILE_LEVEL),
                       whole = pyramid_level(frame, UINT32_MAX);
    const uint64_t pyramid = gpu_read(gpu, visibility->pyramid);
    const FitPass pass = {
        .razor = razor_outputs(razor, gpu),
        .tiles = pyramid + tiles.first_texel * sizeof(DepthRange),
        .whole = pyramid + whole.first_texel * sizeof(DepthRange),
        .tile_counts = tiles.size,
        .region_count = tiles.size.x * tiles.size.y + (transparent ? frame_item_count(frame) : 0),
    };
    gpu_dispatch(gpu, FRAME_KERNEL(frame, razor_fit_comp), GPU_PARAMS(pass),
                 gpu_groups(pass.region_count, 64));
}

static void bin_casters(const Razor *razor, const Frame *frame, GpuBuffer *casters) {
    Gpu *gpu = frame->gpu;
    GridPass pass = {razor_outputs(razor, gpu), gpu_write(gpu, casters)};
    gpu_dispatch(gpu, FRAME_KERNEL(frame, razor_select_comp), GPU_PARAMS(pass),
                 gpu_groups(frame->constants.scene.instance_count, 64));
    gpu_barrier(gpu);
    queue_dispatch(gpu, FRAME_KERNEL(frame, razor_bin_comp), GPU_PARAMS(pass), casters);
    gpu_barrier(gpu);
    gpu_dispatch(gpu, GPU_KERNEL(razor_allocate_comp), GPU_PARAMS(pass), gpu_groups(GRID_CELLS, 64));
    gpu_barrier(gpu);
    pass.fills = true;
    queue_dispatch(gpu, FRAME_KERNEL(frame, razor_bin_comp), GPU_PARAMS(pass), casters);
    gpu_barrier(gpu);
}

// The receivers take one half of the scratch, and their sorted copy the other.
static AtlasPass open_buckets(const Frame *frame, uint32_t limit) {
    Gpu *gpu = frame->gpu;
    const size_t count_bytes = BUCKET_COUNT * BUCKET_COUNTER_STRIDE * sizeof(uint32_t);
    GpuBuffer *counts = gpu_buffer(gpu, "razor.buckets", count_bytes + GRID_CELLS * sizeof(float));
    gpu_fill(gpu, counts, 0, counts->size, 0);
    GpuBuffer *scratch = frame_scratch(frame);
    const uint64_t room = frame_pixels(frame) * frame->scratch_bytes / (2 * sizeof(Receiver) * BUCKET_COUNT);
    return (AtlasPass){.bucket_counts = gpu_write(gpu, counts),
                       .strictness = gpu_address(counts) + count_bytes,
                       .receivers = gpu_write(gpu, scratch),
                       .sorted = gpu_address(scratch) + room * BUCKET_COUNT * sizeof(Receiver),
                       .bucket_capacity = limit ? MIN(limit, room) : room};
}

static void build_receivers(const Razor *razor, const Frame *frame, AtlasPass pass) {
    Gpu *gpu = frame->gpu;
    const GpuKernel build = FRAME_KERNEL(frame, razor_build_comp, pass.retests);
    gpu_dispatch(gpu, build, GPU_PARAMS(pass), frame_groups(frame, 8));
    if (frame->constants.scene.instance_count > GRID_SLICE) {
        gpu_barrier(gpu);
        pass.step = 1;
        gpu_dispatch_indirect(gpu, build, GPU_PARAMS(pass), razor->state, offsetof(RazorState, more_slices));
    }
    gpu_barrier(gpu);
}

// Each step here reads what the last one wrote.
static void trace_triangles(const Razor *razor, const Frame *frame, AtlasPass pass, uint32_t limit) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, pass.retests ? "razor_edge_sort" : "razor_sort");
    pass.side = CLAMP(round_up(sqrt((double)frame_pixels(frame) / 2), 64), 64, MAX_ATLAS_SIDE);
    const uint64_t row_bytes = (uint64_t)CASCADE_COUNT * pass.side * (pass.side + 1) * sizeof(uint32_t);
    const uint64_t atlas_bytes = row_bytes + GRID_CELLS * sizeof(uint32_t);
    const uint32_t items =
        pass.razor.parts_as_solids ? frame->constants.scene.meshlet_slot_count : frame_item_count(frame);
    GpuBuffer *atlas = gpu_buffer(gpu, "razor.atlas", atlas_bytes);
    GpuBuffer *meshlets = queue_open(gpu, "razor.meshlets", (uint64_t)CASCADE_COUNT * items, 1);
    GpuBuffer *long_runs =
        queue_open(gpu, "razor.long_runs", limit ? limit : frame_pixels(frame) / 2 + 65536, 1);
    gpu_fill(gpu, atlas, 0, atlas_bytes, 0);
    gpu_fill(gpu, razor->state, SORTED_COUNTER * sizeof(uint32_t), sizeof(uint32_t), 0);
    pass.rows = gpu_address(atlas), pass.lowest = pass.rows + row_bytes;
    pass.meshlets = gpu_address(meshlets), pass.long_runs = gpu_address(long_runs);

    const GpuKernel sort = FRAME_KERNEL(frame, razor_sort_comp);
    const uvec3 buckets = {divide_up(pass.bucket_capacity, 64), BUCKET_COUNT, 1};
    gpu_barrier(gpu);
    gpu_dispatch(gpu, sort, GPU_PARAMS(pass), buckets);
    if (!pass.retests)
        gpu_dispatch(gpu, FRAME_KERNEL(frame, razor_levels_comp), GPU_PARAMS(pass),
                     gpu_groups(frame->constants.scene.instance_count, 64));
    gpu_barrier(gpu);
    gpu_dispatch(gpu, FRAME_KERNEL(frame, razor_scan_comp), GPU_PARAMS(pass),
                 gpu_groups(CASCADE_COUNT * pass.side, 1));
    gpu_dispatch(gpu, FRAME_KERNEL(frame, razor_cull_comp), GPU_PARAMS(pass), gpu_groups(items, 64));
    gpu_barrier(gpu);
    pass.step = 1;
    gpu_dispatch(gpu, sort, GPU_PARAMS(pass), buckets);
    gpu_barrier(gpu);
    gpu_pass(gpu, pass.retests ? "razor_edge_trace" : "razor_trace");
    queue_dispatch(gpu, FRAME_KERNEL(frame, razor_trace_comp), GPU_PARAMS(pass), meshlets);
    gpu_barrier(gpu);
    queue_dispatch(gpu, FRAME_KERNEL(frame, razor_trace_long_comp), GPU_PARAMS(pass), long_runs);
    gpu_barrier(gpu);
}

// One round, as sunlit.glsl describes.
static void test_receivers(const Razor *razor, const Frame *frame, const Visibility *visibility, bool retests,
                           uint32_t limit) {
    Gpu *gpu = frame->gpu;
    gpu_pass(gpu, retests ? "razor_edges" : "razor_build");
    AtlasPass pass = frame->traits & TRAIT_TRIANGLES ? open_buckets(frame, limit) : (AtlasPass){0};
    pass.razor = razor_inputs(razor, gpu);
    pass.samples = gpu_read(gpu, visibility->samples);
    pass.sunlit = gpu_write(gpu, razor->sunlit);
    pass.retests = retests;
    build_receivers(razor, frame, pass);
    if (frame->traits & TRAIT_TRIANGLES)
        trace_triangles(razor, frame, pass, limit);
}

Razor razor_trace(const Frame *frame, const Visibility *visibility, bool transparent, uint32_t limit) {
    Gpu *gpu = frame->gpu;
    const gn_lighting *lighting = &frame->settings->lighting;
    if (!lighting->shadows.enabled || lighting->shadows.distance <= 0 || !sky_sun_is_up(frame))
        return (Razor){0};

    gpu_pass(gpu, "razor_grid");
    const uint32_t instances = frame->constants.scene.instance_count;
    const uint32_t entries = limit ? limit : MIN_ENTRIES + ENTRIES_PER_INSTANCE * instances;
    const Razor razor = {
        .inputs = {.light_from_world = light_from_world(frame),
                   .distance = MIN(lighting->shadows.distance, 2 * frame->constants.view.far_z),
                   .entry_capacity = entries,
                   .parts_as_solids = frame_has(frame, GN_FEATURE_RAZOR_PARTS)},
        .state = gpu_buffer(gpu, "razor.state", sizeof(RazorState)),
        .cells = gpu_buffer(gpu, "razor.cells", GRID_CELLS * sizeof(uvec2)),
        .entries = gpu_buffer(gpu, "razor.entries", entries * sizeof(uvec2)),
        .sunlit = gpu_buffer(gpu, "razor.sunlit", frame_pixels(frame) * sizeof(uint32_t)),
    };
    gpu_fill(gpu, razor.state, 0, sizeof(RazorState), 0);
    gpu_fill(gpu, razor.cells, 0, GRID_CELLS * sizeof(uvec2), 0);
    GpuBuffer *casters = queue_open(gpu, "razor.casters", (uint64_t)CASCADE_COUNT * instances, 64);
    fit_cascades(&razor, frame, visibility, transparent);
    bin_casters(&razor, frame, casters);

    test_receivers(&razor, frame, visibility, false, limit);
    if (frame->samples > 1)
        test_receivers(&razor, frame, visibility, true, limit);
    return razor;
}

// All of Vulkan that a pass needs: memory, one bindless table, pipelines, barriers and timers.
//
// A pass fills a parameter struct and dispatches. The calls that yield a buffer's address or an image's
// index also say how the next command uses it, and the barriers follow from that:
//
//     gpu_pass(gpu, "blur");
//     GpuImage *blurred = gpu_image(gpu, "blur.result", (GpuImageDesc){GPU_RGBA16F, width, height});
//     const BlurPass pass = {.source = gpu_sample(gpu, source), .target = gpu_store(gpu, blurred, 0)};
//     gpu_dispatch(gpu, GPU_KERNEL(post_blur_comp), GPU_PARAMS(pass), gpu_groups_2d(width, height, 8));
//
// Failure is sticky, as with a stdio stream: later calls do nothing, and gpu_submit reports the first cause.
#pragma once

#include "base/error.h"
#include "base/glsl.h"
#include "gpu/bindings.h"
#include "gpu/shader.h"

typedef struct Gpu Gpu;

// ---- The device ----

uint32_t gpu_list_devices(gn_device_info *devices, uint32_t capacity, Error *error);
Gpu *gpu_create(const gn_renderer_desc *desc, Error *error);
// Waits for the device and frees every buffer and image that is left.
void gpu_destroy(Gpu *gpu);

typedef struct GpuInfo {
    char name[256];
    uint64_t identity; // changes with the device and its driver; a key for caches
    bool is_cpu;
    uint32_t max_image_size;
    uint64_t bytes_allocated;
} GpuInfo;

const GpuInfo *gpu_info(const Gpu *gpu);
// False, with the cause, once anything has failed.
bool gpu_check(const Gpu *gpu, Error *error);

// ---- Buffers and images ----

typedef struct GpuBuffer {
    uint64_t size;
    bool fresh; // just made, so its contents are undefined
} GpuBuffer;

typedef enum GpuFormat {
    GPU_RGBA8,
    GPU_RGBA8_SRGB, // shaders cannot store to it
    GPU_RGBA16F,
    GPU_RGBA32F,
    GPU_RG8,
    GPU_R8,
    GPU_R32F,
} GpuFormat;

typedef struct GpuImageDesc {
    GpuFormat format;
    uint32_t width, height;
    uint32_t depth;                                         // above 1, the image is 3D
    uint32_t levels;                                        // 0 means 1
    enum { GPU_STORAGE, GPU_ATTACHMENT, GPU_TEXTURE } role; // what writes it: shaders, draws or uploads
} GpuImageDesc;

typedef struct GpuImage {
    GpuImageDesc desc;
    bool fresh; // just made, so its contents are undefined
} GpuImage;

// The resource of that name, made anew if it is too small or its description changed. It keeps its
// contents from frame to frame, and is freed when some frames pass without a call for it. Never null.
GpuBuffer *gpu_buffer(Gpu *gpu, const char *name, uint64_t size);
GpuImage *gpu_image(Gpu *gpu, const char *name, GpuImageDesc desc);

// Resources that last until released. Never null. Releasing waits for the commands that use them.
GpuBuffer *gpu_buffer_create(Gpu *gpu, uint64_t size);
GpuImage *gpu_image_create(Gpu *gpu, GpuImageDesc desc);
void gpu_buffer_release(Gpu *gpu, GpuBuffer *buffer);
void gpu_image_release(Gpu *gpu, GpuImage *image);
// Makes `*buffer`, which may be null, hold at least `size` bytes, keeping its contents.
void gpu_buffer_grow(Gpu *gpu, GpuBuffer **buffer, uint64_t size);

// The next command reads or writes the buffer. Both return its address, or 0 for null.
uint64_t gpu_read(Gpu *gpu, GpuBuffer *buffer);
uint64_t gpu_write(Gpu *gpu, GpuBuffer *buffer);
// The next command samples the image, or stores to one level. Both return an index for the shader.
uint32_t gpu_sample(Gpu *gpu, GpuImage *image);
uint32_t gpu_store(Gpu *gpu, GpuImage *image, uint32_t level);

// For addresses and indices kept inside other buffers. Their writes need a gpu_barrier before any reader.
uint64_t gpu_address(const GpuBuffer *buffer);
uint32_t gpu_texture_index(const GpuImage *image);
// The next command waits for all before it.
void gpu_barrier(Gpu *gpu);

// ---- Transfers ----

void gpu_fill(Gpu *gpu, GpuBuffer *buffer, uint64_t offset, uint64_t size, uint32_t word);
void gpu_upload(Gpu *gpu, GpuBuffer *buffer, uint64_t offset, const void *data, uint64_t size);
// The named buffer, holding these bytes.
GpuBuffer *gpu_buffer_from(Gpu *gpu, const char *name, const void *data, uint64_t size);
// Copies the elements that `indices` name, in rising order, from `array` to the same places in `buffer`.
void gpu_upload_sparse(Gpu *gpu, GpuBuffer *buffer, const void *array, size_t stride, const uint32_t *indices,
                       size_t count);
// Fills level 0 from tightly packed texels, and each further level from the one above.
void gpu_upload_image(Gpu *gpu, GpuImage *image, const void *texels);
// These two submit all that is recorded and wait for it.
bool gpu_download(Gpu *gpu, GpuBuffer *buffer, void *data, uint64_t size, Error *error);
bool gpu_download_image(Gpu *gpu, GpuImage *image, void *texels, Error *error);

// ---- Commands ----

#define GPU_MAX_CONSTANTS 6

// A shader with the values of its specialisation constants, from id 0. Its pipeline is built on first use.
typedef struct GpuKernel {
    const GpuShader *shader;
    uint32_t constants[GPU_MAX_CONSTANTS];
} GpuKernel;

// What the shader sees as `pass` (or `frame`): a struct of at most GPU_MAX_PARAMS bytes.
typedef struct GpuParams {
    const void *data;
    size_t size;
} GpuParams;

#define GPU_MAX_PARAMS 2048
#define GPU_KERNEL(shader, ...) ((GpuKernel){&(shader), {__VA_ARGS__}})
#define GPU_PARAMS(value) ((GpuParams){&(value), sizeof(value)})

// Workgroups for `count` invocations. Many groups fold into rows; shaders use linear_group() to unfold them.
uvec3 gpu_groups(uint64_t count, uint32_t group_size);
uvec3 gpu_groups_2d(uint32_t width, uint32_t height, uint32_t group_side);

// Names and times the commands up to the next gpu_pass. `name` is static; passes of one name add up.
void gpu_pass(Gpu *gpu, const char *name);
// Sets what every later shader sees as `frame`.
void gpu_set_frame(Gpu *gpu, GpuParams params);
void gpu_dispatch(Gpu *gpu, GpuKernel kernel, GpuParams params, uvec3 groups);
// Takes the three group counts from `arguments`.
void gpu_dispatch_indirect(Gpu *gpu, GpuKernel kernel, GpuParams params, GpuBuffer *arguments,
                           uint64_t offset);

// Triangles with no vertex input, no culling, no depth test and no blending.
typedef struct GpuDraw {
    const GpuShader *vertex, *fragment;
    uint32_t constants[GPU_MAX_CONSTANTS];
    uint32_t width, height, samples;
    GpuImage *target;     // null if the fragment shader writes only to buffers
    GpuBuffer *arguments; // vertex count, instance count and two zeros; null draws one triangle
} GpuDraw;

void gpu_draw(Gpu *gpu, const GpuDraw *draw, GpuParams params);

// ---- Frames ----

#define GPU_MAX_NOTE 256

// What a finished frame measured, and the bytes that it left with gpu_note.
typedef struct GpuReport {
    double total_ms;
    struct {
        const char *name;
        double ms;
    } passes[GN_MAX_PASSES];
    uint32_t pass_count;
    _Alignas(8) uint8_t note[GPU_MAX_NOTE];
} GpuReport;

// Copies the start of `buffer` into this frame's report, so that the host reads it without waiting.
void gpu_note(Gpu *gpu, GpuBuffer *buffer, size_t size);
// Waits until commands can be recorded: at most two batches are in flight. Recording also does this.
void gpu_begin(Gpu *gpu);
// Ends the frame and hands its commands to the device.
bool gpu_submit(Gpu *gpu, Error *error);
// Submits what is recorded and waits for everything.
bool gpu_wait(Gpu *gpu, Error *error);
// The report of the newest finished frame that named a pass.
const GpuReport *gpu_report(Gpu *gpu);

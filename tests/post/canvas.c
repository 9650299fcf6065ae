#include "post/canvas.h"

Canvas canvas;

int canvas_open(void **state) {
    (void)state;
    const gn_renderer_desc desc = gn_default_renderer();
    Error error;
    assert_ok(canvas.gpu = gpu_create(&desc, &error), error);
    return 0;
}

int canvas_close(void **state) {
    (void)state;
    gpu_destroy(canvas.gpu);
    return 0;
}

void canvas_reset(uint32_t width, uint32_t height) {
    canvas = (Canvas){canvas.gpu, .settings = gn_default_frame(), .hdr = keep_array(vec4, width * height)};
    canvas.settings.width = width, canvas.settings.height = height;
    canvas.settings.smaa = GN_SMAA_OFF;
    canvas_fill(0);
}

void canvas_paint(uint32_t left, uint32_t top, uint32_t right, uint32_t bottom, double radiance) {
    for (uint32_t y = top; y < MIN(bottom, canvas.settings.height); y++)
        for (uint32_t x = left; x < MIN(right, canvas.settings.width); x++)
            canvas.hdr[y * canvas.settings.width + x] = (vec4){radiance, radiance, radiance, 1};
}

void canvas_fill(double radiance) {
    canvas_paint(0, 0, UINT32_MAX, UINT32_MAX, radiance);
}

static GpuImage *upload(const Frame *frame, GpuFormat format, const void *texels) {
    const GpuImageDesc desc = {format, frame->width, frame->height, .role = GPU_TEXTURE};
    GpuImage *image = gpu_image(canvas.gpu, "canvas", desc);
    gpu_upload_image(canvas.gpu, image, texels);
    return image;
}

static const Rgba8 *finish(const Frame *frame, GpuImage *result) {
    Rgba8 *picture = keep_array(Rgba8, frame->width * frame->height);
    Error error;
    assert_ok(gpu_download_image(canvas.gpu, result, picture, &error), error);
    assert_ok(gpu_submit(canvas.gpu, &error), error);
    return picture;
}

const Rgba8 *canvas_develop(void) {
    const Frame frame = frame_begin(canvas.gpu, &canvas.settings);
    // Only the flare reads the sky and the depth.
    GpuImage *hdr = upload(&frame, GPU_RGBA32F, canvas.hdr);
    post_meter(&canvas.post, &frame, hdr);
    GpuImage *result = post_process(&frame, &(Sky){0}, (ShadedImages){hdr}, NULL);
    Error error;
    assert_ok(gpu_download(canvas.gpu, post_exposure(&frame), &canvas.ev, sizeof canvas.ev, &error), error);
    return finish(&frame, result);
}

const Rgba8 *canvas_smooth(const Rgba8 *picture) {
    const Frame frame = frame_begin(canvas.gpu, &canvas.settings);
    return finish(&frame, smaa_apply(&frame, upload(&frame, GPU_RGBA8, picture)));
}

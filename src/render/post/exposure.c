// Automatic exposure, after Lagarde and de Rousiers 2014, "Moving Frostbite to Physically Based Rendering".
#include "render/post/stages.h"

#include "shaders.h"

// Samples along each axis. Together they put the log-average within a fiftieth of a stop or so.
#define METER_SAMPLES 128

GpuBuffer *post_exposure(const Frame *frame) {
    return gpu_buffer(frame->gpu, "exposure.ev", sizeof(float));
}

void post_meter(Post *post, const Frame *frame, GpuImage *hdr) {
    Gpu *gpu = frame->gpu;
    const gn_frame *settings = frame->settings;
    gpu_pass(gpu, "meter");
    GpuBuffer *ev = post_exposure(frame);
    // A clock that runs backwards has been restarted, and the exposure restarts with it.
    const bool adapts = settings->exposure == GN_EXPOSURE_ADAPT && post->has_exposure && !ev->fresh;
    const double seconds = adapts ? settings->time - post->time : -1;
    *post = (Post){.has_exposure = true, .time = settings->time};
    if (settings->exposure == GN_EXPOSURE_FIXED) {
        gpu_upload(gpu, ev, 0, &settings->exposure_ev, sizeof(float));
        return;
    }

    GpuBuffer *histogram = gpu_buffer(gpu, "exposure.histogram", METER_BINS * sizeof(uint32_t));
    gpu_fill(gpu, histogram, 0, METER_BINS * sizeof(uint32_t), 0);
    MeterPass pass = {.histogram = gpu_write(gpu, histogram),
                      .hdr = gpu_sample(gpu, hdr),
                      .samples = {MIN(frame->width, METER_SAMPLES), MIN(frame->height, METER_SAMPLES)},
                      .min_ev = settings->lighting.exposure.min_ev,
                      .max_ev = settings->lighting.exposure.max_ev,
                      .seconds = seconds};
    gpu_dispatch(gpu, GPU_KERNEL(post_histogram_comp), GPU_PARAMS(pass),
                 gpu_groups_2d(pass.samples.x, pass.samples.y, METER_GROUP_SIDE));

    pass.histogram = gpu_read(gpu, histogram);
    pass.ev = gpu_write(gpu, ev);
    gpu_dispatch(gpu, GPU_KERNEL(post_adapt_comp), GPU_PARAMS(pass), (uvec3){1, 1, 1});
}

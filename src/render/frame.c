// The frame, stage by stage.
#include "base/clock.h"
#include "render/ao/gtao.h"
#include "render/outputs/outputs.h"
#include "render/overlay/overlay.h"
#include "render/state.h"

static bool draw(gn_renderer *renderer, Drawn *drawn, Error *error) {
    Frame *frame = &drawn->frame;
    Scene *scene = &renderer->scene;
    Shading *shading = &drawn->shading;

    if (!scene_upload(scene, frame, error))
        return false;
    frame->scratch_bytes = MAX(RAZOR_SCRATCH_BYTES, surface_scratch_bytes(frame, scene));
    sky_update(&renderer->sky, frame);
    visibility_find(&renderer->visibility, frame, drawn->visibility_path);
    if (!lights_update(&renderer->lights, frame, scene, &renderer->visibility, error))
        return false;
    scene_settle(scene, renderer->lights.shadows.drawn_count > 0);
    shading->guides = surface_guides(frame, &renderer->visibility);
    shading->ao = gtao_compute(frame, shading->guides.depth, shading->guides.normal);
    const bool has_transparency = scene->census[CENSUS_GLASS] || scene->census[CENSUS_WATER];
    shading->razor = razor_trace(frame, &renderer->visibility, has_transparency, renderer->buffer_limit);
    drawn->shaded = surface_shade(frame, shading);

    post_meter(&renderer->post, frame, drawn->shaded.lit);
    GpuImage *picture = post_process(frame, &renderer->sky, drawn->shaded, shading->guides.depth);
    if (frame->settings->debug)
        picture = outputs_debug_view(frame, shading, picture);
    overlay_draw(frame, scene, picture);
    gpu_note(frame->gpu, post_exposure(frame), sizeof(float));
    drawn->picture = picture;
    return true;
}

static gn_path path_taken(gn_path asked) {
    return asked == GN_PATH_AUTO ? GN_PATH_COMPUTE : asked;
}

bool gn_render(gn_renderer *renderer, const gn_frame *frame, gn_error *error) {
    if (!frame_check(renderer, frame, error))
        return false;
    if (!frame->width || !frame->height)
        return true;
    Drawn *drawn = &renderer->drawn;
    *drawn = (Drawn){
        .settings = *frame,
        .shading = {&renderer->scene, &renderer->visibility, &renderer->lights, &renderer->sky,
                    .path = path_taken(frame->shading)},
        .visibility_path = path_taken(frame->visibility),
    };
    gpu_begin(renderer->gpu);
    const double start = clock_seconds();
    drawn->frame = frame_begin(renderer->gpu, &drawn->settings);
    if (!gpu_check(renderer->gpu, error) || !draw(renderer, drawn, error))
        return false;
    const bool sent = renderer->swapchain || gpu_submit(renderer->gpu, error);
    drawn->cpu_ms = 1000 * (clock_seconds() - start); // presenting waits for the display
    return sent && (!renderer->swapchain || swapchain_present(renderer->swapchain, drawn->picture, error));
}

bool gn_read(gn_renderer *renderer, gn_output output, void *pixels, size_t size, gn_error *error) {
    const Drawn *drawn = &renderer->drawn;
    if (!drawn->picture)
        return error_set(error, GN_ERROR_USAGE, "there is no frame to read");
    if ((unsigned)output >= GN_OUTPUT_COUNT)
        return error_set(error, GN_ERROR_USAGE, "there is no output %d", output);
    const size_t needed = frame_pixels(&drawn->frame) * gn_output_stride(output);
    if (!pixels || size != needed)
        return error_set(error, GN_ERROR_USAGE, "the output takes %zu bytes, not %zu", needed,
                         pixels ? size : 0);
    if (output == GN_OUTPUT_COLOR)
        return gpu_download_image(renderer->gpu, drawn->picture, pixels, error);
    return gpu_download(renderer->gpu, outputs_extract(&drawn->frame, &drawn->shading, drawn->shaded, output),
                        pixels, size, error);
}

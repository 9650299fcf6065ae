// Neighbours in the list, such as the letters of a line, lie close together. So each run of quads is
// dispatched over its own bounds alone, and the rest of the picture is never touched.
#include "render/overlay/overlay.h"

#include "render/overlay/overlay_pass.h"
#include "shaders.h"

// The first pixel whose centre is not before `position`. NaN gives zero.
static uint32_t pixel_at(float position, uint32_t limit) {
    return (uint32_t)fminf(fmaxf(ceilf(position - 0.5f), 0), (float)limit);
}

// False if the quad shows nowhere.
static bool place(const Frame *frame, const Scene *scene, const gn_quad *quad, PlacedQuad *placed) {
    const uvec2 first = {pixel_at(quad->x, frame->width), pixel_at(quad->y, frame->height)};
    const uvec2 end = {pixel_at(quad->x + quad->width, frame->width),
                       pixel_at(quad->y + quad->height, frame->height)};
    const vec2 step = {(quad->uv[2] - quad->uv[0]) / quad->width, (quad->uv[3] - quad->uv[1]) / quad->height};
    *placed = (PlacedQuad){
        .first = first,
        .end = end,
        .first_uv = {quad->uv[0] + (first.x + 0.5f - quad->x) * step.x,
                     quad->uv[1] + (first.y + 0.5f - quad->y) * step.y},
        .uv_step = step,
        .color = {quad->color[0], quad->color[1], quad->color[2], quad->color[3]},
    };
    if (quad->texture.id) {
        const GpuImage *texture = scene->textures.items[slot_of(quad->texture.id)].image;
        placed->kind = texture->desc.format == GPU_RGBA8_SRGB ? OVERLAY_LINEAR : OVERLAY_ENCODED;
        placed->texture_index = gpu_texture_index(texture);
    }
    return first.x < end.x && first.y < end.y && quad->color[3] > 0;
}

static void draw_run(Gpu *gpu, GpuImage *picture, const PlacedQuad *run, uint32_t count) {
    uvec2 first = run[0].first, end = run[0].end;
    for (uint32_t i = 1; i < count; i++) {
        first = (uvec2){MIN(first.x, run[i].first.x), MIN(first.y, run[i].first.y)};
        end = (uvec2){MAX(end.x, run[i].end.x), MAX(end.y, run[i].end.y)};
    }
    GpuBuffer *quads = gpu_buffer(gpu, "overlay.quads", OVERLAY_RUN * sizeof *run);
    gpu_upload(gpu, quads, 0, run, count * sizeof *run);
    gpu_barrier(gpu); // for textures that were only just uploaded
    const OverlayPass pass = {
        .quads = gpu_read(gpu, quads),
        .origin = first,
        .count = count,
        .source = gpu_sample(gpu, picture),
        .target = gpu_store(gpu, picture, 0),
    };
    gpu_dispatch(gpu, GPU_KERNEL(overlay_blend_comp), GPU_PARAMS(pass),
                 gpu_groups_2d(end.x - first.x, end.y - first.y, OVERLAY_TILE));
}

void overlay_draw(const Frame *frame, const Scene *scene, GpuImage *picture) {
    const uint32_t count = frame->settings->quad_count;
    if (count)
        gpu_pass(frame->gpu, "overlay");
    for (uint32_t next = 0; next < count;) {
        PlacedQuad run[OVERLAY_RUN];
        uint32_t length = 0;
        while (next < count && length < OVERLAY_RUN)
            length += place(frame, scene, &frame->settings->quads[next++], &run[length]);
        if (length)
            draw_run(frame->gpu, picture, run, length);
    }
}

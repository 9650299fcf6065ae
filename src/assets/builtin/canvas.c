#include "assets/builtin/canvas.h"

#include <stdlib.h>

#include "base/color.h"
#include "base/parallel.h"

enum { SRGB_STEPS = 2048 };

typedef struct Bake {
    const Recipe *recipe;
    Canvas canvas;
    Image **images;
    uint8_t srgb[SRGB_STEPS + 1];
} Bake;

static void paint_row(void *context, size_t y) {
    const Bake *bake = context;
    const float step = 1 / (float)bake->canvas.size, v = ((float)y + 0.5f) * step;
    for (int x = 0; x < bake->canvas.size; x++)
        *canvas_at(&bake->canvas, x, (int)y) = bake->recipe->paint(((float)x + 0.5f) * step, v);
}

static void store_color(const Bake *bake, vec3 linear, float alpha, uint8_t *out) {
    const float channels[3] = {linear.x, linear.y, linear.z};
    for (int i = 0; i < 3; i++)
        out[i] = bake->srgb[(int)(CLAMP(channels[i], 0.0f, 1.0f) * SRGB_STEPS)];
    out[3] = unorm8(alpha);
}

static void store_albedo(const Bake *bake, const Texel *texel, uint8_t *out) {
    const float tone = MIN(texel->tone, 1.0f);
    if (!recipe_has_overlay(bake->recipe)) {
        const float warmth = texel->warmth, green = tone * (1 - fabsf(warmth) * 0.4f);
        store_color(bake, (vec3){tone * MIN(1 + warmth, 1.0f), green, tone * MIN(1 - warmth, 1.0f)}, 1, out);
        return;
    }
    // Laid over the part's colour, this leaves tone * (1 - cover) of it and adds tone * cover of the overlay.
    const float alpha = 1 - tone * (1 - texel->cover), share = tone * texel->cover / MAX(alpha, 1e-3f);
    const vec3 overlay = bake->recipe->overlay;
    store_color(bake, (vec3){overlay.x * share, overlay.y * share, overlay.z * share}, alpha, out);
}

static void store_normal(const Bake *bake, int x, int y, uint8_t *out) {
    const Canvas *canvas = &bake->canvas;
    const float right = canvas_at(canvas, x - 1, y)->height - canvas_at(canvas, x + 1, y)->height;
    const float up = canvas_at(canvas, x, y + 1)->height - canvas_at(canvas, x, y - 1)->height;
    const float run = 2 * bake->recipe->tile_size / (float)canvas->size;
    const float scale = 0.5f / sqrtf(right * right + up * up + run * run);
    out[0] = unorm8(right * scale + 0.5f), out[1] = unorm8(up * scale + 0.5f);
    out[2] = unorm8(run * scale + 0.5f), out[3] = 255;
}

static void store_row(void *context, size_t y) {
    const Bake *bake = context;
    for (int x = 0; x < bake->canvas.size; x++) {
        const Texel *texel = canvas_at(&bake->canvas, x, (int)y);
        const size_t offset = (y * bake->canvas.size + x) * 4;
        store_albedo(bake, texel, bake->images[BAKED_ALBEDO]->rgba + offset);
        store_normal(bake, x, (int)y, bake->images[BAKED_NORMAL]->rgba + offset);
        uint8_t *orm = bake->images[BAKED_ORM]->rgba + offset;
        orm[0] = unorm8(1 - texel->hollow), orm[1] = unorm8(texel->roughness);
        orm[2] = unorm8(texel->metallic), orm[3] = 255;
    }
}

bool recipe_bake(const Recipe *recipe, Image *images[BAKED_COUNT], Error *error) {
    const uint32_t size = recipe->size;
    Bake bake = {recipe, {recipe->size, malloc(sizeof(Texel) * size * size)}, images};
    bool allocated = bake.canvas.texels != NULL;
    for (int i = 0; i < BAKED_COUNT; i++) {
        images[i] = image_create(size, size, NULL);
        allocated = allocated && images[i];
    }
    if (allocated) {
        for (int i = 0; i <= SRGB_STEPS; i++)
            bake.srgb[i] = unorm8(srgb_from_linear((float)i / SRGB_STEPS));
        parallel_for(size, paint_row, &bake);
        if (recipe->scatter)
            recipe->scatter(&bake.canvas);
        parallel_for(size, store_row, &bake);
    } else {
        for (int i = 0; i < BAKED_COUNT; i++)
            free(images[i]);
    }
    free(bake.canvas.texels);
    return allocated || error_memory(error);
}

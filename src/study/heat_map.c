#include "study/heat_map.h"

#include <stdio.h>
#include <string.h>

#include "base/geometry.h"
#include "view/font.h"

enum { MIN_TEXT_PIXELS = 10, MAX_TEXT_PIXELS = 96, LINES_IN_HEIGHT = 40, CHARACTERS_A_TICK = 4 };
#define CREASE_COSINE 0.8
#define CREASE_SHADE 0.2f

static const Vec3 paper = {246, 245, 240}, ink = {40, 40, 48};
// Each is lighter than the last, so that the scale still reads in grey and to colour-blind eyes.
static const Vec3 ramp[] = {{24, 28, 84},   {84, 48, 142},  {166, 62, 134},
                            {226, 104, 82}, {248, 170, 54}, {250, 236, 112}};

static Vec3 ramp_color(double share) {
    const size_t last = COUNT_OF(ramp) - 1;
    const double place = CLAMP(share, 0, 1) * (double)last;
    const size_t stop = MIN((size_t)place, last - 1);
    return vec3_lerp(ramp[stop], ramp[stop + 1], place - (double)stop);
}

static void blend(Picture *picture, int x, int y, Vec3 color, double cover) {
    if (x < 0 || y < 0 || x >= (int)picture->width || y >= (int)picture->height)
        return;
    uint8_t *pixel = (uint8_t *)picture->pixels + 4 * ((size_t)y * picture->width + x);
    color = vec3_lerp((Vec3){pixel[0], pixel[1], pixel[2]}, color, cover);
    memcpy(pixel, (uint8_t[]){lround(color.x), lround(color.y), lround(color.z), 255}, 4);
}

static void fill(Picture *picture, int left, int top, int width, int height, Vec3 color) {
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            blend(picture, x, y, color, 1);
}

static bool is_crease(const Picture *normals, size_t pixel, size_t other) {
    const float *values = normals->pixels;
    return vec3_dot(vec3_from_floats(values + 3 * pixel), vec3_from_floats(values + 3 * other)) <
           CREASE_COSINE;
}

static void paint_surfaces(const HeatMap *map, double top, Picture *picture) {
    const float *hours = map->hours->pixels;
    for (uint32_t y = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++) {
            const size_t i = (size_t)y * picture->width + x;
            const bool sky = isnan(hours[i]);
            blend(picture, x, y, sky ? paper : ramp_color(hours[i] / top), 1);
            if (!sky && ((x && is_crease(map->normals, i, i - 1)) ||
                         (y && is_crease(map->normals, i, i - picture->width))))
                blend(picture, x, y, (Vec3){0}, CREASE_SHADE);
        }
}

static bool write_text(Picture *picture, const BakedFont *font, const char *text, float left, float top) {
    Quads quads = {0};
    const bool ok = font_layout(font, text, left, top, (float[]){1, 1, 1, 1}, &quads);
    array_each (quad, &quads) {
        const size_t side = font->atlas.width,
                     first = lroundf(quad->uv[1] * side) * side + lroundf(quad->uv[0] * side);
        for (int y = 0; y < (int)quad->height; y++)
            for (int x = 0; x < (int)quad->width; x++)
                blend(picture, (int)quad->x + x, (int)quad->y + y, ink,
                      font->atlas.rgba[4 * (first + y * side + x) + 3] / 255.0);
    }
    array_free(&quads);
    return ok;
}

// A panel in the bottom left corner: the title, the ramp, and whole hours below it.
static bool paint_legend(const char *title, int top_hours, const BakedFont *font, Picture *picture) {
    const int line = (int)font->line_height, margin = line / 2;
    const int bar = MAX(MIN((int)font_measure(font, title), (int)picture->width - 2 * line), 2);
    const int top = (int)picture->height - 3 * line - 3 * margin, bar_top = top + margin + line + margin / 2;
    fill(picture, 0, top, bar + 2 * line, (int)picture->height - top, paper);
    for (int x = 0; x < bar; x++)
        fill(picture, line + x, bar_top, 1, line, ramp_color((double)x / (bar - 1)));
    bool ok = write_text(picture, font, title, line, top + margin);
    const int step = (int)ceilf(CHARACTERS_A_TICK * font->advance * top_hours / bar);
    for (int hour = 0; hour <= top_hours; hour += step) {
        char label[16];
        snprintf(label, sizeof label, "%d", hour);
        const int x = line + (bar - 1) * hour / top_hours;
        fill(picture, x, bar_top + line, 1, margin / 2, ink);
        ok &= write_text(picture, font, label, x - font_measure(font, label) / 2,
                         bar_top + line + 0.5f * margin);
    }
    return ok;
}

bool heat_map_paint(const HeatMap *map, Picture *picture, Error *error) {
    const uint32_t width = map->hours->width, height = map->hours->height;
    const uint32_t text_pixels =
        CLAMP(MIN(width, height) / LINES_IN_HEIGHT, MIN_TEXT_PIXELS, MAX_TEXT_PIXELS);
    const int top_hours = MAX((int)ceil(map->day_hours), 1);
    BakedFont font;
    if (!picture_create(picture, GN_OUTPUT_COLOR, width, height, error) ||
        !font_create(&font, text_pixels, error))
        return false;
    paint_surfaces(map, top_hours, picture);
    const bool ok = paint_legend(map->title, top_hours, &font, picture);
    font_destroy(&font);
    return ok || error_memory(error);
}

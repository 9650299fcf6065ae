#include "window/hud.h"

#include <stdarg.h>

#include "base/clock.h"
#include "window/keys.h"

enum { TEXT_SIZE = 15, MARGIN = 10, AVERAGE_MS = 400, NOTICE_SECONDS = 3 };
enum { FIRST_PASS_LINE = 8, BAR_COLUMN = 24, BAR_COLUMNS = 10 }; // in the text of hud_paint_timings

static const Rgba white = {1, 1, 1, 1}, shade = {0.05f, 0.06f, 0.08f, 0.78f};
static const Rgba red = {0.55f, 0.06f, 0.06f, 0.94f}, amber = {1, 0.72f, 0.25f, 1};

void hud_notice(Hud *hud, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(hud->notice, sizeof hud->notice, format, arguments);
    va_end(arguments);
    hud->notice_until = clock_seconds() + NOTICE_SECONDS;
}

void hud_add_frame(Hud *hud, FrameTimes times, const gn_stats *render) {
    FrameTimes *sums = &hud->sums;
    *sums = (FrameTimes){sums->wall + times.wall, sums->view + times.view, sums->script + times.script};
    const double frames = ++hud->frames;
    if (sums->wall < AVERAGE_MS)
        return;
    hud->means = (FrameTimes){sums->wall / frames, sums->view / frames, sums->script / frames};
    hud->render = *render;
    *sums = (FrameTimes){0}, hud->frames = 0;
}

void hud_paint_timings(const Hud *hud, const gn_frame *frame, Painter *painter) {
    const gn_stats *render = &hud->render;
    char text[1024 + 40 * GN_MAX_PASSES];
    int length =
        snprintf(text, sizeof text,
                 "%-*.*s\n%ux%u, %ux MSAA, %.0f MB\n%u instances, EV %.1f\n%u point, %u spot lights\n"
                 "%-15s%8.2f ms %4.0f/s\n%-15s%8.2f\n%-15s%8.2f\n%-15s%8.2f",
                 BAR_COLUMN + BAR_COLUMNS, BAR_COLUMN + BAR_COLUMNS, render->device ? render->device : "",
                 frame->width, frame->height, frame->msaa, (double)render->gpu_bytes / (1 << 20),
                 render->instances, render->exposure_ev, render->point_lights, render->spot_lights, "Frame",
                 hud->means.wall, 1000 / MAX(hud->means.wall, 1), "Ticks", hud->means.script, "CPU",
                 hud->means.view + render->cpu_ms, "GPU", render->gpu_ms);
    for (uint32_t i = 0; i < render->pass_count; i++)
        length += snprintf(text + length, sizeof text - length, "\n %-14.14s%8.2f", render->passes[i].name,
                           MIN(render->passes[i].ms, 99999));
    const Rect cell =
        painter_panel(painter, &(Panel){text, TEXT_SIZE, white, shade, PANEL_TOP_RIGHT, -MARGIN, MARGIN})
            .cell;
    for (uint32_t i = 0; render->gpu_ms > 0 && i < render->pass_count; i++) {
        const float share = (float)MIN(render->passes[i].ms / render->gpu_ms, 1);
        painter_rect(painter,
                     (Rect){cell.x + BAR_COLUMN * cell.width,
                            cell.y + (FIRST_PASS_LINE + i + 0.2f) * cell.height,
                            share * BAR_COLUMNS * cell.width, cell.height / 2},
                     amber);
    }
}

void hud_paint_keys(Painter *painter) {
    char text[2048] = "Drag   Turn the camera\nWheel  Move in and out\nWASDQE Fly, faster with Shift";
    size_t length = strlen(text);
    for (const ToolKey *key = tool_keys; key->number; key++)
        length += snprintf(text + length, sizeof text - length, "\nF%-5d %s", key->number, key->help);
    painter_panel(painter, &(Panel){text, TEXT_SIZE, white, shade, PANEL_TOP_LEFT, MARGIN, MARGIN});
}

void hud_paint_problem(const char *message, Painter *painter) {
    painter_panel(painter, &(Panel){message, TEXT_SIZE, white, red, PANEL_BOTTOM_LEFT, MARGIN, -MARGIN});
}

void hud_paint_welcome(Painter *painter) {
    painter_panel(painter, &(Panel){"Drop a place, a model or a level here", 20, white, shade, PANEL_CENTER});
}

void hud_paint_notice(const Hud *hud, Painter *painter) {
    if (clock_seconds() < hud->notice_until)
        painter_panel(painter, &(Panel){hud->notice, TEXT_SIZE, white, shade, PANEL_TOP, 0, MARGIN});
}

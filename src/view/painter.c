#include "view/painter.h"

#include <string.h>

#include "view/font.h"

enum {
    MAX_EXACT_SIZE = 32, // text up to this size has a font of its own
    LARGE_SIZE = 64,     // and larger text scales this one, which bounds the memory that fonts take
    MAX_COLUMNS = 1024,
    MAX_QUADS = 1 << 17, // twice the characters that fill a 4K screen
};

#define LINE_SPACING 1.15f // these two are in text sizes
#define PADDING 0.5f

// One line as it will be shown.
typedef struct Line {
    const char *start;
    size_t bytes, columns;
} Line;

struct Painter {
    gn_renderer *renderer;
    BakedFont fonts[MAX_EXACT_SIZE + 1]; // by size, with the large one at zero
    float width, height, scale;
    Quads quads;
    Array(Line) lines; // these two are scratch space
    Array(const Entity *) labels;
    Error failure;
};

Painter *painter_create(gn_renderer *renderer, Error *error) {
    Painter *painter = calloc(1, sizeof *painter);
    if (painter)
        painter->renderer = renderer;
    else
        (void)error_memory(error);
    return painter;
}

void painter_destroy(Painter *painter) {
    if (!painter)
        return;
    for (BakedFont *font = painter->fonts; font <= &painter->fonts[MAX_EXACT_SIZE]; font++) {
        gn_texture_destroy(painter->renderer, font->texture);
        font_destroy(font);
    }
    array_free(&painter->quads), array_free(&painter->lines), array_free(&painter->labels);
    free(painter);
}

void painter_begin(Painter *painter, const gn_frame *frame, float scale) {
    painter->width = frame->width, painter->height = frame->height, painter->scale = scale;
    painter->quads.count = 0;
    painter->failure.status = GN_OK;
}

bool painter_finish(Painter *painter, gn_frame *frame, Error *error) {
    frame->quads = painter->quads.items;
    frame->quad_count = painter->quads.count;
    return !painter->failure.status ||
           error_set(error, painter->failure.status, "%s", painter->failure.message);
}

static bool has_room(const Painter *painter) {
    return !painter->failure.status && painter->quads.count < MAX_QUADS;
}

static void require_memory(Painter *painter, bool allocated) {
    if (!allocated)
        (void)error_memory(&painter->failure);
}

static Rect scale_rect(Rect rect, float scale) {
    return (Rect){rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale};
}

void painter_rect(Painter *painter, Rect rect, Rgba color) {
    rect = scale_rect(rect, painter->scale);
    const gn_quad quad = {rect.x, rect.y, rect.width, rect.height,
                          .color = {color.r, color.g, color.b, color.a}};
    if (color.a > 0 && has_room(painter))
        require_memory(painter, array_push(&painter->quads, quad));
}

// Null on failure.
static const BakedFont *font_of_size(Painter *painter, uint32_t size) {
    const bool exact = size <= MAX_EXACT_SIZE;
    BakedFont *font = &painter->fonts[exact ? size : 0];
    if (!font->glyphs && font_create(font, exact ? size : LARGE_SIZE, &painter->failure))
        font->texture = gn_texture_create(painter->renderer, &font->atlas, &painter->failure);
    return font->texture.id ? font : NULL;
}

// Takes a line of at most `limit` characters off the front of `*text`, breaking at a space if it can.
static Line take_line(const char **text, size_t limit) {
    Line line = {*text}, to_last_space = line;
    for (char byte; (byte = line.start[line.bytes]) && byte != '\n'; line.bytes++) {
        const bool starts_character = (byte & 0xC0) != 0x80;
        if (byte == ' ')
            to_last_space = line;
        if ((starts_character && line.columns == limit) || line.bytes == 4 * MAX_COLUMNS) {
            line = to_last_space.columns ? to_last_space : line;
            break;
        }
        line.columns += starts_character && byte != '\r';
    }
    *text += line.bytes;
    *text += **text == '\n' || **text == ' ';
    return line;
}

// Fills painter->lines, and returns the characters in the longest.
static size_t break_lines(Painter *painter, const char *text, float columns) {
    size_t widest = 0;
    painter->lines.count = 0;
    while (*text) {
        const Line line = take_line(&text, (size_t)CLAMP(columns, 1, MAX_COLUMNS));
        require_memory(painter, array_push(&painter->lines, line));
        widest = MAX(widest, line.columns);
    }
    return widest;
}

static void paint_line(Painter *painter, const BakedFont *font, Line line, Rect cell, Rgba color) {
    if (cell.y > painter->height || cell.y + cell.height < 0 || !has_room(painter))
        return;
    char text[4 * MAX_COLUMNS + 1];
    memcpy(text, line.start, line.bytes);
    text[line.bytes] = 0;
    const size_t first = painter->quads.count;
    require_memory(painter, font_layout(font, text, 0, 0, (float[]){color.r, color.g, color.b, color.a},
                                        &painter->quads));
    const float zoom = cell.width / font->advance;
    for (size_t i = first; i < painter->quads.count; i++) {
        gn_quad *quad = &painter->quads.items[i];
        quad->x = roundf(cell.x) + quad->x * zoom, quad->y = roundf(cell.y) + quad->y * zoom;
        quad->width *= zoom, quad->height *= zoom;
    }
}

PanelLayout painter_panel(Painter *painter, const Panel *panel) {
    const float size = MAX(roundf(panel->text_size * painter->scale), 4);
    const BakedFont *font = has_room(painter) ? font_of_size(painter, (uint32_t)size) : NULL;
    if (!font)
        return (PanelLayout){0};
    const float advance = font->advance * size / font->line_height, padding = roundf(size * PADDING);
    const float line_height = roundf(size * LINE_SPACING);
    const div_t anchor = div(panel->anchor, 3);
    const float across = 0.5f * anchor.rem, down = 0.5f * anchor.quot;

    Rect box = scale_rect((Rect){panel->x, panel->y, panel->width, panel->height}, painter->scale);
    const float room = box.width > 0 ? box.width : MAX(painter->width - fabsf(box.x), painter->width / 2);
    const float text_width = advance * break_lines(painter, panel->text, (room - 2 * padding) / advance);
    const float text_height = line_height * painter->lines.count - (line_height - size);
    box.width = box.width > 0 ? box.width : text_width + 2 * padding;
    box.height = box.height > 0 ? box.height : text_height + 2 * padding;
    box.x = roundf(box.x + across * (painter->width - box.width));
    box.y = roundf(box.y + down * (painter->height - box.height));
    painter_rect(painter, scale_rect(box, 1 / painter->scale), panel->background);

    const Rect first = {box.x + padding, box.y + padding, advance, line_height};
    float y = first.y + panel->aligned * down * (box.height - 2 * padding - text_height);
    array_each (line, &painter->lines) {
        const float x =
            first.x + panel->aligned * across * (box.width - 2 * padding - advance * line->columns);
        paint_line(painter, font, *line, (Rect){x, y, advance, line_height}, panel->color);
        y += line_height;
    }
    return (PanelLayout){scale_rect(box, 1 / painter->scale), scale_rect(first, 1 / painter->scale)};
}

static int compare_ages(const void *a, const void *b) {
    const EntityId first = (*(const Entity *const *)a)->id, second = (*(const Entity *const *)b)->id;
    return (first > second) - (first < second);
}

static Rgba rgba_of(Vec3 color, double alpha) {
    return (Rgba){color.x, color.y, color.z, alpha};
}

void painter_labels(Painter *painter, const World *world) {
    painter->labels.count = 0;
    if (!world_count(world, COMPONENT_LABEL))
        return;
    world_each (entity, world, COMPONENT_LABEL) {
        require_memory(painter, array_push(&painter->labels, entity));
    }
    qsort(painter->labels.items, painter->labels.count, sizeof *painter->labels.items, compare_ages);
    array_each (entity, &painter->labels) {
        const Label *label = entity_component(*entity, COMPONENT_LABEL);
        const bool empty = !blob_text(label->text)[0] && !label->width && !label->height;
        if (label->visible && !empty)
            painter_panel(painter,
                          &(Panel){blob_text(label->text), label->text_size, rgba_of(label->text_color, 1),
                                   rgba_of(label->background, label->background_opacity), label->anchor,
                                   label->x, label->y, label->width, label->height, .aligned = true});
    }
}

#include "view/font.h"

#include <limits.h>
#include <math.h>
#include <stb_truetype.h>
#include <string.h>
#include <wchar.h>

enum { FIRST_GLYPH = ' ', GLYPH_COUNT = 0x460 - FIRST_GLYPH, ATLAS_COLUMNS = 32 };

__asm__(".pushsection .rodata\n"
        ".balign 16\n"
        "font_file: .incbin \"" GNOMON_FONT_FILE "\"\n"
        ".popsection");
extern const uint8_t font_file[] __attribute__((visibility("hidden")));

bool font_create(BakedFont *font, float line_height, Error *error) {
    const uint32_t side = (uint32_t)ceilf(line_height + 2) * ATLAS_COLUMNS;
    const size_t texels = (size_t)side * side;
    uint8_t *rgba = malloc(texels * 4);
    stbtt_bakedchar *glyphs = calloc(GLYPH_COUNT, sizeof *glyphs);
    *font = (BakedFont){.atlas = {side, side, rgba},
                        .line_height = line_height,
                        .glyphs = glyphs,
                        .utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    if (!rgba || !glyphs) {
        font_destroy(font);
        return error_memory(error);
    }
    stbtt_BakeFontBitmap(font_file, 0, line_height, rgba, side, side, FIRST_GLYPH, GLYPH_COUNT, glyphs);
    for (size_t i = texels; i-- > 0;) // widens in place, so from the end
        memcpy(rgba + 4 * i, (uint8_t[]){255, 255, 255, rgba[i]}, 4);

    float descent, gap;
    stbtt_GetScaledFontVMetrics(font_file, 0, line_height, &font->ascent, &descent, &gap);
    font->advance = roundf(glyphs[0].xadvance);
    return true;
}

void font_destroy(BakedFont *font) {
    free((void *)font->atlas.rgba);
    free(font->glyphs);
    if (font->utf8)
        freelocale(font->utf8);
    *font = (BakedFont){0};
}

// Takes one character off the front of `text`. One that the font lacks, or a stray byte, becomes '?'.
static wchar_t next_character(const BakedFont *font, const char **text) {
    wchar_t character;
    locale_t before = uselocale(font->utf8);
    const size_t size = mbrtowc(&character, *text, MB_LEN_MAX, &(mbstate_t){0});
    uselocale(before);
    const bool valid = size <= MB_LEN_MAX;
    *text += valid ? size : 1;
    return valid && character < FIRST_GLYPH + GLYPH_COUNT ? character : '?';
}

float font_measure(const BakedFont *font, const char *text) {
    size_t column = 0, widest = 0;
    while (*text) {
        column = next_character(font, &text) == '\n' ? 0 : column + 1;
        widest = MAX(widest, column);
    }
    return (float)widest * font->advance;
}

bool font_layout(const BakedFont *font, const char *text, float x, float y, const float color[4],
                 Quads *quads) {
    for (float pen = x; *text;) {
        const wchar_t character = next_character(font, &text);
        if (character > ' ') {
            stbtt_aligned_quad box;
            stbtt_GetBakedQuad(font->glyphs, font->atlas.width, font->atlas.height, character - FIRST_GLYPH,
                               &(float){pen}, &(float){y + font->ascent}, &box, true);
            gn_quad quad = {box.x0,
                            box.y0,
                            box.x1 - box.x0,
                            box.y1 - box.y0,
                            {box.s0, box.t0, box.s1, box.t1},
                            .texture = font->texture};
            memcpy(quad.color, color, sizeof quad.color);
            if (!array_push(quads, quad))
                return false;
        }
        pen = character == '\n' ? x : pen + font->advance;
        y += character == '\n' ? font->line_height : 0;
    }
    return true;
}

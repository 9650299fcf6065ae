// The stock face, shirt and pants, painted from distances to simple shapes.
#include "assets/builtin/clothing.h"

#include <string.h>

#include "assets/builtin/canvas.h"
#include "assets/builtin/register.h"

// clang-format off
const Panel clothing_panels[PIECE_COUNT][SIDE_COUNT] = {
    {{231, 74, 128, 128}, {427, 74, 128, 128}, {361, 74, 64, 128},  {165, 74, 64, 128},  {231, 8, 128, 64},  {231, 204, 128, 64}},
    {{308, 355, 64, 128}, {440, 355, 64, 128}, {374, 355, 64, 128}, {506, 355, 64, 128}, {308, 289, 64, 64}, {308, 485, 64, 64}},
    {{217, 355, 64, 128}, {85, 355, 64, 128},  {19, 355, 64, 128},  {151, 355, 64, 128}, {217, 289, 64, 64}, {217, 485, 64, 64}},
};
// clang-format on

enum { FACE_SIZE = 256 };

// sRGB, as 0xRRGGBB.
enum {
    JACKET = 0x1F7F93,
    JACKET_TRIM = 0x15566A,
    WHITE = 0xF2EFE6,
    ORANGE = 0xF29A2E,
    DENIM = 0x2F4468,
    DENIM_SEAM = 0x52688F,
    LEATHER = 0x4A2F1E,
    SHOE = 0xB83A2E,
    INK = 0x231A17,
    BLUSH = 0xE8705F,
};

typedef struct Paint {
    float color[3], alpha;
} Paint;

// A point on one side of a limb, in studs: x from the middle, y down from the top.
typedef struct Spot {
    Piece piece;
    Side side;
    float x, y;
} Spot;

static void lay(Paint *paint, uint32_t color, float opacity) {
    if (opacity <= 0)
        return;
    paint->alpha += (1 - paint->alpha) * opacity;
    for (int i = 0; i < 3; i++)
        paint->color[i] =
            mix(paint->color[i], (float)(color >> (16 - 8 * i) & 255) / 255, opacity / paint->alpha);
}

// Paints where `distance` is below zero, with an edge about a texel soft.
static void fill(Paint *paint, uint32_t color, float distance) {
    lay(paint, color, ramp(0.008f, -0.008f, distance));
}

static float band(float value, float from, float to) {
    return MAX(from - value, value - to);
}

static float box(float x, float y, float left, float top, float right, float bottom) {
    return MAX(band(x, left, right), band(y, top, bottom));
}

static void paint_sleeve(Paint *paint, Spot at) {
    if (at.side == SIDE_BOTTOM)
        return;
    fill(paint, JACKET, at.y - 1.5f);
    if (at.side == SIDE_TOP)
        return;
    fill(paint, WHITE, band(at.y, 0.5f, 0.6f));
    fill(paint, ORANGE, band(at.y, 0.66f, 0.76f));
    fill(paint, JACKET_TRIM, band(at.y, 1.36f, 1.52f));
}

// An open jacket over a T-shirt. It ends above the belt, which belongs to the pants.
static void paint_shirt(Paint *paint, Spot at) {
    if (at.piece != PIECE_TORSO) {
        paint_sleeve(paint, at);
        return;
    }
    if (at.side == SIDE_BOTTOM)
        return;
    const float x = fabsf(at.x), y = at.y;
    fill(paint, JACKET, y - 1.7f);
    if (at.side == SIDE_TOP) {
        fill(paint, JACKET_TRIM, x - 0.52f);
        return;
    }
    fill(paint, JACKET_TRIM, band(y, 1.56f, 1.72f));
    if (at.side == SIDE_FRONT) {
        const float opening = x - 0.24f - 0.16f * ramp(0.6f, 0, y);
        fill(paint, JACKET_TRIM, MAX(opening - 0.1f, y - 1.7f));
        fill(paint, WHITE, MAX(opening, y - 1.72f));
        fill(paint, ORANGE, length(x, y - 0.68f) - 0.14f);
        fill(paint, JACKET_TRIM, MAX(fabsf(x - 0.66f + 0.4f * (y - 1.2f)) - 0.025f, band(y, 1.02f, 1.38f)));
    } else if (at.side == SIDE_BACK) { // a sun, half risen
        fill(paint, JACKET_TRIM, MAX(x - 0.52f, y - 0.14f));
        fill(paint, ORANGE, MAX(length(x, y - 0.95f) - 0.42f, y - 0.95f));
        fill(paint, WHITE, box(x, y, -1, 1.02f, 0.56f, 1.09f));
        fill(paint, WHITE, box(x, y, -1, 1.16f, 0.32f, 1.22f));
    }
}

static void paint_waist(Paint *paint, Spot at) {
    if (at.side == SIDE_BOTTOM)
        lay(paint, DENIM, 1);
    if (at.side >= SIDE_TOP)
        return;
    fill(paint, DENIM, 1.6f - at.y);
    fill(paint, LEATHER, band(at.y, 1.7f, 1.86f));
    if (at.side == SIDE_FRONT)
        fill(paint, ORANGE, box(at.x, at.y, -0.12f, 1.72f, 0.12f, 1.87f));
}

// Jeans and trainers.
static void paint_pants(Paint *paint, Spot at) {
    if (at.piece == PIECE_TORSO) {
        paint_waist(paint, at);
        return;
    }
    lay(paint, at.side == SIDE_BOTTOM ? WHITE : DENIM, 1);
    if (at.side >= SIDE_TOP)
        return;
    const float x = fabsf(at.x), y = at.y;
    if (at.side == SIDE_FRONT)
        lay(paint, DENIM_SEAM, 0.45f * ramp(0.45f, 0, length(x, 0.6f * (y - 0.75f))));
    else if (at.side == SIDE_BACK)
        fill(paint, DENIM_SEAM, fabsf(box(x, y, -1, 0.14f, 0.24f, 0.56f - 0.3f * x)) - 0.012f);
    else
        fill(paint, DENIM_SEAM, x - 0.012f);
    fill(paint, DENIM_SEAM, 1.46f - y);
    fill(paint, SHOE, 1.58f - y);
    fill(paint, WHITE, 1.87f - y);
    if (at.side == SIDE_FRONT)
        fill(paint, WHITE, MAX(x - 0.2f, fabsf(fabsf(y - 1.71f) - 0.045f) - 0.018f));
}

// x runs from the middle and y from the top, in widths of the face.
static void paint_face(Paint *paint, float x, float y) {
    const float out = fabsf(x);
    lay(paint, BLUSH, 0.35f * ramp(0.085f, 0.02f, length(0.8f * (out - 0.27f), y - 0.59f)));
    fill(paint, INK, length(out - 0.165f, MAX(fabsf(y - 0.44f) - 0.028f, 0.0f)) - 0.046f);
    fill(paint, WHITE, length(x - (x < 0 ? -0.15f : 0.18f), y - 0.408f) - 0.016f);
    fill(paint, INK,
         MAX(fabsf(length(out - 0.165f, y - 0.46f) - 0.165f) - 0.011f, box(out, y, 0.1f, 0, 0.24f, 0.4f)));
    const float mouth = MAX(length(x, y - 0.6f) - 0.16f, 0.625f - y);
    fill(paint, INK, mouth);
    fill(paint, WHITE, MAX(mouth + 0.016f, y - 0.675f));
    fill(paint, BLUSH, MAX(mouth + 0.014f, length(x, y - 0.8f) - 0.09f));
}

static void put(Image *image, int x, int y, const Paint *paint) {
    uint8_t *out = image->rgba + ((size_t)y * image->width + x) * 4;
    for (int i = 0; i < 3; i++)
        out[i] = unorm8(paint->color[i]);
    out[3] = unorm8(paint->alpha);
}

// Paints each panel and `margin` texels round it.
static void paint_panels(Image *image, void (*painter)(Paint *, Spot), int margin) {
    for (int i = 0; i < PIECE_COUNT * SIDE_COUNT; i++) {
        Spot at = {(Piece)(i / SIDE_COUNT), (Side)(i % SIDE_COUNT)};
        const Panel panel = clothing_panels[at.piece][at.side];
        for (int y = -margin; y < panel.height + margin; y++) {
            for (int x = -margin; x < panel.width + margin; x++) {
                at.x = ((float)x + 0.5f - 0.5f * (float)panel.width) / CLOTHING_TEXELS_PER_STUD;
                at.y = ((float)y + 0.5f) / CLOTHING_TEXELS_PER_STUD;
                Paint paint = {0};
                painter(&paint, at);
                put(image, panel.x + x, panel.y + y, &paint);
            }
        }
    }
}

typedef struct Garment {
    const char *name;
    void (*painter)(Paint *paint, Spot at);
} Garment;

static const Garment shirt = {"StockShirt", paint_shirt}, pants = {"StockPants", paint_pants};

static bool make_garment(Store *store, const void *argument, Error *error) {
    const Garment *garment = argument;
    Image *image = image_create(CLOTHING_WIDTH, CLOTHING_HEIGHT, error);
    if (!image)
        return false;
    memset(image->rgba, 0, (size_t)CLOTHING_WIDTH * CLOTHING_HEIGHT * 4);
    // The wide margin keeps mips from fraying at the seams; the narrow one settles where panels meet.
    paint_panels(image, garment->painter, 8);
    paint_panels(image, garment->painter, 1);
    store_fulfil(store, asset_id_of_key(garment->name), image);
    return true;
}

static bool make_face(Store *store, const void *name, Error *error) {
    Image *image = image_create(FACE_SIZE, FACE_SIZE, error);
    if (!image)
        return false;
    for (int y = 0; y < FACE_SIZE; y++) {
        for (int x = 0; x < FACE_SIZE; x++) {
            Paint paint = {0};
            paint_face(&paint, ((float)x + 0.5f) / FACE_SIZE - 0.5f, ((float)y + 0.5f) / FACE_SIZE);
            put(image, x, y, &paint);
        }
    }
    store_fulfil(store, asset_id_of_key(name), image);
    return true;
}

bool clothing_register(Store *store, Error *error) {
    static const char face[] = "StockFace";
    return builtin_promise(store, ASSET_IMAGE, face, make_face, face, error) &&
           builtin_promise(store, ASSET_IMAGE, shirt.name, make_garment, &shirt, error) &&
           builtin_promise(store, ASSET_IMAGE, pants.name, make_garment, &pants, error);
}

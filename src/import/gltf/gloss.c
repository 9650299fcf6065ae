// KHR_materials_pbrSpecularGlossiness. A surface of base colour c and metallic m reflects
// diffuse = c (1 - m) (1 - F) and specular = F (1 - m) + c m, where F is a dielectric's reflectance.
// Eliminating c between their brightnesses leaves a quadratic in m.
#include <string.h>

#include "assets/finite.h"
#include "base/color.h"
#include "import/gltf/reader.h"

#define DIELECTRIC 0.04f

static float brightness(const float c[3]) {
    return sqrtf(0.299f * c[0] * c[0] + 0.587f * c[1] * c[1] + 0.114f * c[2] * c[2]);
}

// Turns `color` from diffuse to base, and gives metallic.
static float solve_metallic(float color[3], const float specular[3]) {
    const float left = (1 - MAX(MAX(specular[0], specular[1]), specular[2])) / (1 - DIELECTRIC);
    const float shine = brightness(specular);
    if (!(shine > DIELECTRIC))
        return 0;
    const float b = brightness(color) * left + shine - 2 * DIELECTRIC;
    const float metallic =
        saturate((sqrtf(b * b + 4 * DIELECTRIC * (shine - DIELECTRIC)) - b) / (2 * DIELECTRIC));
    // The two equations, added, give c with no division by m or by 1 - m.
    for (int i = 0; i < 3; i++)
        color[i] = saturate(color[i] * left + specular[i] - DIELECTRIC * (1 - metallic));
    return metallic;
}

typedef struct Bake {
    const Image *diffuse, *gloss; // either may be null
    Image *albedo, *surface;
    float linear[256];
} Bake;

// The nearest texel, with its colour made linear, multiplies `value`.
static void apply_texel(const Bake *bake, const Image *image, size_t x, size_t y, float value[4]) {
    if (!image)
        return;
    const size_t column = x * image->width / bake->albedo->width,
                 row = y * image->height / bake->albedo->height;
    const uint8_t *texel = image->rgba + 4 * (row * image->width + column);
    for (int i = 0; i < 4; i++)
        value[i] *= i < 3 ? bake->linear[texel[i]] : texel[i] / 255.0f;
}

static uint8_t to_byte(float value) {
    return lrintf(saturate(value) * 255);
}

static void bake_texels(Bake *bake, const Draft *draft) {
    for (int i = 0; i < 256; i++)
        bake->linear[i] = linear_from_srgb(i / 255.0f);
    uint8_t *albedo = bake->albedo->rgba, *surface = bake->surface->rgba;
    for (size_t y = 0; y < bake->albedo->height; y++)
        for (size_t x = 0; x < bake->albedo->width; x++, albedo += 4, surface += 4) {
            const float *tint = draft->material.tint, *specular = draft->specular;
            float color[4] = {tint[0], tint[1], tint[2], tint[3]},
                  gloss[4] = {specular[0], specular[1], specular[2], draft->glossiness};
            apply_texel(bake, bake->diffuse, x, y, color);
            apply_texel(bake, bake->gloss, x, y, gloss);
            const float metallic = solve_metallic(color, gloss);
            for (int i = 0; i < 4; i++)
                albedo[i] = to_byte(i < 3 ? srgb_from_linear(color[i]) : color[i]);
            memcpy(surface, (uint8_t[]){255, to_byte(1 - gloss[3]), to_byte(metallic), 255}, 4);
        }
}

static const Image *image_in(const Gltf *gltf, const Draft *draft, gn_map_slot slot) {
    return draft->jobs[slot] == MODEL_NONE ? NULL : gltf->jobs.items[draft->jobs[slot]].asset.object;
}

static bool same_mapping(const gn_map *a, const gn_map *b) {
    bool same = a->uv_set == b->uv_set;
    for (size_t i = 0; i < COUNT_OF(a->transform); i++)
        same &= a->transform[i] == b->transform[i];
    return same;
}

// A diffuse texture that lies differently from the other cannot be merged with it, and stays the albedo.
static bool bake_textures(Bake *bake, Draft *draft, Error *error) {
    Material *material = &draft->material;
    gn_map *maps = material->maps;
    const bool apart =
        bake->diffuse && bake->gloss && !same_mapping(&maps[GN_MAP_ALBEDO], &maps[GN_MAP_ROUGHNESS]);
    if (apart)
        bake->diffuse = NULL;
    const Image *a = bake->diffuse ? bake->diffuse : bake->gloss, *b = bake->gloss ? bake->gloss : a;
    bake->albedo = image_create(MAX(a->width, b->width), MAX(a->height, b->height), error);
    bake->surface = bake->albedo ? image_create(bake->albedo->width, bake->albedo->height, error) : NULL;
    if (!bake->surface)
        return false;
    bake_texels(bake, draft);

    maps[GN_MAP_METALLIC] = maps[GN_MAP_ROUGHNESS] = maps[bake->gloss ? GN_MAP_ROUGHNESS : GN_MAP_ALBEDO];
    material->metallic = material->roughness = 1;
    draft->jobs[GN_MAP_ROUGHNESS] = MODEL_NONE;
    if (!apart) {
        maps[GN_MAP_ALBEDO] = maps[bake->diffuse ? GN_MAP_ALBEDO : GN_MAP_ROUGHNESS];
        memcpy(material->tint, (float[]){1, 1, 1, 1}, sizeof material->tint);
        draft->jobs[GN_MAP_ALBEDO] = MODEL_NONE;
    }
    const uint32_t width = bake->albedo->width, height = bake->albedo->height;
    return (apart || asset_from_pixels(&draft->baked[0], bake->albedo->rgba, width, height, error)) &&
           asset_from_pixels(&draft->baked[1], bake->surface->rgba, width, height, error);
}

bool gltf_convert_glossy(const Gltf *gltf, Draft *draft, Error *error) {
    Bake bake = {image_in(gltf, draft, GN_MAP_ALBEDO), image_in(gltf, draft, GN_MAP_ROUGHNESS)};
    if (!bake.gloss && (!bake.diffuse || brightness(draft->specular) <= DIELECTRIC)) {
        draft->material.metallic = solve_metallic(draft->material.tint, draft->specular);
        draft->material.roughness = saturate(1 - draft->glossiness);
        return true;
    }
    const bool ok = bake_textures(&bake, draft, error);
    free(bake.albedo);
    free(bake.surface);
    return ok;
}

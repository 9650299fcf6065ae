// Reads materials, and plans the images that they use.
#include <string.h>

#include "import/gltf/reader.h"

enum { FILTER_NEAREST = 9728, WRAP_CLAMP = 33071, WRAP_MIRROR = 33648 };
#define MAX_PIXELS (1ull << 31) // 128 textures of 4096 by 4096, which take 8 GiB

static bool plan_image(Gltf *gltf, uint32_t index, uint64_t *job, Error *error) {
    if (gltf_planned(gltf, PLAN_IMAGE, index, job))
        return true;
    const json_t *json = json_array_get(gltf->list.images, index);
    const char *uri = field_text(json, "uri", NULL, error);
    const uint32_t view =
        uri ? MODEL_NONE : field_required_index(json, "bufferView", gltf->list.views, error);
    Slice file = view == MODEL_NONE ? (Slice){0} : gltf->views.items[view].bytes;
    uint32_t width, height;
    gn_texture_format format;
    if (!sound(error) || (uri && !gltf_fetch(gltf, uri, &file, error)))
        return error_within(error, "image %u", index);
    if (!image_measure(file.data, file.size, &width, &height, &format, error) ||
        !(format == GN_TEXTURE_RGBA8 || error_input(error, "glTF has no HDR images")))
        return gltf_blame_image(gltf, index, error);

    const uint64_t pixels = (uint64_t)width * height;
    gltf->pixel_count += pixels;
    if (gltf->pixel_count > MAX_PIXELS)
        return error_input(error, "the images are over the limit of %llu pixels in all", MAX_PIXELS);
    *job = gltf->jobs.count;
    return gltf_spend(gltf, file.size, error) && gltf_plan(gltf, PLAN_IMAGE, index, *job, error) &&
           (array_push(&gltf->jobs, (Job){.image = file, .index = index, .cost = pixels}) ||
            error_memory(error));
}

bool gltf_blame_image(const Gltf *gltf, uint32_t index, Error *error) {
    const char *uri = json_string_value(json_object_get(json_array_get(gltf->list.images, index), "uri"));
    return uri && !uri_is_data(uri) ? error_within(error, "%s", uri) : error_within(error, "image %u", index);
}

static gn_wrap read_wrap(const json_t *sampler, const char *key, Error *error) {
    const uint64_t mode = field_whole(sampler, key, 0, error);
    return mode == WRAP_CLAMP ? GN_WRAP_CLAMP : mode == WRAP_MIRROR ? GN_WRAP_MIRROR : GN_WRAP_REPEAT;
}

// Scales, turns anticlockwise as seen on the image, and then moves.
static void read_transform(const json_t *json, gn_map *map, Error *error) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    field_floats(json, "offset", offset, 2, error);
    field_floats(json, "scale", scale, 2, error);
    const double angle = field_number(json, "rotation", 0, error);
    const float c = cos(angle), s = sin(angle);
    const float transform[] = {c * scale[0],     s * scale[1], offset[0],
                               0 - s * scale[0], c * scale[1], offset[1]};
    memcpy(map->transform, transform, sizeof transform);
}

// For now the map's `uv_set` is the file's. Gives the reference, for its other fields.
static const json_t *read_map(Gltf *gltf, Draft *draft, gn_map_slot slot, const json_t *owner,
                              const char *key, Error *error) {
    const json_t *info = field_object(owner, key, error);
    if (!info)
        return NULL;
    const json_t *textures = gltf->list.textures, *samplers = gltf->list.samplers;
    const json_t *texture = json_array_get(textures, field_required_index(info, "index", textures, error)),
                 *sampler = json_array_get(samplers, field_index(texture, "sampler", samplers, error)),
                 *webp = field_extension(texture, "EXT_texture_webp", error),
                 *transform = field_extension(info, "KHR_texture_transform", error);
    const uint32_t image = field_index(webp ? webp : texture, "source", gltf->list.images, error);
    gn_map map = {.uv_set =
                      field_whole(transform, "texCoord", field_whole(info, "texCoord", 0, error), error),
                  .wrap_u = read_wrap(sampler, "wrapS", error),
                  .wrap_v = read_wrap(sampler, "wrapT", error),
                  .nearest = field_whole(sampler, "magFilter", 0, error) == FILTER_NEAREST};
    read_transform(transform, &map, error);
    uint64_t job;
    if (sound(error) && image != MODEL_NONE && plan_image(gltf, image, &job, error)) {
        draft->material.maps[slot] = map;
        draft->jobs[slot] = job;
    }
    return info;
}

// A mesh has two UV sets. They are the file's first two, unless the material needs others.
static void assign_uv_sets(Gltf *gltf, Draft *draft) {
    gn_map *maps = draft->material.maps;
    bool taken[2] = {false, false};
    for (int slot = 0; slot < GN_MAP_COUNT; slot++)
        if (draft->jobs[slot] != MODEL_NONE && maps[slot].uv_set < 2)
            taken[maps[slot].uv_set] = true;
    for (int slot = 0; slot < GN_MAP_COUNT; slot++) {
        uint32_t set = 0;
        while (set < 2 && maps[slot].uv_set != draft->uv_sets[set] && (taken[set] || maps[slot].uv_set < 2))
            set++;
        if (draft->jobs[slot] == MODEL_NONE)
            continue;
        if (set < 2)
            draft->uv_sets[set] = maps[slot].uv_set, taken[set] = true;
        else
            draft->jobs[slot] = MODEL_NONE, gltf->omitted[OMIT_UV_SETS] = true;
        maps[slot].uv_set = set % 2;
    }
}

static void read_glossy(Gltf *gltf, const json_t *json, Draft *draft, Error *error) {
    draft->glossy = true;
    draft->specular[0] = draft->specular[1] = draft->specular[2] = 1;
    field_floats(json, "specularFactor", draft->specular, 3, error);
    draft->glossiness = field_number(json, "glossinessFactor", 1, error);
    field_floats(json, "diffuseFactor", draft->material.tint, 4, error);
    read_map(gltf, draft, GN_MAP_ALBEDO, json, "diffuseTexture", error);
    read_map(gltf, draft, GN_MAP_ROUGHNESS, json, "specularGlossinessTexture", error);
}

static void read_metallic(Gltf *gltf, const json_t *json, Draft *draft, Error *error) {
    Material *material = &draft->material;
    field_floats(json, "baseColorFactor", material->tint, 4, error);
    read_map(gltf, draft, GN_MAP_ALBEDO, json, "baseColorTexture", error);
    if (material->unlit)
        return;
    material->metallic = field_number(json, "metallicFactor", 1, error);
    material->roughness = field_number(json, "roughnessFactor", 1, error);
    read_map(gltf, draft, GN_MAP_ROUGHNESS, json, "metallicRoughnessTexture", error);
    read_map(gltf, draft, GN_MAP_METALLIC, json, "metallicRoughnessTexture", error);
}

static void read_lit(Gltf *gltf, const json_t *json, Draft *draft, Error *error) {
    Material *material = &draft->material;
    const json_t *normal = read_map(gltf, draft, GN_MAP_NORMAL, json, "normalTexture", error),
                 *occlusion = read_map(gltf, draft, GN_MAP_OCCLUSION, json, "occlusionTexture", error),
                 *strength = field_extension(json, "KHR_materials_emissive_strength", error);
    material->normal_strength = field_number(normal, "scale", 1, error);
    material->occlusion_strength = field_number(occlusion, "strength", 1, error);
    read_map(gltf, draft, GN_MAP_EMISSIVE, json, "emissiveTexture", error);
    field_floats(json, "emissiveFactor", material->emission, 3, error);
    for (int i = 0; i < 3; i++)
        material->emission[i] *= field_number(strength, "emissiveStrength", 1, error);
}

static bool read_material(Gltf *gltf, const json_t *json, Draft *draft, Error *error) {
    static const char *const modes[] = {[GN_PIPELINE_OPAQUE] = "OPAQUE",
                                        [GN_PIPELINE_CUTOUT] = "MASK",
                                        [GN_PIPELINE_TRANSPARENT] = "BLEND",
                                        NULL};
    Material *material = &draft->material;
    material->pipeline = field_choice(json, "alphaMode", modes, GN_PIPELINE_OPAQUE, error);
    material->alpha_cutoff = field_number(json, "alphaCutoff", 0.5, error);
    material->two_sided = field_flag(json, "doubleSided", error);
    material->unlit = field_extension(json, "KHR_materials_unlit", error);
    material->tinted = true;

    const json_t *glossy = field_extension(json, "KHR_materials_pbrSpecularGlossiness", error);
    if (glossy && !material->unlit)
        read_glossy(gltf, glossy, draft, error);
    else
        read_metallic(gltf, field_object(json, "pbrMetallicRoughness", error), draft, error);
    if (!material->unlit)
        read_lit(gltf, json, draft, error);
    if (material->pipeline == GN_PIPELINE_OPAQUE)
        material->tint[3] = 1;
    assign_uv_sets(gltf, draft);
    return sound(error) && material_check(material, error);
}

bool gltf_plan_material(Gltf *gltf, uint32_t index, uint32_t *draft, Error *error) {
    uint64_t known = gltf->drafts.count;
    const bool planned = gltf_planned(gltf, PLAN_MATERIAL, index, &known);
    *draft = known;
    if (planned)
        return true;
    Draft made = {.material = gn_default_material(), .uv_sets = {0, 1}};
    for (int slot = 0; slot < GN_MAP_COUNT; slot++)
        made.jobs[slot] = MODEL_NONE;
    if (!read_material(gltf, json_array_get(gltf->list.materials, index), &made, error))
        return error_within(error, "material %u", index);
    return gltf_plan(gltf, PLAN_MATERIAL, index, known, error) &&
           (array_push(&gltf->drafts, made) || error_memory(error));
}

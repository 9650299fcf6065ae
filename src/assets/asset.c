#include "assets/asset.h"

#include <string.h>

#include "assets/archive.h"

const char *asset_kind_name(AssetKind kind) {
    static const char *const names[] = {"asset", "image", "mesh", "material", "model"};
    return names[kind];
}

static void begin_hash(crypto_generichash_state *hash) {
    // This picks the fastest BLAKE2b for the processor. If it fails, the portable one gives the same result.
    const int ignored __attribute__((unused)) = sodium_init();
    crypto_generichash_init(hash, NULL, 0, crypto_generichash_BYTES);
}

static AssetId end_hash(crypto_generichash_state *hash) {
    AssetId words[crypto_generichash_BYTES / sizeof(AssetId)];
    crypto_generichash_final(hash, (uint8_t *)words, sizeof words);
    return words[0] ? words[0] : 1;
}

AssetId asset_id_of_bytes(const void *data, size_t size) {
    crypto_generichash_state hash;
    begin_hash(&hash);
    crypto_generichash_update(&hash, data, size);
    return end_hash(&hash);
}

static void archive_object(Archive *archive, const Asset *asset) {
    if (asset->kind == ASSET_IMAGE)
        archive_bytes(archive, asset->file.items, asset->file.count);
    else if (asset->kind == ASSET_MESH)
        archive_mesh(archive, asset->object);
    else if (asset->kind == ASSET_MATERIAL)
        archive_material(archive, asset->object);
    else
        archive_model(archive, asset->object);
}

// An asset's bytes are one for its kind, and then the object.
static void write_asset(Archive *archive, const Asset *asset) {
    archive_bytes(archive, &(uint8_t){asset->kind}, 1);
    archive_object(archive, asset);
}

// Gives the asset its ID if all went well, and frees it if not.
static bool conclude(Asset *asset, bool ok) {
    if (!ok) {
        asset_free(asset);
        return false;
    }
    crypto_generichash_state hash;
    begin_hash(&hash);
    write_asset(&(Archive){.hash = &hash}, asset);
    asset->id = end_hash(&hash);
    return true;
}

bool asset_from_image_file(Asset *asset, const uint8_t *data, size_t size, Error *error) {
    *asset = (Asset){.kind = ASSET_IMAGE, .object = image_decode(data, size, error)};
    return conclude(asset, asset->object && (bytes_append(&asset->file, data, size) || error_memory(error)));
}

bool asset_from_pixels(Asset *asset, const uint8_t *rgba, uint32_t width, uint32_t height, Error *error) {
    Image *image = image_create(width, height, error);
    *asset = (Asset){.kind = ASSET_IMAGE, .object = image};
    if (image)
        memcpy(image->rgba, rgba, (size_t)width * height * 4);
    return conclude(asset, image && image_encode_png(rgba, width, height, &asset->file, error));
}

bool asset_from_mesh(Asset *asset, const gn_mesh_desc *desc, Error *error) {
    *asset = (Asset){.kind = ASSET_MESH, .object = mesh_create(desc, error)};
    return conclude(asset, asset->object);
}

bool asset_from_material(Asset *asset, const Material *material, Error *error) {
    *asset = (Asset){.kind = ASSET_MATERIAL, .object = malloc(sizeof *material)};
    if (asset->object)
        *(Material *)asset->object = *material;
    return conclude(asset, asset->object ? material_check(material, error) : error_memory(error));
}

bool asset_from_model(Asset *asset, Model *model, Error *error) {
    *asset = (Asset){.kind = ASSET_MODEL, .object = malloc(sizeof *model)};
    if (asset->object)
        *(Model *)asset->object = *model;
    else
        model_free(model);
    *model = (Model){0};
    return conclude(asset, asset->object ? model_check(asset->object, error) : error_memory(error));
}

bool asset_from_bytes(Asset *asset, AssetId id, const uint8_t *data, size_t size, Error *error) {
    static const size_t sizes[] = {
        [ASSET_MESH] = sizeof(Mesh), [ASSET_MATERIAL] = sizeof(Material), [ASSET_MODEL] = sizeof(Model)};
    *asset = (Asset){0};
    if (size == 0 || asset_id_of_bytes(data, size) != id)
        return error_input(error, "its bytes do not match its ID");
    if (data[0] == ASSET_NONE || data[0] > ASSET_MODEL)
        return error_input(error, "its kind, %d, is unknown", data[0]);
    if (data[0] == ASSET_IMAGE)
        return asset_from_image_file(asset, data + 1, size - 1, error);

    *asset = (Asset){.id = id, .kind = data[0], .object = calloc(1, sizes[data[0]])};
    if (!asset->object)
        return conclude(asset, error_memory(error));
    Archive archive = {.input = data + 1, .input_left = size - 1, .error = error};
    archive_object(&archive, asset);
    const bool ok =
        !archive.failed && (archive.input_left == 0 || error_input(error, "bytes follow its end"));
    return ok || conclude(asset, false);
}

bool asset_to_bytes(const Asset *asset, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    Archive archive = {.output = bytes, .error = error};
    write_asset(&archive, asset);
    if (archive.failed)
        array_free(bytes);
    return !archive.failed;
}

void asset_free(Asset *asset) {
    if (asset->kind == ASSET_MODEL && asset->object)
        model_free(asset->object);
    if (asset->kind == ASSET_MESH)
        mesh_destroy(asset->object);
    else
        free(asset->object);
    free(asset->file.items);
    *asset = (Asset){0};
}

bool asset_each_reference(const Asset *asset, bool (*visit)(void *context, AssetId id, AssetKind kind),
                          void *context) {
    if (asset->kind == ASSET_MATERIAL) {
        const Material *material = asset->object;
        for (const gn_map *map = material->maps; map < material->maps + GN_MAP_COUNT; map++)
            if (map->texture.id && !visit(context, map->texture.id, ASSET_IMAGE))
                return false;
    } else if (asset->kind == ASSET_MODEL) {
        const Model *model = asset->object;
        array_each (primitive, &model->primitives)
            if (!visit(context, primitive->mesh, ASSET_MESH) ||
                (primitive->material && !visit(context, primitive->material, ASSET_MATERIAL)))
                return false;
        array_each (part, &model->parts)
            if (part->material && !visit(context, part->material, ASSET_MATERIAL))
                return false;
    }
    return true;
}

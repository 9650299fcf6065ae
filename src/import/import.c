#include "import/import.h"

#include <libgen.h>
#include <string.h>

#include "assets/model_flatten.h"
#include "base/c_locale.h"
#include "base/file.h"
#include "import/gltf/gltf.h"
#include "import/roblox/roblox.h"

bool import_recognize(const uint8_t *data, size_t size) {
    return gltf_recognize(data, size) || roblox_recognize(data, size);
}

char import_first_character(const uint8_t *data, size_t size) {
    static const char padding[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF"; // with its final zero, for UTF-16
    size_t at = 0;
    while (at < size && memchr(padding, data[at], sizeof padding))
        at++;
    return at < size ? (char)data[at] : 0;
}

bool import_locate(const Import *import, const char *path, char real_path[PATH_MAX], Error *error) {
    if (!path_resolve(import->root, import->folder, path, real_path, error))
        return false;
    if (import->opened)
        import->opened(import->context, real_path);
    return true;
}

typedef AssetId Reader(const Import *import, const Bytes *file, Error *error);

static AssetId read_model(const Import *import, const Bytes *file, Error *error) {
    Model model = {0};
    bool ok;
    if (gltf_recognize(file->items, file->count))
        ok = gltf_import(import, file->items, file->count, GLTF_EVERYTHING, &model, error);
    else if (roblox_recognize(file->items, file->count))
        ok = roblox_import(import, file->items, file->count, &model, error);
    else
        ok = error_input(error, "not a glTF or Roblox file");
    const AssetId id = ok ? store_add_model(import->store, &model, error) : 0;
    model_free(&model);
    return id;
}

static AssetId read_texture(const Import *import, const Bytes *file, Error *error) {
    return store_add_image_file(import->store, file->items, file->count, error);
}

// The pieces go to a store of their own, so that only the whole is kept.
static AssetId read_mesh(const Import *import, const Bytes *file, Error *error) {
    if (!gltf_recognize(file->items, file->count))
        return error_input(error, "not a glTF file");
    Import pieces = *import;
    pieces.store = store_create(error);
    Model model = {0};
    Asset whole;
    const bool ok = pieces.store &&
                    gltf_import(&pieces, file->items, file->count, GLTF_NO_MATERIALS, &model, error) &&
                    model_flatten(pieces.store, &model, &whole, error);
    model_free(&model);
    store_destroy(pieces.store);
    return ok ? store_add(import->store, &whole, error) : 0;
}

typedef struct FileLog {
    const Log *log;
    const char *path;
} FileLog;

static void warn_of_file(void *context, const char *message) {
    const FileLog *file = context;
    log_warn(file->log, "%s: %s", file->path, message);
}

// The reader's paths start at the file's own folder, and its errors and warnings gain the file's name.
static AssetId import_file(const Import *import, const char *path, Reader *read, Error *error) {
    char real_path[PATH_MAX];
    Bytes file;
    if (!import_locate(import, path, real_path, error) ||
        !file_read(real_path, IMPORT_MAX_FILE_SIZE, &file, error))
        return 0;
    FileLog named = {import->log, path};
    const Log log = {warn_of_file, &named};
    Import within = *import;
    within.folder = dirname(real_path);
    within.log = &log;
    const locale_t locale = c_locale_enter();
    const AssetId id = file.count ? read(&within, &file, error) : error_input(error, "the file is empty");
    c_locale_leave(locale);
    array_free(&file);
    return id ? id : error_within(error, "%s", path);
}

AssetId import_model(const Import *import, const char *path, Error *error) {
    return import_file(import, path, read_model, error);
}

AssetId import_texture(const Import *import, const char *path, Error *error) {
    return import_file(import, path, read_texture, error);
}

AssetId import_mesh(const Import *import, const char *path, Error *error) {
    return import_file(import, path, read_mesh, error);
}

// Reads files into a store. Formats are told apart by their content, never by their names.
#pragma once

#include <limits.h>

#include "assets/store.h"

#define IMPORT_MAX_FILE_SIZE UINT32_MAX // the most that a GLB header can state

typedef struct Import {
    Store *store;
    const char *root;   // no file outside this folder is read
    const char *folder; // where relative paths start
    const Log *log;     // may be null
    // Told the real path of each file that is read, for a caller that reloads on change. May be null.
    void (*opened)(void *context, const char *path);
    void *context;
} Import;

// Each of these returns zero on failure, with a message that names the file.

// A glTF or Roblox file, as a Model.
AssetId import_model(const Import *import, const char *path, Error *error);
// A PNG, JPEG, WebP or Radiance HDR file, as an Image.
AssetId import_texture(const Import *import, const char *path, Error *error);
// All the triangles of a glTF file, at rest and in place, as one Mesh.
AssetId import_mesh(const Import *import, const char *path, Error *error);

// Whether a file that starts with these bytes is a model, and so not a script. 64 bytes are enough.
bool import_recognize(const uint8_t *data, size_t size);

// ---- For the readers ----

// The first character after any byte order mark and space, or zero.
char import_first_character(const uint8_t *data, size_t size);
// Finds a file within the root, and tells `opened`.
bool import_locate(const Import *import, const char *path, char real_path[PATH_MAX], Error *error);

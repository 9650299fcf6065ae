// Files for tests. Each function fails the test if it cannot do its job.
// What they return belongs to the program and lasts until it exits, so a test frees nothing.
#pragma once

#include "base/common.h"

// Hands `memory` to the program, which frees it on exit.
void *keep(void *memory);
// `count` zeroed items.
#define keep_array(Type, count) ((Type *)keep_zeroed(count, sizeof(Type)))
void *keep_zeroed(size_t count, size_t size);
const char *format_text(const char *format, ...) PRINTF_LIKE(1);

// Paths in the checkout and in the build folder. GNOMON_SOURCE_DIR and GNOMON_BUILD_DIR move the two.
const char *source_path(const char *name);
const char *build_path(const char *name);
// A path in the folder of third-party samples, which is GNOMON_SAMPLES or else `shared` beside the
// checkout. Skips the test if the file is missing.
const char *shared_path(const char *name);

// A path in this program's temporary folder, with the folders above it made. All of it goes on exit.
const char *temp_path(const char *name);
// These write temp_path(name) and return it.
const char *write_temp(const char *name, const char *text);
const char *write_temp_bytes(const char *name, const void *data, size_t size);

bool path_exists(const char *path);
// The contents, followed by a zero byte. `size` may be null.
const char *read_whole(const char *path, size_t *size);
bool same_contents(const char *path, const char *other);

// An H×W or H×W×C array of float32 or uint32. The pointer of the other type is null.
typedef struct NpyArray {
    size_t height, width, channels;
    const float *floats;
    const uint32_t *uints;
} NpyArray;

NpyArray read_npy(const char *path);

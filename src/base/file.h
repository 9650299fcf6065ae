// Whole files, read and written so that a failure names the file and leaves nothing half done.
#pragma once

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

#include "base/array.h"
#include "base/error.h"

// Reads a regular file of at most `limit` bytes. A zero byte follows the contents. The caller frees `bytes`.
bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error);

// Replaces `path` in one step, so readers see the old contents or the new. The file keeps its mode.
// Pipes and devices are written to.
bool file_write(const char *path, const void *data, size_t size, Error *error);

// Writes all of `data` to an open descriptor. On failure, errno says why.
bool file_write_all(int descriptor, const void *data, size_t size);

// Opens a file that has no name, for reading and writing, in the folder of the file at `path`.
// On failure, errno says why.
FILE *file_open_scratch(const char *path);

// Whether both exist, and are one file.
bool path_same_file(const char *path, const char *other);
// Makes the missing folders above `path`. On failure, errno says why.
bool path_make_folders(char *path, mode_t mode);

// Resolves `name` against `folder`, following links. Fails if it is missing or lies outside `root`.
bool path_resolve(const char *root, const char *folder, const char *name, char resolved[PATH_MAX],
                  Error *error);

// The path of `name` in gnomon's folder under XDG_CACHE_HOME, with the folders above it made.
bool path_in_cache(const char *name, char path[PATH_MAX]);

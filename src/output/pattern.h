// Output paths, in which {name}, {folder}, {index} and {frame} stand for what is being drawn.
#pragma once

#include <limits.h>

#include "base/error.h"

typedef struct Subject {
    const char *input; // gives {name}, its file's name less the extension, and {folder}, the folder's name
    size_t index;      // its place among the inputs, from 0
    uint64_t frame;
} Subject;

// Fails with GN_ERROR_USAGE for a word in braces that stands for nothing.
bool pattern_check(const char *pattern, Error *error);
bool pattern_is_stdout(const char *pattern);
// Whether both name one file, however its folder is spelt.
bool pattern_is_same(const char *pattern, const char *other);
bool pattern_names_input(const char *pattern);
bool pattern_names_frame(const char *pattern);

bool pattern_expand(const char *pattern, const Subject *subject, char path[PATH_MAX], Error *error);
// Fails if the folder that the pattern spells out can be neither written to nor made, so that no work is
// wasted.
bool pattern_check_folder(const char *pattern, Error *error);

#include "output/pattern.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

typedef enum Field { FIELD_NAME, FIELD_FOLDER, FIELD_INDEX, FIELD_FRAME, FIELD_UNKNOWN } Field;

static Field find_field(const char *name, size_t length) {
    static const char *const names[] = {"name", "folder", "index", "frame"};
    Field field = 0;
    while (field < FIELD_UNKNOWN &&
           (strlen(names[field]) != length || memcmp(names[field], name, length) != 0))
        field++;
    return field;
}

// "{field}" or "{field:digits}".
typedef struct Placeholder {
    const char *start, *end;
    Field field;
    int digits;
} Placeholder;

// Finds the first word in braces. Other braces are part of the path.
static bool find_placeholder(const char *text, Placeholder *found) {
    for (const char *start = strchr(text, '{'); start; start = strchr(start + 1, '{')) {
        const size_t length = strspn(start + 1, "abcdefghijklmnopqrstuvwxyz");
        char *end = (char *)start + 1 + length;
        const unsigned long digits = *end == ':' ? strtoul(end + 1, &end, 10) : 0;
        if (!length || *end != '}')
            continue;
        *found = (Placeholder){start, end + 1, find_field(start + 1, length), (int)MIN(digits, 20)};
        return true;
    }
    return false;
}

static bool has_field(const char *pattern, Field field) {
    for (Placeholder found; find_placeholder(pattern, &found); pattern = found.end)
        if (found.field == field)
            return true;
    return false;
}

bool pattern_check(const char *pattern, Error *error) {
    return !has_field(pattern, FIELD_UNKNOWN) ||
           error_set(error, GN_ERROR_USAGE, "%s: only {name}, {folder}, {index} and {frame} expand", pattern);
}

bool pattern_is_stdout(const char *pattern) {
    return strcmp(pattern, "-") == 0;
}

// The last folder that the first `length` bytes spell out. Returns what follows it in the pattern.
static const char *split_folder(const char *pattern, size_t length, char folder[PATH_MAX]) {
    const char *slash = memrchr(pattern, '/', length), *rest = slash ? slash + 1 : pattern;
    snprintf(folder, PATH_MAX, "%.*s.", (int)(rest - pattern), pattern);
    return rest;
}

bool pattern_is_same(const char *pattern, const char *other) {
    char folder[PATH_MAX], other_folder[PATH_MAX];
    const char *name = split_folder(pattern, strlen(pattern), folder);
    const char *other_name = split_folder(other, strlen(other), other_folder);
    return strcmp(pattern, other) == 0 ||
           (strcmp(name, other_name) == 0 && path_same_file(folder, other_folder));
}

bool pattern_names_input(const char *pattern) {
    return has_field(pattern, FIELD_NAME) || has_field(pattern, FIELD_FOLDER) ||
           has_field(pattern, FIELD_INDEX);
}

bool pattern_names_frame(const char *pattern) {
    return has_field(pattern, FIELD_FRAME);
}

// The last part of `path`, which it overwrites. For "." and ".." that is the real folder's name.
static char *last_part(char path[PATH_MAX], char scratch[PATH_MAX]) {
    char *name = basename(path);
    return name[strspn(name, ".")] == 0 && realpath(path, scratch) ? basename(scratch) : name;
}

static void print_field(FILE *stream, const Placeholder *placeholder, const Subject *subject) {
    if (placeholder->field >= FIELD_INDEX) {
        const uint64_t number = placeholder->field == FIELD_INDEX ? subject->index : subject->frame;
        fprintf(stream, "%0*" PRIu64, placeholder->digits, number);
        return;
    }
    char path[PATH_MAX], scratch[PATH_MAX];
    snprintf(path, sizeof path, "%s", subject->input);
    if (placeholder->field == FIELD_FOLDER) {
        const char *folder = dirname(path);
        memmove(path, folder, strlen(folder) + 1);
    }
    struct stat status;
    const bool is_file = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
    const char *name = last_part(path, scratch), *dot = strrchr(name, '.');
    fwrite(name, 1, is_file && dot && dot > name ? (size_t)(dot - name) : strlen(name), stream);
}

bool pattern_expand(const char *pattern, const Subject *subject, char path[PATH_MAX], Error *error) {
    FILE *stream = fmemopen(path, PATH_MAX, "w");
    if (!stream)
        return error_memory(error);
    const char *rest = pattern;
    for (Placeholder found; find_placeholder(rest, &found); rest = found.end) {
        fwrite(rest, 1, found.start - rest, stream);
        print_field(stream, &found, subject);
    }
    fputs(rest, stream);
    const bool fits = ftell(stream) < PATH_MAX - 1;
    return (fclose(stream) == 0 && fits) || error_input(error, "%.100s: %s", pattern, strerror(ENAMETOOLONG));
}

// How many bytes come before the first placeholder.
static size_t fixed_length(const char *pattern) {
    Placeholder found;
    return find_placeholder(pattern, &found) ? (size_t)(found.start - pattern) : strlen(pattern);
}

bool pattern_check_folder(const char *pattern, Error *error) {
    struct stat status;
    if (pattern_is_stdout(pattern))
        return true;
    if (stat(pattern, &status) == 0 && !S_ISREG(status.st_mode))
        return !S_ISDIR(status.st_mode) ||
               error_input(error, "cannot write %s: %s", pattern, strerror(EISDIR));
    char folder[PATH_MAX];
    for (size_t length = fixed_length(pattern);;) { // up to the nearest folder that exists
        const char *rest = split_folder(pattern, length, folder);
        if (access(folder, W_OK) == 0)
            return true;
        if (errno != ENOENT || rest == pattern)
            return error_input(error, "cannot write %s: %s", pattern, strerror(errno));
        length = rest - 1 - pattern;
    }
}

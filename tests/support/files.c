#include "support/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "support/test.h"

static Array(void *) kept;
static const char *temp_folder;
static pid_t temp_owner; // a forked child leaves its parent's folder alone

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

__attribute__((destructor)) static void clean_up(void) {
    if (temp_folder && temp_owner == getpid())
        nftw(temp_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    array_each (memory, &kept)
        free(*memory);
    array_free(&kept);
}

void *keep(void *memory) {
    if (!memory || !array_push(&kept, memory))
        fail_test("out of memory");
    return memory;
}

void *keep_zeroed(size_t count, size_t size) {
    return keep(calloc(MAX(count, 1), size));
}

const char *format_text(const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
}

static const char *path_under(const char *variable, const char *usual, const char *name) {
    const char *folder = getenv(variable);
    return format_text("%s/%s", folder ? folder : usual, name);
}

const char *source_path(const char *name) {
    return path_under("GNOMON_SOURCE_DIR", SOURCE_DIR, name);
}

const char *build_path(const char *name) {
    return path_under("GNOMON_BUILD_DIR", BUILD_DIR, name);
}

const char *shared_path(const char *name) {
    const char *path = path_under("GNOMON_SAMPLES", source_path("../shared"), name);
    if (!path_exists(path))
        skip();
    return path;
}

const char *temp_path(const char *name) {
    if (!temp_folder) {
        temp_folder = mkdtemp((char *)path_under("TMPDIR", "/tmp", "gnomon-test-XXXXXX"));
        temp_owner = getpid();
    }
    if (!temp_folder)
        fail_test("cannot make a temporary folder: %s", strerror(errno));
    char *path = (char *)format_text("%s/%s", temp_folder, name);
    for (char *slash = strchr(path + strlen(temp_folder) + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (mkdir(path, 0700) != 0 && errno != EEXIST)
            fail_test("%s: %s", path, strerror(errno));
        *slash = '/';
    }
    return path;
}

const char *write_temp(const char *name, const char *text) {
    return write_temp_bytes(name, text, strlen(text));
}

const char *write_temp_bytes(const char *name, const void *data, size_t size) {
    const char *path = temp_path(name);
    Error error;
    assert_ok(file_write(path, data, size, &error), error);
    return path;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

const char *read_whole(const char *path, size_t *size) {
    Bytes bytes;
    Error error;
    assert_ok(file_read(path, SIZE_MAX, &bytes, &error), error);
    if (size)
        *size = bytes.count;
    return keep(bytes.items);
}

bool same_contents(const char *path, const char *other) {
    size_t size, other_size;
    const char *contents = read_whole(path, &size), *other_contents = read_whole(other, &other_size);
    return size == other_size && memcmp(contents, other_contents, size) == 0;
}

// Version 1.0 of NumPy's format: a signature, the length of a Python dictionary, that, and the data.
NpyArray read_npy(const char *path) {
    size_t size;
    const char *file = read_whole(path, &size);
    if (size < 10 || memcmp(file, "\x93NUMPY\1\0", 8) != 0)
        fail_test("%s is not a .npy file", path);
    const size_t start = 10 + (uint8_t)file[8] + 256 * (uint8_t)file[9];
    const char *header = keep(strndup(file + 10, start - 10));
    assert_contains(header, "'fortran_order': False");

    char *cursor = strchr(header, '(');
    if (!cursor)
        fail_test("%s has no shape", path);
    size_t shape[3] = {0, 0, 1};
    for (int axis = 0; axis < 3 && (*cursor == '(' || *cursor == ','); axis++)
        shape[axis] = strtoul(cursor + 1, &cursor, 10);
    assert_int_equal(size, start + shape[0] * shape[1] * shape[2] * 4);

    const void *data = file + start;
    const NpyArray array = {shape[0], shape[1], shape[2], strstr(header, "'<f4'") ? data : NULL,
                            strstr(header, "'<u4'") ? data : NULL};
    assert_true(array.floats || array.uints);
    return array;
}

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open_file(int descriptor, size_t limit, Bytes *bytes, Error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return error_input(error, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_input(error, "%s", S_ISDIR(status.st_mode) ? "is a folder" : "not a regular file");
    const size_t size = status.st_size;
    if (size > limit)
        return error_input(error, "%zu bytes is over the limit of %zu", size, limit);
    if (!array_reserve(bytes, size + 1))
        return error_memory(error);
    while (bytes->count < size) {
        const ssize_t got = read(descriptor, bytes->items + bytes->count, size - bytes->count);
        if (got == 0)
            break;
        if (got < 0)
            return error_input(error, "%s", strerror(errno));
        bytes->count += got;
    }
    bytes->items[bytes->count] = 0;
    return true;
}

bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return error_input(error, "%s: %s", path, strerror(errno));
    const bool ok = read_open_file(descriptor, limit, bytes, error);
    close(descriptor);
    if (ok)
        return true;
    array_free(bytes);
    return error_within(error, "%s", path);
}

bool file_write_all(int descriptor, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t wrote = write(descriptor, (const char *)data + done, size - done);
        if (wrote < 0 && errno != EINTR)
            return false;
        done += MAX(wrote, 0);
    }
    return true;
}

static bool write_and_close(int descriptor, const void *data, size_t size) {
    if (descriptor < 0)
        return false;
    const bool written = file_write_all(descriptor, data, size);
    return close(descriptor) == 0 && written;
}

// A hidden name beside a file. Signals wait while it is in use, so that Ctrl-C on this thread leaves nothing
// behind.
typedef struct Draft {
    char path[PATH_MAX + 32];
    sigset_t signals;
} Draft;

static void begin_draft(Draft *draft, const char *beside) {
    const char *slash = strrchr(beside, '/');
    snprintf(draft->path, sizeof draft->path, "%.*s.gnomon-%d.tmp", slash ? (int)(slash + 1 - beside) : 0,
             beside, gettid());
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &draft->signals);
}

static void end_draft(const Draft *draft) {
    const int cause = errno;
    unlink(draft->path);
    pthread_sigmask(SIG_SETMASK, &draft->signals, NULL);
    errno = cause;
}

// Opens a draft with the mode of the file that it will replace, and with its owner where that is allowed.
static int open_draft(const Draft *draft, const struct stat *old) {
    const int descriptor = open(draft->path, O_RDWR | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC,
                                old ? old->st_mode & 0700 : 0666);
    if (descriptor >= 0 && old) {
        (void)(fchown(descriptor, old->st_uid, old->st_gid) == 0 || fchown(descriptor, -1, old->st_gid) == 0);
        fchmod(descriptor, old->st_mode & ALLPERMS); // fails only where files have no modes
    }
    return descriptor;
}

static bool replace(const char *path, const struct stat *old, const void *data, size_t size) {
    Draft draft;
    begin_draft(&draft, path);
    const bool ok = write_and_close(open_draft(&draft, old), data, size) && rename(draft.path, path) == 0;
    end_draft(&draft);
    return ok;
}

bool file_write(const char *path, const void *data, size_t size, Error *error) {
    struct stat status;
    char target[PATH_MAX];
    const bool exists = stat(path, &status) == 0, special = exists && !S_ISREG(status.st_mode);
    const bool ok =
        special ? write_and_close(open(path, O_WRONLY | O_CLOEXEC), data, size)
                : replace(realpath(path, target) ? target : path, exists ? &status : NULL, data, size);
    return ok || error_input(error, "cannot write %s: %s", path, strerror(errno));
}

FILE *file_open_scratch(const char *path) {
    struct stat status;
    char target[PATH_MAX];
    if (stat(path, &status) != 0 || !realpath(path, target))
        return NULL;
    Draft draft;
    begin_draft(&draft, target);
    const int descriptor = open_draft(&draft, &status);
    end_draft(&draft);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w+") : NULL;
    if (descriptor >= 0 && !file)
        close(descriptor);
    return file;
}

bool path_same_file(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool path_make_folders(char *path, mode_t mode) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        const bool exists = access(path, F_OK) == 0 || mkdir(path, mode) == 0 || errno == EEXIST;
        *slash = '/';
        if (!exists)
            return false;
    }
    return true;
}

bool path_resolve(const char *root, const char *folder, const char *name, char resolved[PATH_MAX],
                  Error *error) {
    char joined[PATH_MAX], real_root[PATH_MAX];
    if (snprintf(joined, sizeof joined, "%s/%s", name[0] == '/' ? "" : folder, name) >= PATH_MAX)
        return error_input(error, "%.100s...: %s", name, strerror(ENAMETOOLONG));
    if (!realpath(root, real_root))
        return error_input(error, "%s: %s", root, strerror(errno));
    if (!realpath(joined, resolved))
        return error_input(error, "%s: %s", name, strerror(errno));
    const size_t length = strcmp(real_root, "/") == 0 ? 0 : strlen(real_root);
    if (strncmp(resolved, real_root, length) != 0 || (resolved[length] != '/' && resolved[length] != 0))
        return error_input(error, "%s is outside the root %s (--root widens it)", name, real_root);
    return true;
}

bool path_in_cache(const char *name, char path[PATH_MAX]) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    int length = PATH_MAX;
    if (cache && cache[0])
        length = snprintf(path, PATH_MAX, "%s/gnomon/%s", cache, name);
    else if (home)
        length = snprintf(path, PATH_MAX, "%s/.cache/gnomon/%s", home, name);
    return length < PATH_MAX && path_make_folders(path, 0700);
}

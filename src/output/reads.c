#include "output/reads.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static uint64_t identity(const struct stat *status) {
    return hash_bytes(&status->st_ino, sizeof status->st_ino, status->st_dev);
}

static void add(Reads *reads, Map *set, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    pthread_mutex_lock(&reads->lock);
    reads->incomplete |= !map_insert(set, identity(&status));
    pthread_mutex_unlock(&reads->lock);
}

void reads_add_file(Reads *reads, const char *path) {
    add(reads, &reads->files, path);
}

void reads_add_folder(Reads *reads, const char *path) {
    add(reads, &reads->folders, path);
}

void reads_end(Reads *reads) {
    pthread_mutex_lock(&reads->lock);
    map_free(&reads->folders);
    pthread_mutex_unlock(&reads->lock);
}

// A file with a second name may have it in any folder.
static bool is_within_reach(const Reads *reads, const char *path, const struct stat *file) {
    char real[PATH_MAX];
    if (!reads->folders.count)
        return false;
    if (file->st_nlink > 1 || !realpath(path, real))
        return true;
    for (char *slash; (slash = strrchr(real, '/')); *slash = 0) {
        struct stat folder;
        slash[1] = 0;
        if (stat(real, &folder) != 0 || map_find(&reads->folders, identity(&folder)))
            return true;
    }
    return false;
}

ReadState reads_state(Reads *reads, const char *path) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return READ_NEVER;
    pthread_mutex_lock(&reads->lock);
    const ReadState state = map_find(&reads->files, identity(&file)) ? READ_ALREADY
                            : reads->incomplete                      ? READ_UNKNOWN
                            : is_within_reach(reads, path, &file)    ? READ_PERHAPS
                                                                     : READ_NEVER;
    pthread_mutex_unlock(&reads->lock);
    return state;
}

void reads_free(Reads *reads) {
    map_free(&reads->files);
    map_free(&reads->folders);
}

#include "net/assets/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "net/link/link.h"

enum {
    BLOCK_BYTES = 4096, // what even the smallest file takes
    ID_DIGITS = 16,
    SWEEP_SHARE = 8, // a sweep frees up to this part of the limit, so that the next is not due at once
};

typedef struct CachedFile {
    char name[64];
    uint64_t size;
    double used;
} CachedFile;

typedef Array(CachedFile) CachedFiles;

void cache_open(Cache *cache, uint64_t limit) {
    *cache = (Cache){.limit = limit};
    char path[PATH_MAX];
    if (limit && path_in_cache("assets/any", path))
        snprintf(cache->folder, sizeof cache->folder, "%s", dirname(path));
}

static bool path_of(const Cache *cache, AssetId id, char path[PATH_MAX]) {
    return cache->folder[0] &&
           snprintf(path, PATH_MAX, "%s/%0*" PRIx64, cache->folder, ID_DIGITS, id) < PATH_MAX;
}

bool cache_read(const Cache *cache, AssetId id, Bytes *bytes) {
    char path[PATH_MAX];
    if (!path_of(cache, id, path) || !file_read(path, LINK_MAX_SERVER_MESSAGE, bytes, NULL))
        return false;
    utimensat(AT_FDCWD, path, NULL, 0);
    return true;
}

// Takes in what a killed process left half written. Returns their size in all.
static uint64_t list_files(DIR *folder, CachedFiles *files) {
    uint64_t total = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        CachedFile file;
        struct stat status;
        if (snprintf(file.name, sizeof file.name, "%s", entry->d_name) >= (int)sizeof file.name ||
            fstatat(dirfd(folder), file.name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode))
            continue;
        file.size = round_up(status.st_size, BLOCK_BYTES);
        file.used = (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9;
        total += file.size;
        if (!array_push(files, file))
            break;
    }
    return total;
}

static int newest_first(const void *a, const void *b) {
    const double first = ((const CachedFile *)a)->used, second = ((const CachedFile *)b)->used;
    return (first < second) - (first > second);
}

// Other processes write too, so it trusts one measurement for only a share of the limit.
static void sweep(Cache *cache, uint64_t needed) {
    DIR *folder = opendir(cache->folder);
    if (!folder)
        return;
    CachedFiles files = {0};
    uint64_t total = list_files(folder, &files);
    const uint64_t wanted = MAX(needed, cache->limit / SWEEP_SHARE);
    if (files.count && total + needed > cache->limit) {
        qsort(files.items, files.count, sizeof *files.items, newest_first);
        while (files.count && total + wanted > cache->limit) {
            const CachedFile *oldest = &array_pop(&files);
            unlinkat(dirfd(folder), oldest->name, 0);
            total -= oldest->size;
        }
    }
    cache->room = MIN(wanted, cache->limit - MIN(total, cache->limit));
    array_free(&files);
    closedir(folder);
}

void cache_write(Cache *cache, AssetId id, const uint8_t *data, size_t size) {
    char path[PATH_MAX];
    const uint64_t needed = round_up(size, BLOCK_BYTES);
    if (needed > cache->limit || !path_of(cache, id, path))
        return;
    if (needed > cache->room)
        sweep(cache, needed);
    if (needed <= cache->room && file_write(path, data, size, NULL))
        cache->room -= needed;
}

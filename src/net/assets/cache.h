// Assets on a client's disk, one file each, named by ID. Many processes may share the folder.
// It only saves downloads, so nothing here fails. Whoever reads a file checks its hash.
#pragma once

#include <limits.h>

#include "assets/id.h"
#include "base/array.h"

typedef struct Cache {
    char folder[PATH_MAX]; // empty for no cache
    uint64_t limit;        // bytes
    uint64_t room;         // what may be written before the folder is next measured
} Cache;

// The cache under XDG_CACHE_HOME.
void cache_open(Cache *cache, uint64_t limit);
// Safe on any thread. The caller frees `bytes`.
bool cache_read(const Cache *cache, AssetId id, Bytes *bytes);
// Makes room by deleting the files that were used longest ago.
void cache_write(Cache *cache, AssetId id, const uint8_t *data, size_t size);

// Linear probing with backward-shift deletion (Knuth, volume 3, section 6.4).
#include "base/map.h"

#include <stdlib.h>
#include <xxhash.h>

static size_t home_of(const Map *map, uint64_t key) {
    return (key * 0x9E3779B97F4A7C15u) >> (64 - __builtin_ctzll(map->capacity));
}

// The entry that holds `key`, or the empty one where it belongs.
static MapEntry *probe(const Map *map, uint64_t key) {
    size_t at = home_of(map, key);
    while (map->entries[at].key && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static bool grow(Map *map) {
    Map grown = {.count = map->count, .capacity = MAX(map->capacity * 2, 16)};
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key)
            *probe(&grown, map->entries[i].key) = map->entries[i];
    free(map->entries);
    *map = grown;
    return true;
}

MapEntry *map_find(const Map *map, uint64_t key) {
    MapEntry *entry = map->count ? probe(map, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

MapEntry *map_insert(Map *map, uint64_t key) {
    MapEntry *entry = map_find(map, key);
    if (entry)
        return entry;
    if (map->count * 2 >= map->capacity && !grow(map))
        return NULL;
    entry = probe(map, key);
    *entry = (MapEntry){.key = key};
    map->count++;
    return entry;
}

void map_remove(Map *map, uint64_t key) {
    const MapEntry *entry = map_find(map, key);
    if (!entry)
        return;
    const size_t mask = map->capacity - 1;
    size_t hole = entry - map->entries;
    for (size_t at = (hole + 1) & mask; map->entries[at].key; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole] = (MapEntry){0};
    map->count--;
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}

uint64_t hash_bytes(const void *data, size_t size, uint64_t seed) {
    const uint64_t hash = XXH3_64bits_withSeed(data, size, seed);
    return hash ? hash : 1;
}

// A hash map from non-zero 64-bit keys to 64-bit values. The zero value is an empty map.
#pragma once

#include "base/common.h"

typedef struct MapEntry {
    uint64_t key; // zero in an empty entry
    union {
        uint64_t value;
        void *pointer;
    };
} MapEntry;

typedef struct Map {
    MapEntry *entries; // `capacity` of them, in no order
    size_t count, capacity;
} Map;

// Null if the key is absent. An entry moves when the map next changes.
MapEntry *map_find(const Map *map, uint64_t key);
// Finds the entry or adds it with the value zero. Null when memory runs out.
MapEntry *map_insert(Map *map, uint64_t key);
void map_remove(Map *map, uint64_t key);
void map_free(Map *map);

// Points `entry` at each entry in turn. The map must not change meanwhile.
#define map_each(entry, map) \
    for (MapEntry * (entry) = (map)->entries; (entry) && (entry) < (map)->entries + (map)->capacity; \
         (entry)++) \
        if ((entry)->key)

// A key for any bytes; never zero.
uint64_t hash_bytes(const void *data, size_t size, uint64_t seed);

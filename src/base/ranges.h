// Hands out ranges of a line of numbers: bytes of a memory block, slots of a table.
#pragma once

#include "base/array.h"

typedef struct Range {
    uint64_t start, size;
} Range;

// The zero value has nothing taken.
typedef struct Ranges {
    uint64_t end;      // all from here on is free
    Array(Range) gaps; // the free ranges below `end`, in order
} Ranges;

// Takes the first range that fits below `limit`. False if there is none.
bool ranges_take(Ranges *ranges, uint64_t size, uint64_t alignment, uint64_t limit, uint64_t *start);
void ranges_give_back(Ranges *ranges, Range range);
void ranges_free(Ranges *ranges);

#include "base/ranges.h"

#include <string.h>

static size_t first_gap_after(const Ranges *ranges, uint64_t start) {
    size_t low = 0, high = ranges->gaps.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (ranges->gaps.items[middle].start < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Range remove_gap(Ranges *ranges, size_t index) {
    Range *gap = &ranges->gaps.items[index];
    const Range removed = *gap;
    memmove(gap, gap + 1, (--ranges->gaps.count - index) * sizeof *gap);
    return removed;
}

void ranges_give_back(Ranges *ranges, Range range) {
    if (range.size == 0)
        return;
    size_t index = first_gap_after(ranges, range.start);
    if (index < ranges->gaps.count && ranges->gaps.items[index].start == range.start + range.size)
        range.size += remove_gap(ranges, index).size;
    const Range *before = index > 0 ? &ranges->gaps.items[index - 1] : NULL;
    if (before && before->start + before->size == range.start) {
        range = (Range){before->start, before->size + range.size};
        remove_gap(ranges, --index);
    }
    if (range.start + range.size == ranges->end) {
        ranges->end = range.start;
    } else if (array_reserve(&ranges->gaps, ranges->gaps.count + 1)) { // with no memory, the gap is lost
        Range *gap = &ranges->gaps.items[index];
        memmove(gap + 1, gap, (ranges->gaps.count++ - index) * sizeof *gap);
        *gap = range;
    }
}

bool ranges_take(Ranges *ranges, uint64_t size, uint64_t alignment, uint64_t limit, uint64_t *start) {
    for (size_t i = 0; i < ranges->gaps.count; i++) {
        Range *gap = &ranges->gaps.items[i];
        const uint64_t from = gap->start, to = gap->start + gap->size;
        *start = round_up(from, alignment);
        if (*start + size > to)
            continue;
        *gap = (Range){*start + size, to - *start - size};
        if (gap->size == 0)
            remove_gap(ranges, i);
        ranges_give_back(ranges, (Range){from, *start - from});
        return true;
    }
    const uint64_t from = ranges->end;
    *start = round_up(from, alignment);
    if (*start + size > limit)
        return false;
    ranges->end = *start + size;
    ranges_give_back(ranges, (Range){from, *start - from});
    return true;
}

void ranges_free(Ranges *ranges) {
    array_free(&ranges->gaps);
    ranges->end = 0;
}

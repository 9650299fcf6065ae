// Numbered slots behind handles. An object lasts while its handle or any other object holds it.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "render/scene/layout.h"

typedef struct Slot {
    uint32_t generation; // odd while the caller has the handle
    union {
        uint32_t holders;
        uint32_t next_free; // plus one
    };
} Slot;

// The zero value is empty.
typedef struct Slots {
    Array(Slot) all;
    uint32_t first_free; // plus one
    uint32_t used;
} Slots;

// How many rows the tables behind the slots need before the next slots_take.
static inline size_t slots_needed(const Slots *slots) {
    return slots->all.count + !slots->first_free;
}

// Makes sure that the next slots_take succeeds. `kind` is a plural, for the message.
bool slots_prepare(Slots *slots, uint32_t limit, const char *kind, Error *error);
// Returns the handle, which holds the slot.
uint64_t slots_take(Slots *slots);

static inline uint32_t slot_of(uint64_t handle) {
    return (uint32_t)handle;
}

static inline bool slots_has(const Slots *slots, uint64_t handle) {
    return handle >> 32 & 1 && slot_of(handle) < slots->all.count &&
           slots->all.items[slot_of(handle)].generation == handle >> 32;
}

static inline void slots_hold(Slots *slots, uint32_t slot) {
    slots->all.items[slot].holders++;
}

// Makes the handle stale, leaving its hold to be released. False if it already was.
bool slots_revoke(Slots *slots, uint64_t handle);
// True if that was the last hold, so that the slot is free.
bool slots_release(Slots *slots, uint32_t slot);

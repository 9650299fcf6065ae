#include "render/scene/slots.h"

bool slots_prepare(Slots *slots, uint32_t limit, const char *kind, Error *error) {
    if (slots->used >= limit)
        return error_input(error, "a scene may have at most %u %s", limit, kind);
    return array_reserve(&slots->all, slots_needed(slots)) || error_memory(error);
}

uint64_t slots_take(Slots *slots) {
    const uint32_t index = slots->first_free ? slots->first_free - 1 : slots->all.count++;
    Slot *slot = &slots->all.items[index];
    if (slots->first_free)
        slots->first_free = slot->next_free;
    else
        slot->generation = 0;
    slot->holders = 1;
    slots->used++;
    return (uint64_t)++slot->generation << 32 | index;
}

bool slots_revoke(Slots *slots, uint64_t handle) {
    if (!slots_has(slots, handle))
        return false;
    slots->all.items[slot_of(handle)].generation++;
    return true;
}

bool slots_release(Slots *slots, uint32_t slot) {
    if (--slots->all.items[slot].holders)
        return false;
    slots->all.items[slot].next_free = slots->first_free;
    slots->first_free = slot + 1;
    slots->used--;
    return true;
}

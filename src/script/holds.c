// A material that a script defined lasts only while something holds it, so that a place can define new ones
// for ever. A script holds one by its ID, which is a plain string. Lua keeps one copy of each short string,
// so if pushing an ID makes a new object, no script had it.
#include "script/values.h"

enum {
    MATERIAL_BYTES = 2 * sizeof(Material), // with its entries in the store
    MIN_SWEEP = 4096,                      // new holds between two sweeps
    HEAP_BYTES_PER_HOLD = 8 << 10,         // a larger heap takes longer to collect, so it is swept less often
    TICKS_IN_TRANSIT = 4,                  // after which a message has left, ahead of the news of any release
};

static bool lua_holds(lua_State *L, AssetId id) {
    const size_t before = scripts_of(L)->budget.objects_made;
    push_asset(L, id);
    lua_pop(L, 1);
    return scripts_of(L)->budget.objects_made == before;
}

static void sweep(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    Map *held = &scripts->materials;
    lua_gc(L, LUA_GCCOLLECT);
    for (size_t i = 0; i < held->capacity; i++) {
        const MapEntry *entry = &held->entries[i]; // a removal may move another here
        while (entry->key && entry->value <= scripts->ticks && !lua_holds(L, entry->key)) {
            store_release(world_store(scripts->world), entry->key);
            map_remove(held, entry->key);
        }
    }
    scripts->materials_kept = held->count;
}

// A routine sweep's time is not the script's. One that memory forces early is, or it could outlast any limit.
static void sweep_if_due(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    const size_t count = scripts->materials.count,
                 fresh = count - MIN(count, scripts->materials_kept * 9 / 8);
    if (fresh > MAX(MIN_SWEEP, scripts->heap.bytes / HEAP_BYTES_PER_HOLD)) {
        const double seconds = budget_left(scripts);
        sweep(L);
        budget_restore(scripts, seconds);
    } else if (fresh * MATERIAL_BYTES > budget_room(scripts)) {
        sweep(L);
    }
}

void hold_material(lua_State *L, AssetId id, bool in_transit) {
    Scripts *scripts = scripts_of(L);
    Store *store = world_store(scripts->world);
    Map *held = &scripts->materials;
    if (!store_is_transient(store, id))
        return;
    const sig_atomic_t was_busy = scripts->budget.busy;
    scripts->budget.busy = true;
    const size_t count = held->count;
    MapEntry *entry = map_insert(held, id);
    if (!entry)
        fail(L, "out of memory");
    if (held->count > count)
        store_hold(store, id);
    if (in_transit)
        entry->value = scripts->ticks + TICKS_IN_TRANSIT;
    sweep_if_due(L);
    if (scripts->desc.side == SIDE_SERVER)
        scripts->budget.spent_on_materials = store_transients(store)->count * MATERIAL_BYTES;
    scripts->budget.busy = was_busy;
}

void materials_release(Scripts *scripts) {
    map_each (entry, &scripts->materials)
        store_release(world_store(scripts->world), entry->key);
    map_free(&scripts->materials);
}

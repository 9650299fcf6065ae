#include "world/storage.h"

struct Watcher {
    World *world;
    WatchMode mode;
    Array(uint32_t) places; // by entity index: its place in `changed` plus one, or zero
    Array(Change) changed;
    Array(Removal) removed;
};

static const FieldSet PLACEMENT =
    FIELD_BIT(FIELD_POSITION) | FIELD_BIT(FIELD_ROTATION) | FIELD_BIT(FIELD_SCALE) | FIELD_BIT(FIELD_WEIGHTS);
static const FieldSet JOINTS = FIELD_BIT(FIELD_JOINT) | FIELD_BIT(FIELD_PIVOT) | FIELD_BIT(FIELD_MOTOR);
static const FieldSet INHERITED_STYLE = FIELD_BIT(FIELD_PARENT) | FIELD_BIT(FIELD_TRANSPARENCY);
static const ComponentSet INHERITED_COMPONENTS =
    COMPONENT_BIT(COMPONENT_SHADOW_OFF) | COMPONENT_BIT(COMPONENT_TRANSPARENCY) |
    COMPONENT_BIT(COMPONENT_CHARACTER) | COMPONENT_BIT(COMPONENT_MORPH);

// Room for every entity to change and then go. What is never used is never paged in.
static bool reserve(Watcher *watcher) {
    const World *world = watcher->world;
    const size_t entities = world->counts[COMPONENT_BASE] + 1, slots = world->pages.count * PAGE_ENTITIES;
    return (watcher->places.count == slots || array_resize(&watcher->places, slots)) &&
           array_reserve(&watcher->changed, entities) &&
           array_reserve(&watcher->removed, watcher->removed.count + entities);
}

static inline Change *change_of(Watcher *watcher, Entity *entity) {
    uint32_t *place = &watcher->places.items[entity->index];
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every entity has a place
    if (!*place) {
        watcher->changed.items[watcher->changed.count] = (Change){.entity = entity};
        *place = ++watcher->changed.count;
    }
    return &watcher->changed.items[*place - 1];
}

static inline void note(Watcher *watcher, Entity *entity, FieldSet fields, ComponentSet components) {
    Change *change = change_of(watcher, entity);
    change->fields |= fields;
    change->components |= components;
    change->restyled |= components || fields & ~(PLACEMENT | JOINTS);
}

Watcher *watcher_create(World *world, WatchMode mode, Error *error) {
    Watcher *watcher = calloc(1, sizeof *watcher);
    if (watcher)
        *watcher = (Watcher){.world = world, .mode = mode};
    if (!watcher || !reserve(watcher) || !array_push(&world->watchers, watcher)) {
        watcher_destroy(watcher);
        return (void)error_memory(error), NULL;
    }
    world_each (entity, world, COMPONENT_BASE) {
        change_of(watcher, entity)->created = true;
        for (ComponentSet rest = entity->components; rest; rest &= rest - 1)
            note(watcher, entity, component_fields(__builtin_ctzll(rest)), entity->components);
    }
    return watcher;
}

void watcher_destroy(Watcher *watcher) {
    if (!watcher)
        return;
    World *world = watcher->world;
    array_each (listed, &world->watchers)
        if (*listed == watcher)
            *listed = array_pop(&world->watchers);
    array_free(&watcher->places);
    array_free(&watcher->changed);
    array_free(&watcher->removed);
    free(watcher);
}

bool watchers_reserve(World *world) {
    array_each (watcher, &world->watchers)
        if (!reserve(*watcher))
            return false;
    return true;
}

void watchers_created(World *world, Entity *entity) {
    array_each (watcher, &world->watchers)
        change_of(*watcher, entity)->created = true;
}

static void forget(Watcher *watcher, Entity *entity) {
    Change *change = change_of(watcher, entity);
    if (!change->created)
        watcher->removed.items[watcher->removed.count++] = (Removal){entity->id, entity->index};
    *change = array_pop(&watcher->changed);
    watcher->places.items[change->entity->index] = watcher->places.items[entity->index];
    watcher->places.items[entity->index] = 0;
}

void watchers_destroyed(World *world, Entity *entity) {
    world->revision++;
    array_each (watcher, &world->watchers)
        forget(*watcher, entity);
}

void watchers_written(World *world, Entity *entity, FieldSet fields, ComponentSet components) {
    world->revision++;
    array_each (watcher, &world->watchers)
        note(*watcher, entity, fields, components);
}

void watchers_derived(World *world, Entity *entity, FieldSet fields) {
    array_each (watcher, &world->watchers)
        if ((*watcher)->mode == WATCH_EFFECTS)
            note(*watcher, entity, fields, 0);
}

// Each descendant is visited at most twice: once for its place and once for its style.
static void spread_down(Watcher *watcher, const Entity *entity, bool restyled) {
    for (Entity *child = entity->first_child; child; child = child->next_sibling) {
        Change *change = change_of(watcher, child);
        if (change->inherited && (change->restyled || !restyled))
            continue;
        change->inherited = true;
        change->restyled |= restyled;
        spread_down(watcher, child, change->restyled);
    }
}

static void spread_to_skins(Watcher *watcher, const Entity *bone) {
    Entity *root = world_find(watcher->world, *(EntityId *)entity_row(bone, COMPONENT_BONE));
    if (!root || change_of(watcher, root)->posed)
        return;
    change_of(watcher, root)->posed = true;
    for (Entity *node = root; node; node = entity_next_within(root, node))
        if (entity_has(node, COMPONENT_SKIN))
            change_of(watcher, node);
}

static void spread(Watcher *watcher) {
    for (size_t i = 0, count = watcher->changed.count; i < count; i++) {
        const Change *change = &watcher->changed.items[i];
        const bool restyled = change->fields & INHERITED_STYLE || change->components & INHERITED_COMPONENTS;
        if (change->entity->first_child && !change->inherited && (restyled || change->fields & PLACEMENT))
            spread_down(watcher, change->entity, restyled);
    }
    for (size_t i = 0, count = watcher->changed.count; i < count; i++) {
        const Change *change = &watcher->changed.items[i];
        Entity *entity = change->entity, *parent = entity->parent;
        if (entity_has(entity, COMPONENT_BONE))
            spread_to_skins(watcher, entity);
        if (entity_has(entity, COMPONENT_BODY_PART) && parent && entity_has(parent, COMPONENT_CHARACTER))
            change_of(watcher, parent)->restyled |= change->restyled;
    }
}

Changes watcher_take(Watcher *watcher) {
    if (watcher->mode == WATCH_EFFECTS)
        spread(watcher);
    array_each (change, &watcher->changed)
        watcher->places.items[change->entity->index] = 0;
    const Changes changes = {watcher->removed.items, watcher->removed.count, watcher->changed.items,
                             watcher->changed.count};
    watcher->removed.count = watcher->changed.count = 0;
    return changes;
}

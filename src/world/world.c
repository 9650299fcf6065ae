// The life of entities, and their hierarchy.
#include <stdio.h>

#include "world/storage.h"

// What the Id map and each watcher spend on an entity, for world_memory.
enum { BOOKKEEPING_BYTES = 128 };

static bool add_settings(World *world, Error *error) {
    Entity *settings = entity_create(world, SETTINGS_ID, error);
    for (Component component = COMPONENT_SCREEN; settings && component < COMPONENT_COUNT; component++)
        if (!entity_add(world, settings, component, error))
            return false;
    return settings;
}

static bool add_default_camera(World *world, Error *error) {
    Entity *camera = entity_create(world, DEFAULT_CAMERA_ID, error);
    return camera && entity_set(world, camera, FIELD_NAME, value_text("Camera"), error) &&
           entity_set(world, camera, FIELD_FITS_FOV, (Value){.boolean = true}, error) &&
           entity_set(world, camera, FIELD_FITS_NEAR, (Value){.boolean = true}, error) &&
           entity_set(world, camera, FIELD_FITS_FAR, (Value){.boolean = true}, error) &&
           entity_add(world, camera, COMPONENT_INPUT_STEER, error) &&
           entity_set(world, camera, FIELD_ORBIT_FRAMES_CENTER, (Value){.boolean = true}, error) &&
           entity_set(world, camera, FIELD_ORBIT_FRAMES_DISTANCE, (Value){.boolean = true}, error);
}

World *world_create(Store *store, Side side, Error *error) {
    World *world = calloc(1, sizeof *world);
    if (!world)
        return (void)error_memory(error), NULL;
    world->store = store;
    world->side = side;
    world->plastic = store_find(store, "Plastic");
    world->stock_body = store_find(store, "StockBody");
    for (BodyPart part = 0; part < BODY_PART_COUNT; part++) {
        char name[32];
        snprintf(name, sizeof name, "Stock%s", field_table[FIELD_BODY_PART].choices[part]);
        world->stock_limbs[part] = store_find(store, name);
    }
    if (add_settings(world, error) && add_default_camera(world, error))
        return world;
    world_destroy(world);
    return NULL;
}

static void release_components(World *world, Entity *entity) {
    while (entity->components)
        entity_release(world, entity, __builtin_ctzll(entity->components));
}

void world_destroy(World *world) {
    if (!world)
        return;
    colliders_destroy(world->colliders);
    names_free(world);
    array_each (page, &world->pages) {
        for (int slot = 0; slot < PAGE_ENTITIES; slot++)
            release_components(world, &(*page)->entities[slot]);
        for (Component component = 0; component < COMPONENT_COUNT; component++)
            free((*page)->rows[component]);
        free(*page);
    }
    array_free(&world->pages);
    array_free(&world->watchers);
    array_free(&world->claimed_nodes);
    array_free(&world->sample);
    map_free(&world->by_id);
    free(world);
}

Store *world_store(const World *world) {
    return world->store;
}

size_t world_memory(const World *world) {
    return world->bytes;
}

void world_step(World *world, double seconds) {
    animators_step(world, seconds);
    input_end_tick(&world->input);
}

static bool add_page(World *world) {
    EntityPage *page = calloc(1, sizeof *page);
    if (!page || !array_push(&world->pages, page)) {
        free(page);
        return false;
    }
    for (int slot = PAGE_ENTITIES - 1; slot >= 0; slot--) {
        page->entities[slot] = (Entity){.index = (world->pages.count - 1) * PAGE_ENTITIES + slot,
                                        .next_sibling = world->free_slots,
                                        .page = page};
        world->free_slots = &page->entities[slot];
    }
    world->bytes += sizeof *page + (size_t)PAGE_ENTITIES * BOOKKEEPING_BYTES;
    return true;
}

// An Id comes round again only after two thousand million others.
static EntityId unused_id(World *world) {
    const EntityId first = world->side == SIDE_CLIENT ? FIRST_CLIENT_ID : 0;
    do
        world->last_id = first + (world->last_id + 1) % FIRST_CLIENT_ID;
    while (!world->last_id || world_find(world, world->last_id));
    return world->last_id;
}

Entity *entity_create(World *world, EntityId id, Error *error) {
    if (world->counts[COMPONENT_BASE] >= WORLD_MAX_ENTITIES)
        return (void)error_input(error, "the world is at its limit of %d entities", WORLD_MAX_ENTITIES), NULL;
    if (id && world_find(world, id))
        return (void)error_input(error, "there is already an entity with the Id %u", id), NULL;
    id = id ? id : unused_id(world);
    const bool has_room = (world->free_slots || add_page(world)) && watchers_reserve(world);
    MapEntry *entry = has_room ? map_insert(&world->by_id, id) : NULL;
    if (!entry)
        return (void)error_memory(error), NULL;

    Entity *entity = entry->pointer = world->free_slots;
    world->free_slots = entity->next_sibling;
    *entity = (Entity){.id = id, .index = entity->index, .page = entity->page};
    watchers_created(world, entity);
    names_changed(world, entity);
    entity_add(world, entity, COMPONENT_BASE, NULL); // needs no memory
    entity->base.id = id;
    return entity;
}

static void unlink_from_parent(Entity *entity) {
    Entity *parent = entity->parent, *next = entity->next_sibling, *previous = entity->previous_sibling;
    (next ? next : parent->first_child)->previous_sibling = previous;
    if (parent->first_child == entity)
        parent->first_child = next;
    else
        previous->next_sibling = next;
    entity->next_sibling = entity->previous_sibling = NULL;
}

void entity_link(World *world, Entity *entity, Entity *parent) {
    Entity *old_parent = entity->parent;
    if (old_parent == parent)
        return;
    if (old_parent)
        unlink_from_parent(entity);
    entity->parent = parent;
    entity->linked = ++world->links;
    entity->base.parent = parent ? parent->id : 0;
    if (parent && parent->first_child) {
        entity->previous_sibling = parent->first_child->previous_sibling;
        entity->previous_sibling->next_sibling = parent->first_child->previous_sibling = entity;
    } else if (parent) {
        parent->first_child = entity->previous_sibling = entity;
    }
    if (entity_has(entity, COMPONENT_BODY_PART))
        character_refresh(world, old_parent);
}

void entity_destroy(World *world, Entity *entity) {
    if (id_is_permanent(entity->id)) {
        entity_set(world, entity, FIELD_PARENT, (Value){.entity = 0}, NULL);
        return;
    }
    entity_link(world, entity, NULL);
    if (entity_has(entity, COMPONENT_CHARACTER))
        entity_release(world, entity, COMPONENT_CHARACTER); // so that its parts can go without upkeep
    while (entity->first_child)
        entity_destroy(world, entity->first_child);
    watchers_destroyed(world, entity);
    names_changed(world, entity);
    release_components(world, entity);
    map_remove(&world->by_id, entity->id);
    entity->id = 0;
    entity->next_sibling = world->free_slots;
    world->free_slots = entity;
}

Entity *world_find(const World *world, EntityId id) {
    const MapEntry *entry = id ? map_find(&world->by_id, id) : NULL;
    return entry ? entry->pointer : NULL;
}

Entity *world_find_at(const World *world, EntityId id, uint32_t index) {
    Entity *entity = world_slot(world, index);
    return entity->id == id ? entity : NULL;
}

uint32_t world_count(const World *world, Component component) {
    return world->counts[component];
}

Entity *world_next(const World *world, Component component, const Entity *after) {
    const uint32_t start = after ? after->index + 1 : 0;
    const uint32_t end = world->counts[component] ? world->page_ends[component] : 0;
    uint64_t wanted = ~(uint64_t)0 << start % PAGE_ENTITIES;
    for (uint32_t at = start / PAGE_ENTITIES; at < end; at++, wanted = ~(uint64_t)0) {
        EntityPage *page = world->pages.items[at];
        if (page->members[component] & wanted)
            return &page->entities[__builtin_ctzll(page->members[component] & wanted)];
    }
    return NULL;
}

static int compare_ids(const void *a, const void *b) {
    const EntityId first = (*(Entity *const *)a)->id, second = (*(Entity *const *)b)->id;
    return (first > second) - (first < second);
}

bool world_list(const World *world, ComponentSet components, EntityList *list, Error *error) {
    Component rarest = COMPONENT_BASE;
    for (Component component = 0; component < COMPONENT_COUNT; component++)
        if (components & COMPONENT_BIT(component) && world->counts[component] < world->counts[rarest])
            rarest = component;
    list->count = 0;
    bool sorted = true;
    world_each (entity, world, rarest) {
        if ((entity->components & components) != components || entity->id == SETTINGS_ID)
            continue;
        sorted = sorted && (!list->count || list->items[list->count - 1]->id < entity->id);
        if (!array_push(list, entity))
            return error_memory(error);
    }
    if (!sorted)
        qsort(list->items, list->count, sizeof *list->items, compare_ids);
    return true;
}

Entity *entity_next_within(const Entity *root, const Entity *entity) {
    if (entity->first_child)
        return entity->first_child;
    while (entity != root && !entity->next_sibling)
        entity = entity->parent;
    return entity == root ? NULL : entity->next_sibling;
}

bool entity_is_within(const Entity *entity, const Entity *root) {
    while (entity && entity != root)
        entity = entity->parent;
    return entity;
}

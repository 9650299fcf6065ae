// Entities, their components and their hierarchy. Use a world from one thread at a time.
#pragma once

#include <string.h>

#include "world/table.h"

typedef struct World World;
typedef struct EntityPage EntityPage;

enum {
    WORLD_MAX_ENTITIES = 1 << 22, // four times the largest world that draws at 60 frames a second
    WORLD_MAX_DEPTH = 1024,       // ancestors of one entity; skeletons have a few dozen
    WORLD_MAX_TEXT = 1 << 14,     // bytes in a name or a label: more than fills a screen
};

// Every world starts with these two entities, which cannot be destroyed.
#define SETTINGS_ID 1u       // has Screen and the lighting groups
#define DEFAULT_CAMERA_ID 2u // the view until ViewSource names another
// Entities that a client makes count from here, so that they never clash with the server's.
#define FIRST_CLIENT_ID 0x80000000u

static inline bool id_is_permanent(EntityId id) {
    return id == SETTINGS_ID || id == DEFAULT_CAMERA_ID;
}

typedef enum Side { SIDE_SERVER, SIDE_CLIENT } Side;

// Read it freely, and change it only through the calls below. It stays at one address until it is
// destroyed, after which the address may serve another: keep Ids, not pointers.
typedef struct Entity {
    EntityId id;    // zero in a free slot
    uint32_t index; // small and dense, for a caller's own arrays; reused
    ComponentSet components;
    struct Entity *parent, *first_child, *next_sibling;
    struct Entity *previous_sibling; // the first child's is the last child
    uint64_t linked;                 // when it got its parent, and so its place among its siblings
    EntityPage *page;
    Base base;
} Entity;

// `store` must outlive the world. `side` decides which Ids new entities get.
World *world_create(Store *store, Side side, Error *error);
void world_destroy(World *world);
Store *world_store(const World *world);
// Roughly the bytes that the entities take.
size_t world_memory(const World *world);

// Advances the world by one tick: plays clips, and ends the tick's input. Call it after the scripts, and
// once with zero seconds after they load.
void world_step(World *world, double seconds);

// ---- Entities ----

// An entity with only the base component. `id` is zero, or the unused Id that it must have.
Entity *entity_create(World *world, EntityId id, Error *error);
// Destroys it and its descendants. Fields that name them keep the Id, which world_find then does not find.
void entity_destroy(World *world, Entity *entity);
// Copies it and its descendants, beside it. Fields that name one of the originals name its copy.
Entity *entity_clone(World *world, const Entity *entity, Error *error);

// Null if there is no such entity.
Entity *world_find(const World *world, EntityId id);
// The same without a search, for one who kept the entity's index too.
Entity *world_find_at(const World *world, EntityId id, uint32_t index);
// The oldest entity with this name, or null.
Entity *world_find_named(World *world, const char *name);
// How many entities have the component.
uint32_t world_count(const World *world, Component component);
// The next entity with the component, in order of index; null starts and ends the walk.
Entity *world_next(const World *world, Component component, const Entity *after);
#define world_each(entity, world, component) \
    for (Entity * (entity) = NULL; ((entity) = world_next(world, component, entity));)

typedef Array(Entity *) EntityList;

// Replaces `list` with the entities that have all the components, in order of creation.
bool world_list(const World *world, ComponentSet components, EntityList *list, Error *error);

// The next of `root` and its descendants, parents first; null at the end.
Entity *entity_next_within(const Entity *root, const Entity *entity);
bool entity_is_within(const Entity *entity, const Entity *root);
// A child with this name, or failing that a deeper descendant. Null if there is none.
Entity *entity_find_named(World *world, const Entity *root, const char *name);

// ---- Components and fields ----

static inline bool entity_has(const Entity *entity, Component component) {
    return entity->components & COMPONENT_BIT(component);
}

// The component's struct, to read. Null if the entity lacks it.
const void *entity_component(const Entity *entity, Component component);
// Adds the component with its defaults, unless it is there.
bool entity_add(World *world, Entity *entity, Component component, Error *error);
// The base component, the settings and the default camera's lens stay.
void entity_remove(World *world, Entity *entity, Component component);

// The default if the entity lacks the component. Text and lists last until the field is next written.
Value entity_get(const Entity *entity, Field field);
// Checks the value, clamps it to the field's range and stores it, adding the component if need be. Fails for
// NaN, a choice out of range, a missing Parent or a cycle. Assets and other entities need not exist yet.
// Setting what entity_get gave stores exactly the same bits.
bool entity_set(World *world, Entity *entity, Field field, Value value, Error *error);

static inline bool entity_set_number(World *world, Entity *entity, Field field, double number, Error *error) {
    return entity_set(world, entity, field, (Value){.number = number}, error);
}

static inline Value value_text(const char *text) {
    return (Value){.bytes = {text, strlen(text)}};
}

static inline const char *blob_text(const Blob *blob) {
    return blob ? blob->data : "";
}

// ---- Transforms ----

// The map from the entity's space to its parent's.
Affine entity_local_transform(const Entity *entity);
// The map from the entity's space to the world's. It includes Scale, but not Size.
Affine entity_transform(const Entity *entity);
// Its rotation in the world, whatever the scales.
Quat entity_rotation(const Entity *entity);
// Turns its -Z towards a point of the world.
bool entity_look_at(World *world, Entity *entity, Vec3 point, Error *error);
// The Position and Rotation that would put the entity here in the world.
Transform entity_to_local(const Entity *entity, Transform in_world);

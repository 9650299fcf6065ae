// How a world is stored. Only this folder includes it.
#pragma once

#include "base/map.h"
#include "world/camera.h"
#include "world/input.h"
#include "world/watch.h"

enum { PAGE_ENTITIES = 64 }; // one bit each in a word

// A component's rows are made when an entity of the page first needs one, and never move.
struct EntityPage {
    Entity entities[PAGE_ENTITIES];
    uint64_t members[COMPONENT_COUNT];
    char *rows[COMPONENT_COUNT];
};

typedef struct Colliders Colliders;
typedef struct NameIndex NameIndex;

// Oldest first; or by their parents in a walk of the hierarchy, and then as siblings.
typedef enum NameOrder { NAMES_BY_AGE, NAMES_BY_PLACE, NAME_ORDERS } NameOrder;

// What the default camera last framed.
typedef struct FramedScene {
    uint64_t revision;
    uint32_t drawn;
    Vec3 center;
    double radius;
} FramedScene;

struct World {
    Store *store;
    Side side;
    Array(EntityPage *) pages;
    Entity *free_slots; // linked by next_sibling
    Map by_id;
    EntityId last_id;
    uint32_t counts[COMPONENT_COUNT];
    uint32_t page_ends[COMPONENT_COUNT]; // no later page has had the component
    size_t bytes;
    uint64_t revision; // counts writes
    uint64_t links;    // counts changes of parent
    Array(Watcher *) watchers;

    AssetId plastic, stock_body, stock_limbs[BODY_PART_COUNT];
    InputState input;
    FramedScene framing;
    double aspect; // of the picture, at the last camera_update
    CameraOverride override;
    EntityId turned; // the camera that the override circles, and where it would stand otherwise
    Transform unturned;
    EntityId steered; // the camera that the user has moved
    EntityId faded;   // what the active camera is fading, and how far
    double fade;
    Colliders *colliders; // null until they are needed, as are these
    NameIndex *names[NAME_ORDERS];
    Bytes claimed_nodes; // scratch for clips
    Array(float) sample;
};

// The entity with this index, or the free slot.
static inline Entity *world_slot(const World *world, uint32_t index) {
    return &world->pages.items[index / PAGE_ENTITIES]->entities[index % PAGE_ENTITIES];
}

// The entity must have the component.
static inline void *entity_row(const Entity *entity, Component component) {
    if (component == COMPONENT_BASE)
        return (void *)&entity->base;
    return entity->page->rows[component] + entity->index % PAGE_ENTITIES * component_table[component].size;
}

// ---- world.c ----

// Moves the entity to the end of `parent`'s children, or to no parent.
void entity_link(World *world, Entity *entity, Entity *parent);

// ---- fields.c ----

// Stores a sound value that each side works out for itself. Lists keep their length.
void entity_derive(World *world, Entity *entity, Field field, Value value);
// Takes a component off without telling anyone.
void entity_release(World *world, Entity *entity, Component component);

// ---- names.c ----

// The entity was made, renamed or destroyed.
void names_changed(World *world, const Entity *entity);
// It has a new parent.
void names_moved(World *world, const Entity *root);
void names_free(World *world);

// ---- watch.c ----

// Makes room for one more entity, so that nothing below can fail.
bool watchers_reserve(World *world);
void watchers_created(World *world, Entity *entity);
void watchers_destroyed(World *world, Entity *entity);
void watchers_written(World *world, Entity *entity, FieldSet fields, ComponentSet components);
void watchers_derived(World *world, Entity *entity, FieldSet fields);

// ---- camera.c and camera_override.c ----

// Puts the camera here in the world, whatever its parent.
void camera_place(World *world, Entity *camera, Vec3 eye, Quat rotation);
// After the rigs have run. `rig_placed` says that one put the active camera where it would be with no
// override.
void camera_apply_override(World *world, bool rig_placed);
// After a write to a camera or to ViewSource.
void camera_enforce(World *world);

// ---- Systems ----

// Brings a character's record of its parts, and their places, up to date. Anything else is ignored.
void character_refresh(World *world, Entity *root);
// Keeps limbs in their sockets after a write to a body part or a limb.
void character_written(World *world, Entity *entity, FieldSet fields);
void animators_step(World *world, double seconds);
void colliders_destroy(Colliders *colliders);

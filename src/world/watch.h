// Tells any number of readers what changed since each last looked, at a cost that follows the changes.
#pragma once

#include "world/world.h"

typedef struct Watcher Watcher;

typedef enum WatchMode {
    // What scripts and the host wrote, even with the value that was there. It leaves out what each side works
    // out for itself: clips, limb positions and camera rigs.
    WATCH_WRITES,
    // Every entity that may now look different. That takes in descendants, a mesh whose bones moved, and a
    // character whose body parts changed; `fields` and `components` may be empty for those.
    WATCH_EFFECTS,
} WatchMode;

typedef struct Change {
    FieldSet fields;         // written; adding a component writes all of its fields
    ComponentSet components; // added or removed, or both: ask entity_has
    Entity *entity;
    bool created;   // `fields` and `components` then hold all that it has
    bool inherited; // an ancestor changed
    bool restyled;  // WATCH_EFFECTS: more changed than where it is and how it is posed
    bool posed;     // WATCH_EFFECTS: one of its model's bones changed
} Change;

typedef struct Removal {
    EntityId id;
    uint32_t index;
} Removal;

// Handle `removed` first, since a new entity may have the index of an old one. An entity is listed once, in
// no particular order, and not at all if it came and went between two looks.
typedef struct Changes {
    const Removal *removed;
    size_t removed_count;
    const Change *changed;
    size_t changed_count;
} Changes;

// The first look lists every entity as created. Destroy watchers before their world.
Watcher *watcher_create(World *world, WatchMode mode, Error *error);
void watcher_destroy(Watcher *watcher);

// Takes the changes since the last call. They last until the world next changes.
Changes watcher_take(Watcher *watcher);

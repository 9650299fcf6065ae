// Rays against colliders.
#pragma once

#include "world/world.h"

typedef struct RayQuery {
    Vec3 origin;
    Vec3 direction; // of any length
    double max_distance;
    const Entity *ignored; // with its descendants; may be null
} RayQuery;

typedef struct RayHit {
    Entity *entity; // null for a miss
    Vec3 position, normal;
    double distance;
} RayHit;

// The nearest hit. A ray passes out of a part that it starts in.
RayHit world_raycast(World *world, const RayQuery *query);

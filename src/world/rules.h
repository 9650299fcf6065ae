// Writes as an author means them: each also makes the further writes that follow from it. They are for
// scripts. A replica takes plain writes, since the server sends those further ones too.
#pragma once

#include "world/world.h"

// entity_set, and then: clothes reach the body parts, a rig shapes its character, a mesh turns an unpainted
// part white, and a camera that is told where to be stops framing the scene.
bool entity_assign(World *world, Entity *entity, Field field, Value value, Error *error);

// entity_add, and then: a limb gets its joint, a model becomes a character, and a flying camera starts as
// the entity faces.
bool entity_attach(World *world, Entity *entity, Component component, Error *error);

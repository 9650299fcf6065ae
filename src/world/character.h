// Making, dressing and rigging characters. limbs.c then keeps them in one piece.
#pragma once

#include "world/world.h"

// Gives `root` the stock body, standing on its origin and facing -Z.
bool character_build(World *world, Entity *root, Error *error);

// Hands one field of CharacterAppearance to the body parts.
bool character_dress(World *world, Entity *root, Field garment, Error *error);
// Dresses an entity that may just have become a body part of a character.
bool character_dress_newcomer(World *world, Entity *limb, Error *error);

// Takes the joints, and any meshes, from the nodes of the character's Rig.
bool character_take_rig(World *world, Entity *root, Error *error);
// Sets a limb's Joint and Pivot from its character's Rig, or from the stock body if it is a stock limb.
bool character_place_joint(World *world, Entity *limb, Error *error);
// Makes body parts of those nodes of a spawned model that bear their names.
bool character_adopt_nodes(World *world, Entity *root, Error *error);

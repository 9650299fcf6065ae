// A world, or what changed in it, as bytes. Everything here follows from the component table.
//
// Four lists, each ended by a zero, in the order that a client applies them:
//   - entities that have a new parent, each with its Id;
//   - entities destroyed;
//   - entities created;
//   - records: an entity, the components added and removed, the fields written, and their exact values.
// Motion takes the rest of the message. A list gives each Id as its difference from the one before.
#pragma once

#include "net/delta/motion.h"

enum { DELTA_EMPTY_BYTES = 4 };

// True if anything is in motion, so that applying the bytes twice is not the same as applying them once.
bool delta_write_changes(const World *world, const Changes *changes, MotionSender *motion, Writer *writer);
// Call it straight after delta_write_changes, so that the next changes follow on from it.
void delta_write_world(const World *world, const MotionSender *motion, Writer *writer);

// Applies untrusted bytes: a whole world to a new one if `joining`, and otherwise changes.
bool delta_apply(World *world, ShownTracks *tracks, Reader reader, bool joining, Error *error);

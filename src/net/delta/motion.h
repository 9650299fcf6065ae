// Fields that keep changing. Both sides hold the same list of them, called tracks, so an update need not name
// the entities: it has one code for each track, and then the tracks that start.
//
// A track starts with an exact value. Each later one is a step from what the clients have, in block floating
// point: an exponent and 10 bits a coordinate. So a position takes 5 bytes and a rotation 6 at any speed and
// scale, and the error, at most 1/500 of the step, never adds up. When it stops, the exact value follows.
#pragma once

#include "net/wire.h"
#include "world/watch.h"

typedef struct SentTrack {
    EntityId id;
    uint32_t index;
    Field field;
    bool exact;    // whether `known` is `written`
    Value known;   // what the clients have
    Value written; // the server's value at the last update
} SentTrack;

// The zero value has no tracks.
typedef struct MotionSender {
    Array(SentTrack) tracks;
    Array(FieldSet) unsent; // by entity index; empty between calls
} MotionSender;

// Writes the FIELD_MOTION fields of entities that are not new. True if any took a step.
bool motion_write(MotionSender *sender, const World *world, const Changes *changes, Writer *writer);
// Writes the tracks as they stand, for a client that joins.
void motion_write_tracks(const MotionSender *sender, Writer *writer);
void motion_sender_free(MotionSender *sender);

typedef struct ShownTrack {
    EntityId id;
    Field field;
    bool gliding; // from `previous` to `known`
    bool claimed; // the server has written it since `shown` was stored
    Value previous, known;
    Value shown; // if the field holds anything else, the client wrote that
} ShownTrack;

typedef Array(ShownTrack) ShownTracks;

// A client that is `joining` has the exact values already, and only learns the tracks.
bool motion_read(ShownTracks *tracks, World *world, Reader *reader, bool joining, Error *error);
// Stores each moving field at `phase`, from 0 to 1, of its last step.
bool motion_show(ShownTracks *tracks, World *world, double phase, Error *error);

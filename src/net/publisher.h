// Turns a server's world into messages. Each is made once, however many clients get it.
#pragma once

#include "net/delta/motion.h"
#include "net/protocol.h"

typedef struct Publisher {
    World *world;
    Watcher *watcher;
    MotionSender motion;
    Bytes last_update; // empty unless the next may turn out to repeat it
    bool repeating;    // the clients have been told so
} Publisher;

bool publisher_open(Publisher *publisher, World *world, Error *error);
void publisher_close(Publisher *publisher);

// Gives the message for what changed since the last call, or null if the clients need none. A script that
// writes the same values every tick costs one REPEAT, and then nothing.
bool publisher_update(Publisher *publisher, SharedMessage **update, Error *error);
// The WORLD message, or null if memory ran out. Call it straight after publisher_update.
SharedMessage *publisher_world(Publisher *publisher);

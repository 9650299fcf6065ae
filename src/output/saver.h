// Encodes pictures in the background, and writes them in order on the thread that makes these calls.
#pragma once

#include "base/parallel.h"
#include "output/outbox.h"

typedef struct Save {
    Task task;
    const Output *output;
    Subject subject;
    Picture picture;
    size_t bytes;
    Bytes file;
    bool encoded;
    Error error;
} Save;

enum { MAX_SAVES = 32 };

// Start from zero but for the first two.
typedef struct Saver {
    Workers *workers;
    Outbox *outbox;
    Save saves[MAX_SAVES]; // a ring
    size_t first, count;
    size_t bytes;
} Saver;

// Takes the picture, even on failure. A failure may be that of an earlier picture.
bool saver_add(Saver *saver, const Output *output, const Subject *subject, Picture *picture, Error *error);
// Writes all that is waiting.
bool saver_flush(Saver *saver, Error *error);
// Drops all that is waiting.
void saver_discard(Saver *saver);

// Puts a run's outputs in place, and never in place of a file that the run reads. A later input or a later
// tick may read more, so an output that would replace a file within their reach is held back until they end.
#pragma once

#include <stdio.h>

#include "output/pattern.h"
#include "output/picture.h"
#include "output/reads.h"

typedef struct Output {
    gn_output source;
    const char *pattern; // a path with {name} and {frame} in it, or "-" for stdout
    Format format;
    bool steps_aside; // to another name, where one that the user gave is refused
} Output;

// An output that is held back. Its bytes are in the spool.
typedef struct Held {
    const Output *output;
    Subject subject;
    size_t size;
} Held;

// Only `reads` is safe on other threads. Outputs, and the strings in subjects, must outlive the outbox.
typedef struct Outbox {
    const Log *log;
    Reads reads; // the caller fills it
    Map claims;  // from a path to the input that writes it
    Array(Held) held;
    FILE *spool;   // has no name, so that it vanishes however the process ends
    Error refusal; // the first; a refused output does not stop the others
} Outbox;

Outbox outbox_create(const Log *log);
// Drops what is held back.
void outbox_free(Outbox *outbox);

// Fails if the output is already known to be refused, so that no work is wasted.
bool outbox_check(Outbox *outbox, const Output *output, const Subject *subject, Error *error);
// Fails if a different input has claimed the same path.
bool outbox_claim(Outbox *outbox, const Output *output, const Subject *subject, Error *error);

// Replaces the file in one step, or writes to stdout. Missing folders are made.
bool outbox_write(Outbox *outbox, const Output *output, const Subject *subject, const void *data, size_t size,
                  Error *error);
// Call it once the run will read nothing more. It writes what was held back.
bool outbox_end_reads(Outbox *outbox, Error *error);
// The same, and it fails if any output was refused.
bool outbox_finish(Outbox *outbox, Error *error);

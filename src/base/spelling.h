// Finds the valid name that a mistyped one was most likely meant to be.
#pragma once

#include "base/common.h"

enum { SPELLING_LISTED = 10 };

// Set `typed`, leave the rest zero, and offer each valid name.
typedef struct Spelling {
    const char *typed;
    const char *nearest; // null until a name is offered that is near; the first wins a tie
    size_t distance;
    size_t count;                         // of the names offered
    const char *offered[SPELLING_LISTED]; // the first of them
} Spelling;

void spelling_offer(Spelling *spelling, const char *name);

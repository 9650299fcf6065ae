// Finds the valid name that a mistyped one was most likely meant to be.
#pragma once

#include "base/common.h"

// Set `typed`, leave the rest zero, and offer each valid name.
typedef struct Spelling {
    const char *typed;
    const char *nearest; // null until a name is offered; the first wins a tie
    size_t distance;
} Spelling;

void spelling_offer(Spelling *spelling, const char *name);

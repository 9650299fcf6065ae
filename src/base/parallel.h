// Loops that use every core.
#pragma once

#include "base/common.h"

// How many cores this process may run on.
uint32_t parallel_cores(void);

// Calls `body` once for each index below `count`, on this thread and others, and returns when all are done.
void parallel_for(size_t count, void (*body)(void *context, size_t index), void *context);

// meshoptimizer and tinyexr have C interfaces, but throw a C++ exception when memory runs out.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Calls `body`, and is false if it threw. So `body` itself must own nothing.
bool guard_memory(void (*body)(void *context), void *context);

#ifdef __cplusplus
}
#endif

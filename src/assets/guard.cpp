#include "assets/guard.h"

#include <exception>

bool guard_memory(void (*body)(void *context), void *context) try {
    body(context);
    return true;
} catch (const std::exception &) {
    return false;
}

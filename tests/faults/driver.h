// cmocka's group set-up and tear-down for programs that open hundreds of renderers.
#pragma once

#include <gnomon/gnomon.h>
#include <stdlib.h>

// Validation keeps records of its own, and would take most of the time. One renderer stays open, since
// NVIDIA's driver can be loaded only so many times.
static inline int keep_driver(void **state) {
    unsetenv("GNOMON_VALIDATE");
    return !(*state = gn_renderer_create(&(gn_renderer_desc){0}, NULL));
}

static inline int release_driver(void **state) {
    gn_renderer_destroy(*state);
    return 0;
}

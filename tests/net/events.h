#pragma once

#include "net/link/link.h"
#include "support/test.h"

// Skips other events, and frees every message but the one returned.
static inline LinkEvent await_event(Link *link, LinkEventKind kind) {
    LinkEvent event;
    while (link_receive(link, 30, &event)) {
        if (event.kind == kind)
            return event;
        array_free(&event.message);
    }
    fail_test("the link had no event of kind %d", kind);
}

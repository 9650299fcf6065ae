// A message on its way out. Many connections may hold the same one, on any thread.
#pragma once

#include <stdatomic.h>

#include "base/array.h"

typedef struct SharedMessage {
    atomic_uint references;
    Bytes bytes;
} SharedMessage;

// Takes the bytes and leaves them empty, even when memory runs out and it returns null.
static inline SharedMessage *message_share(Bytes *bytes) {
    SharedMessage *message = malloc(sizeof *message);
    if (message)
        *message = (SharedMessage){.references = 1, .bytes = *bytes};
    else
        free(bytes->items);
    *bytes = (Bytes){0};
    return message;
}

static inline SharedMessage *message_retain(SharedMessage *message) {
    message->references++;
    return message;
}

// Null is allowed.
static inline void message_release(SharedMessage *message) {
    if (message && --message->references == 0) {
        array_free(&message->bytes);
        free(message);
    }
}

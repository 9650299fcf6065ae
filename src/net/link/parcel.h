// A message on its way out. Many connections may hold the same one, on any thread.
#pragma once

#include <stdatomic.h>

#include "base/array.h"

typedef struct Parcel {
    atomic_uint holders;
    Bytes bytes;
} Parcel;

// Takes the bytes and leaves them empty, even when memory runs out and it returns null.
static inline Parcel *parcel_create(Bytes *bytes) {
    Parcel *parcel = malloc(sizeof *parcel);
    if (parcel)
        *parcel = (Parcel){.holders = 1, .bytes = *bytes};
    else
        free(bytes->items);
    *bytes = (Bytes){0};
    return parcel;
}

static inline Parcel *parcel_hold(Parcel *parcel) {
    parcel->holders++;
    return parcel;
}

// Null is allowed.
static inline void parcel_release(Parcel *parcel) {
    if (parcel && --parcel->holders == 0) {
        array_free(&parcel->bytes);
        free(parcel);
    }
}

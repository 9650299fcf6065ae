// The secret that a server shares with its clients.
#pragma once

#include "base/error.h"

enum { KEY_BYTES = 32 };

#define KEY_RECIPE "head -c 32 /dev/urandom | base64 > place.key"

// The zero value is no key. It works like any other, except that everybody knows it.
typedef struct SharedKey {
    uint8_t bytes[KEY_BYTES];
} SharedKey;

// Each use of the key has a key of its own, derived from it.
typedef enum KeyUse { KEY_USE_PROBE = 1, KEY_USE_DATAGRAM, KEY_USE_SESSION } KeyUse;

// Makes a key from a text file, whose byte-order mark and white space do not count. A null path gives no key.
bool key_read(const char *path, SharedKey *key, Error *error);
bool key_is_secret(const SharedKey *key);
void key_derive(const SharedKey *key, KeyUse use, uint8_t *derived, size_t size);

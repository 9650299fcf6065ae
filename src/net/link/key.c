// Text becomes a key through Argon2id (RFC 9106), which makes each guess at a passphrase costly.
#include "net/link/key.h"

#include <sodium.h>
#include <string.h>

#include "base/file.h"

enum {
    MAX_KEY_FILE = 1 << 20,
    // Entropy cannot be measured from one sample, but text that is short or repeats itself has few different
    // pairs of neighbouring characters. 128 random bits, in hex or Base64, have more than this.
    MIN_PAIRS = 19,
    // Fixed here, since a library's recommended costs change and the key must not.
    ARGON_PASSES = 2,
    ARGON_MEMORY = 32 << 20,
};

static void keep_significant(Bytes *text) {
    const char *start = (const char *)text->items;
    size_t at = strncmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : strncmp(start, "\xFF\xFE", 2) == 0 ? 2 : 0;
    size_t kept = 0;
    for (; at < text->count; at++)
        if (text->items[at] > ' ')
            text->items[kept++] = text->items[at];
    text->count = kept;
}

static size_t count_different_pairs(const Bytes *text) {
    uint8_t seen[256][256 / 8] = {0};
    size_t count = 0;
    for (size_t i = 1; i < text->count; i++) {
        uint8_t *byte = &seen[text->items[i - 1]][text->items[i] / 8];
        const uint8_t bit = 1 << text->items[i] % 8;
        count += !(*byte & bit);
        *byte |= bit;
    }
    return count;
}

static bool stretch(const Bytes *text, SharedKey *key, Error *error) {
    static const uint8_t salt[crypto_pwhash_SALTBYTES] = "gnomon key file";
    if (count_different_pairs(text) < MIN_PAIRS)
        return error_input(
            error, "the key is too short or too regular to have enough entropy; make one with: " KEY_RECIPE);
    if (sodium_init() < 0)
        return error_input(error, "libsodium did not start");
    return crypto_pwhash(key->bytes, KEY_BYTES, (const char *)text->items, text->count, salt, ARGON_PASSES,
                         ARGON_MEMORY, crypto_pwhash_ALG_ARGON2ID13) == 0 ||
           error_memory(error);
}

bool key_read(const char *path, SharedKey *key, Error *error) {
    *key = (SharedKey){0};
    if (!path)
        return true;
    Bytes text;
    if (!file_read(path, MAX_KEY_FILE, &text, error))
        return false;
    keep_significant(&text);
    const bool ok = stretch(&text, key, error);
    sodium_memzero(text.items, text.capacity);
    array_free(&text);
    return ok || error_within(error, "%s", path);
}

bool key_is_secret(const SharedKey *key) {
    return !sodium_is_zero(key->bytes, KEY_BYTES);
}

void key_derive(const SharedKey *key, KeyUse use, uint8_t *derived, size_t size) {
    crypto_kdf_derive_from_key(derived, size, use, "gnomon..", key->bytes);
}

// The encryption of one connection. Each side sends its public key, and then only sealed records.
#pragma once

#include "net/link/key.h"

enum { CIPHER_PUBLIC_BYTES = 32, CIPHER_OVERHEAD = 16 };

typedef struct Direction {
    uint8_t key[KEY_BYTES];
    uint64_t records; // so far, which is the next nonce
} Direction;

typedef struct Cipher {
    uint8_t public_key[CIPHER_PUBLIC_BYTES], secret_key[KEY_BYTES];
    Direction sending, receiving;
} Cipher;

// Makes a key pair that serves this connection alone.
void cipher_start(Cipher *cipher);
// Derives the two session keys and forgets the secret one. False if `theirs` is no valid public key.
bool cipher_agree(Cipher *cipher, const SharedKey *key, bool is_server,
                  const uint8_t theirs[CIPHER_PUBLIC_BYTES]);

// Encrypts `size` bytes in place and puts CIPHER_OVERHEAD more after them.
void cipher_seal(Cipher *cipher, uint8_t *record, size_t size);
// Decrypts `size` bytes, overhead included, in place. False unless they are the other side's next record.
bool cipher_open(Cipher *cipher, uint8_t *record, size_t size);

// An exchange of throwaway X25519 keys (RFC 7748), mixed with the shared key, then ChaCha20-Poly1305
// (RFC 8439) with counted nonces. Only a holder of the shared key can seal a record that opens; a record
// opens once, in its turn, in its own session; and a key that leaks later does not open recorded sessions.
#include "net/link/cipher.h"

#include <sodium.h>
#include <string.h>

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} Nonce;

static Nonce next_nonce(Direction *direction) {
    Nonce nonce = {0};
    memcpy(nonce.bytes, &direction->records, sizeof direction->records);
    direction->records++;
    return nonce;
}

void cipher_start(Cipher *cipher) {
    *cipher = (Cipher){0};
    crypto_kx_keypair(cipher->public_key, cipher->secret_key);
}

bool cipher_agree(Cipher *cipher, const SharedKey *key, bool is_server,
                  const uint8_t theirs[CIPHER_PUBLIC_BYTES]) {
    struct {
        uint8_t receiving[KEY_BYTES], sending[KEY_BYTES], shared[KEY_BYTES];
    } keys = {0};
    const int failed = (is_server ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
        keys.receiving, keys.sending, cipher->public_key, cipher->secret_key, theirs);
    key_derive(key, KEY_USE_SESSION, keys.shared, KEY_BYTES);
    crypto_generichash(cipher->receiving.key, KEY_BYTES, keys.receiving, KEY_BYTES, keys.shared, KEY_BYTES);
    crypto_generichash(cipher->sending.key, KEY_BYTES, keys.sending, KEY_BYTES, keys.shared, KEY_BYTES);
    sodium_memzero(&keys, sizeof keys);
    sodium_memzero(cipher->secret_key, sizeof cipher->secret_key);
    return !failed;
}

void cipher_seal(Cipher *cipher, uint8_t *record, size_t size) {
    const Nonce nonce = next_nonce(&cipher->sending);
    crypto_aead_chacha20poly1305_ietf_encrypt(record, NULL, record, size, NULL, 0, NULL, nonce.bytes,
                                              cipher->sending.key);
}

bool cipher_open(Cipher *cipher, uint8_t *record, size_t size) {
    const Nonce nonce = next_nonce(&cipher->receiving);
    return crypto_aead_chacha20poly1305_ietf_decrypt(record, NULL, NULL, record, size, NULL, 0, nonce.bytes,
                                                     cipher->receiving.key) == 0;
}

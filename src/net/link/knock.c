#include "net/link/knock.h"

#include <sodium.h>
#include <string.h>

#include "base/map.h"

#define MAGIC "gnomon"

static uint64_t checksum_of(const Knock *knock) {
    return hash_bytes(knock, offsetof(Knock, checksum), 0);
}

static void prove(const SharedKey *key, Knock *knock) {
    uint8_t derived[KEY_BYTES];
    key_derive(key, KEY_USE_KNOCK, derived, sizeof derived);
    crypto_generichash(knock->proof, sizeof knock->proof, knock->nonce, sizeof knock->nonce, derived,
                       sizeof derived);
}

Knock knock_ask(const SharedKey *key, Version version) {
    Knock knock = {.magic = MAGIC, .verdict = VERDICT_ASKED, .version = version};
    randombytes_buf(knock.nonce, sizeof knock.nonce);
    prove(key, &knock);
    knock.checksum = checksum_of(&knock);
    return knock;
}

bool knock_read(const uint8_t *data, size_t size, Knock *knock) {
    if (size != sizeof *knock)
        return false;
    memcpy(knock, data, size);
    return memcmp(knock->magic, MAGIC, sizeof MAGIC) == 0 && knock->checksum == checksum_of(knock);
}

static Verdict judge(const Knock *question, const SharedKey *key, Version version, bool full) {
    if (question->version.protocol != version.protocol || question->version.schema != version.schema)
        return VERDICT_OTHER_VERSION;
    Knock expected = *question;
    prove(key, &expected);
    if (crypto_verify_16(expected.proof, question->proof) != 0)
        return key_is_secret(key) ? VERDICT_WRONG_KEY : VERDICT_HAS_NO_KEY;
    return full ? VERDICT_FULL : VERDICT_WELCOME;
}

Knock knock_answer(const Knock *question, const SharedKey *key, Version version, bool full) {
    Knock answer = {.magic = MAGIC, .verdict = judge(question, key, version, full), .version = version};
    memcpy(answer.nonce, question->nonce, sizeof answer.nonce);
    answer.checksum = checksum_of(&answer);
    return answer;
}

bool knock_is_answer(const Knock *answer, const Knock *question) {
    return answer->verdict != VERDICT_ASKED &&
           memcmp(answer->nonce, question->nonce, sizeof answer->nonce) == 0;
}

bool knock_check(const Knock *answer, const SharedKey *key, Version version, Error *error) {
    switch (answer->verdict) {
    case VERDICT_WELCOME:
        return true;
    case VERDICT_WRONG_KEY:
        return error_input(error, "%s",
                           key_is_secret(key) ? "the server has a different key from the one in --key-file"
                                              : "the server needs a key; give a copy of it with --key-file");
    case VERDICT_HAS_NO_KEY:
        return error_input(error,
                           "the server has no key, so it cannot prove who it is; leave out --key-file");
    case VERDICT_FULL:
        return error_input(error, "the server is full");
    default:
        return error_input(error,
                           "the server speaks protocol version %u.%08x and this client %u.%08x; "
                           "run the same version of gnomon on both",
                           answer->version.protocol, answer->version.schema, version.protocol,
                           version.schema);
    }
}

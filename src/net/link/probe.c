#include "net/link/probe.h"

#include <sodium.h>
#include <string.h>

#include "base/map.h"

#define MAGIC "gnomon"

static uint64_t checksum_of(const Probe *probe) {
    return hash_bytes(probe, offsetof(Probe, checksum), 0);
}

static void prove(const SharedKey *key, Probe *probe) {
    uint8_t derived[KEY_BYTES];
    key_derive(key, KEY_USE_PROBE, derived, sizeof derived);
    crypto_generichash(probe->proof, sizeof probe->proof, probe->nonce, sizeof probe->nonce, derived,
                       sizeof derived);
}

Probe probe_ask(const SharedKey *key, Version version) {
    Probe probe = {.magic = MAGIC, .verdict = VERDICT_ASKED, .version = version};
    randombytes_buf(probe.nonce, sizeof probe.nonce);
    prove(key, &probe);
    probe.checksum = checksum_of(&probe);
    return probe;
}

bool probe_read(const uint8_t *data, size_t size, Probe *probe) {
    if (size != sizeof *probe)
        return false;
    memcpy(probe, data, size);
    return memcmp(probe->magic, MAGIC, sizeof MAGIC) == 0 && probe->checksum == checksum_of(probe);
}

static Verdict judge(const Probe *question, const SharedKey *key, Version version, bool full) {
    if (question->version.protocol != version.protocol || question->version.schema != version.schema)
        return VERDICT_OTHER_VERSION;
    Probe expected = *question;
    prove(key, &expected);
    if (crypto_verify_16(expected.proof, question->proof) != 0)
        return key_is_secret(key) ? VERDICT_WRONG_KEY : VERDICT_HAS_NO_KEY;
    return full ? VERDICT_FULL : VERDICT_WELCOME;
}

Probe probe_answer(const Probe *question, const SharedKey *key, Version version, bool full) {
    Probe answer = {.magic = MAGIC, .verdict = judge(question, key, version, full), .version = version};
    memcpy(answer.nonce, question->nonce, sizeof answer.nonce);
    answer.checksum = checksum_of(&answer);
    return answer;
}

bool probe_is_answer(const Probe *answer, const Probe *question) {
    return answer->verdict != VERDICT_ASKED &&
           memcmp(answer->nonce, question->nonce, sizeof answer->nonce) == 0;
}

bool probe_check(const Probe *answer, const SharedKey *key, Version version, Error *error) {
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

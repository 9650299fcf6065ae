// One plain datagram each way before connecting, so that a client that cannot get in is told why.
// Its layout is the same in every version. The answer is no longer than the question, keeps no state, and
// holds nothing that was made from the key. It grants nothing either: the cipher does that.
#pragma once

#include "net/link/key.h"

typedef struct Version {
    uint32_t protocol;
    uint32_t schema; // a hash of whatever else the two sides must agree on
} Version;

typedef enum Verdict {
    VERDICT_ASKED,
    VERDICT_WELCOME,
    VERDICT_OTHER_VERSION,
    VERDICT_WRONG_KEY,
    VERDICT_HAS_NO_KEY,
    VERDICT_FULL,
} Verdict;

typedef struct Probe {
    char magic[7];
    uint8_t verdict;
    Version version; // the sender's
    uint8_t nonce[16], proof[16];
    uint64_t checksum; // so that a damaged probe is lost, not refused
} Probe;

Probe probe_ask(const SharedKey *key, Version version);
// False if the datagram is not a whole probe.
bool probe_read(const uint8_t *data, size_t size, Probe *probe);
Probe probe_answer(const Probe *question, const SharedKey *key, Version version, bool full);
bool probe_is_answer(const Probe *answer, const Probe *question);
// Fails, with what the user can do about it, unless the answer is a welcome.
bool probe_check(const Probe *answer, const SharedKey *key, Version version, Error *error);

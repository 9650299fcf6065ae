#include "net/assets/fetch.h"

#include <inttypes.h>

#include "base/parallel.h"

typedef struct Batch {
    const Cache *cache;
    Wanted *first;
    atomic_flag failed;
    Error *error; // for the first to fail
} Batch;

static bool is_missing(const Wanted *wanted) {
    return !wanted->stored && !wanted->asset.id;
}

// A damaged file counts as absent, and the download replaces it.
static void load_cached(void *context, size_t index) {
    const Batch *batch = context;
    Wanted *wanted = &batch->first[index];
    Bytes bytes;
    if (wanted->stored || !cache_read(batch->cache, wanted->id, &bytes))
        return;
    asset_from_bytes(&wanted->asset, wanted->id, bytes.items, bytes.count, NULL);
    array_free(&bytes);
}

bool fetch_offer(Fetch *fetch, Reader body, Error *error) {
    const size_t first = fetch->catalog.count;
    if (first + body.left / sizeof(AssetId) > PROTOCOL_MAX_ASSETS)
        return error_input(error, "the server has more than %d assets", PROTOCOL_MAX_ASSETS);
    while (read_more(&body)) {
        Wanted wanted = {0};
        read_bytes(&body, &wanted.id, sizeof wanted.id);
        wanted.stored = read_expect(&body, wanted.id) && store_kind(fetch->store, wanted.id) &&
                        !store_is_transient(fetch->store, wanted.id);
        if (!array_push(&fetch->catalog, wanted))
            return error_memory(error);
    }
    if (!message_check(&body, error))
        return false;
    if (fetch->catalog.count > first)
        parallel_for(fetch->catalog.count - first, load_cached,
                     &(Batch){&fetch->cache, fetch->catalog.items + first});
    return true;
}

bool fetch_ask(Fetch *fetch, Writer *want) {
    const size_t start = want->bytes.count;
    for (; fetch->asked < fetch->catalog.count && want->bytes.count < LINK_MAX_CLIENT_MESSAGE / 2;
         fetch->asked++)
        if (is_missing(&fetch->catalog.items[fetch->asked]))
            write_number(want, fetch->asked);
    return want->bytes.count > start || want->failed;
}

bool fetch_receive(Fetch *fetch, Bytes *message, Error *error) {
    while (fetch->next < fetch->asked && !is_missing(&fetch->catalog.items[fetch->next]))
        fetch->next++;
    if (fetch->next == fetch->asked)
        return error_malformed(error);
    fetch->catalog.items[fetch->next++].message = *message;
    *message = (Bytes){0};
    fetch->downloaded++;
    return true;
}

static void decode(void *context, size_t index) {
    Batch *batch = context;
    Wanted *wanted = &batch->first[index];
    const Reader body = message_body(&wanted->message);
    Error error;
    if (wanted->message.count && !asset_from_bytes(&wanted->asset, wanted->id, body.at, body.left, &error) &&
        !atomic_flag_test_and_set(&batch->failed))
        error_format(batch->error, error.status, "the server's asset %" PRIu64 ": %s", wanted->id,
                     error.message);
}

bool fetch_settle(Fetch *fetch, Error *error) {
    if (fetch->decoded < fetch->next) {
        Batch batch = {
            .first = fetch->catalog.items + fetch->decoded, .failed = ATOMIC_FLAG_INIT, .error = error};
        parallel_for(fetch->next - fetch->decoded, decode, &batch);
        if (atomic_flag_test_and_set(&batch.failed))
            return false;
    }
    for (; fetch->decoded < fetch->next; fetch->decoded++) {
        Wanted *wanted = &fetch->catalog.items[fetch->decoded];
        const Reader body = message_body(&wanted->message);
        if (body.left)
            cache_write(&fetch->cache, wanted->id, body.at, body.left);
        array_free(&wanted->message);
    }
    for (; fetch->done < fetch->catalog.count && !is_missing(&fetch->catalog.items[fetch->done]);
         fetch->done++) {
        Wanted *wanted = &fetch->catalog.items[fetch->done];
        if (!wanted->stored && !store_add(fetch->store, &wanted->asset, error))
            return error_within(error, "the server's asset %" PRIu64, wanted->id);
        wanted->stored = true;
    }
    return true;
}

void fetch_free(Fetch *fetch) {
    array_each (wanted, &fetch->catalog) {
        array_free(&wanted->message);
        asset_free(&wanted->asset);
    }
    array_free(&fetch->catalog);
}

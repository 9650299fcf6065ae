#include "net/replica.h"

#include "net/assets/materials.h"
#include "net/delta/delta.h"

// Playback holds still when an update is late, which leaves some in hand for the next time. It works off more
// than SPARE_UPDATES by running a little fast, and more than MAX_LAG_UPDATES at once.
enum { SPARE_UPDATES = 2, MAX_LAG_UPDATES = 15 };
#define HURRY_PER_UPDATE 0.05

#define MAX_PENDING_BYTES ((size_t)LINK_MAX_SERVER_MESSAGE * 2)

static bool take_welcome(Replica *replica, Reader body, Error *error) {
    const uint32_t player = read_number(&body, UINT32_MAX);
    if (!player || replica->player)
        return error_malformed(error);
    replica->player = player;
    return !body.left || bytes_append(&replica->greeting, body.at, body.left) || error_memory(error);
}

static bool hold(Replica *replica, Bytes *message, Error *error) {
    replica->pending_bytes += sizeof(Pending) + message->count;
    if (replica->pending_bytes > MAX_PENDING_BYTES)
        return error_input(error, "the server sent more than this client could keep up with");
    if (!array_push(&replica->pending, (Pending){*message, replica->fetch.catalog.count}))
        return error_memory(error);
    replica->pending_updates += message_kind(message) == MESSAGE_UPDATE;
    *message = (Bytes){0};
    return true;
}

static bool sort_message(Replica *replica, Bytes *message, Error *error) {
    const MessageKind kind = message_kind(message);
    Reader body = message_body(message);
    if (kind == MESSAGE_WELCOME)
        return take_welcome(replica, body, error);
    switch (replica->player ? kind : 0) {
    case MESSAGE_CATALOG:
        replica->offered = true;
        return fetch_offer(&replica->fetch, body, error);
    case MESSAGE_ASSET:
        return fetch_receive(&replica->fetch, message, error);
    case MESSAGE_LOADED:
        replica->answered = true;
        read_bytes(&body, &replica->loaded, sizeof replica->loaded);
        return message_check(&body, error);
    case MESSAGE_MATERIALS:
    case MESSAGE_NAMES:
    case MESSAGE_WORLD:
    case MESSAGE_UPDATE:
    case MESSAGE_REPEAT:
    case MESSAGE_SCRIPT:
        return hold(replica, message, error);
    default:
        return error_malformed(error);
    }
}

bool replica_take(Replica *replica, Bytes *message, Error *error) {
    const bool ok = message_unpack(message, error) && sort_message(replica, message, error);
    array_free(message);
    return ok;
}

static bool apply_names(Store *store, Reader body, Error *error) {
    while (read_more(&body)) {
        const char *name = read_text(&body);
        AssetId id;
        read_bytes(&body, &id, sizeof id);
        if (read_expect(&body, store_kind(store, id)) && !store_set_name(store, name, id, error))
            return false;
    }
    return message_check(&body, error);
}

static bool apply_last_update(Replica *replica, Error *error) {
    return delta_apply(replica->world, &replica->tracks, message_body(&replica->last_update), false, error);
}

static bool play_message(Replica *replica, Bytes *message, MessageHandler *handle, void *context,
                         Error *error) {
    const MessageKind kind = message_kind(message);
    const Reader body = message_body(message);
    if (kind == MESSAGE_MATERIALS)
        return materials_apply(replica->fetch.store, body, error);
    if (kind == MESSAGE_NAMES)
        return apply_names(replica->fetch.store, body, error);
    if (replica->joined == (kind == MESSAGE_WORLD))
        return error_malformed(error);
    switch (kind) {
    case MESSAGE_WORLD:
        replica->joined = true;
        replica->phase = 1;
        return delta_apply(replica->world, &replica->tracks, body, true, error);
    case MESSAGE_UPDATE:
        array_free(&replica->last_update);
        replica->last_update = *message;
        *message = (Bytes){0};
        replica->repeating = false;
        replica->pending_updates--;
        replica->phase -= 1;
        return apply_last_update(replica, error);
    case MESSAGE_REPEAT:
        replica->repeating = true;
        return true;
    default:
        return !handle || handle(context, body.at, body.left, error);
    }
}

static bool front_is_due(const Replica *replica) {
    if (!queue_length(&replica->pending))
        return false;
    const Pending *front = queue_front(&replica->pending);
    return front->assets <= replica->fetch.done &&
           (message_kind(&front->message) != MESSAGE_UPDATE || !replica->joined || replica->phase > 1);
}

static bool play_front(Replica *replica, MessageHandler *handle, void *context, Error *error) {
    Bytes message = queue_front(&replica->pending)->message;
    queue_drop(&replica->pending);
    replica->pending_bytes -= sizeof(Pending) + message.count;
    const bool ok = play_message(replica, &message, handle, context, error);
    array_free(&message);
    return ok;
}

bool replica_work(Replica *replica, Error *error) {
    bool ok = fetch_settle(&replica->fetch, error);
    while (ok && !replica->joined && front_is_due(replica))
        ok = play_front(replica, NULL, NULL, error);
    return ok;
}

bool replica_request(Replica *replica, SharedMessage **request) {
    Fetch *fetch = &replica->fetch;
    if (fetch->asked < fetch->catalog.count) {
        Writer want = message_start(MESSAGE_WANT);
        if (fetch_ask(fetch, &want)) {
            *request = message_finish(&want);
            return true;
        }
        array_free(&want.bytes);
    }
    if (replica->ready || !replica->offered || fetch->done < fetch->catalog.count)
        return false;
    replica->ready = true;
    *request = message_create(MESSAGE_READY, NULL, 0);
    return true;
}

bool replica_tick(Replica *replica, MessageHandler *handle, void *context, Error *error) {
    const double lag = MAX((double)replica->pending_updates - SPARE_UPDATES, 0);
    replica->phase += lag > MAX_LAG_UPDATES ? lag : (1 + lag * HURRY_PER_UPDATE) / TICKS_PER_UPDATE;
    bool ok = !replica->repeating || apply_last_update(replica, error);
    while (ok && front_is_due(replica))
        ok = play_front(replica, handle, context, error);
    replica->phase = MIN(replica->phase, 1);
    return ok && motion_show(&replica->tracks, replica->world, replica->phase, error);
}

void replica_free(Replica *replica) {
    for (; queue_length(&replica->pending); queue_drop(&replica->pending))
        array_free(&queue_front(&replica->pending)->message);
    array_free(&replica->pending);
    array_free(&replica->tracks);
    array_free(&replica->last_update);
    array_free(&replica->greeting);
    fetch_free(&replica->fetch);
}

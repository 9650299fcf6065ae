#include "net/publisher.h"

#include "net/delta/delta.h"

bool publisher_open(Publisher *publisher, World *world, Error *error) {
    *publisher = (Publisher){world, watcher_create(world, WATCH_WRITES, error)};
    if (publisher->watcher)
        watcher_take(publisher->watcher); // nobody has joined yet
    return publisher->watcher;
}

void publisher_close(Publisher *publisher) {
    watcher_destroy(publisher->watcher);
    motion_sender_free(&publisher->motion);
    array_free(&publisher->last_update);
}

bool publisher_update(Publisher *publisher, SharedMessage **update, Error *error) {
    const Changes changes = watcher_take(publisher->watcher);
    Writer writer = message_start(MESSAGE_UPDATE);
    const bool moving = delta_write_changes(publisher->world, &changes, &publisher->motion, &writer);
    Bytes *bytes = &writer.bytes, *last = &publisher->last_update;
    const bool empty = bytes->count == 1 + DELTA_EMPTY_BYTES;
    const bool same =
        !writer.failed && last->count == bytes->count && memcmp(last->items, bytes->items, last->count) == 0;
    const bool needed = writer.failed || (same ? !publisher->repeating : !empty || publisher->repeating);
    publisher->repeating = same;
    if (!same) {
        last->count = 0;
        if (!moving && !empty && !writer.failed)
            writer.failed = !bytes_append(last, bytes->items, bytes->count);
    }
    *update = !needed ? NULL : same ? message_create(MESSAGE_REPEAT, NULL, 0) : message_pack(&writer);
    array_free(bytes);
    return *update || !needed || error_memory(error);
}

SharedMessage *publisher_world(Publisher *publisher) {
    publisher->last_update.count = 0; // the newcomer has not seen it
    Writer writer = message_start(MESSAGE_WORLD);
    delta_write_world(publisher->world, &publisher->motion, &writer);
    return message_pack(&writer);
}

#include "net/client.h"

#include "base/clock.h"

// So that a server cannot keep one call busy for ever.
enum { EVENTS_PER_CALL = 1 << 14, BYTES_PER_CALL = 64 << 20 };
enum { LOAD_TIMEOUT_SECONDS = 30 }; // the server may have a large model to read
#define LOAD_POLL_SECONDS 0.1

struct Client {
    Link *link;
    PeerId server; // zero until the connection opens
    Replica replica;
    uint64_t delivered;
    bool had_event; // since `heard` was set
    double heard;
    bool failed;
    Error failure;
};

Client *client_create(const ClientDesc *desc, Error *error) {
    Client *client = calloc(1, sizeof *client);
    if (!client)
        return (void)error_memory(error), NULL;
    client->replica.world = desc->world;
    client->replica.fetch.store = world_store(desc->world);
    cache_open(&client->replica.fetch.cache, desc->cache_bytes);
    client->link = link_connect(&(LinkDesc){desc->address, desc->key, protocol_version()}, error);
    if (client->link)
        return client;
    free(client);
    return NULL;
}

void client_destroy(Client *client) {
    if (!client)
        return;
    link_destroy(client->link);
    replica_free(&client->replica);
    free(client);
}

static bool take_event(Client *client, LinkEvent *event) {
    client->had_event = true;
    if (event->kind == LINK_MESSAGE)
        return replica_take(&client->replica, &event->message, &client->failure);
    if (event->kind == LINK_ENDED)
        link_explain(client->link, event->reason, &client->failure);
    client->server = event->peer;
    return event->kind == LINK_OPENED;
}

static bool exchange(Client *client, double seconds) {
    LinkEvent event;
    for (size_t count = 0, bytes = 0; count < EVENTS_PER_CALL && bytes < BYTES_PER_CALL &&
                                      link_receive(client->link, count ? 0 : seconds, &event);
         count++) {
        bytes += event.message.count;
        if (!take_event(client, &event))
            return false;
    }
    if (!replica_work(&client->replica, &client->failure))
        return false;
    for (SharedMessage *request; replica_request(&client->replica, &request); link_flush(client->link))
        message_post(client->link, client->server, request);
    return true;
}

// For a server whose connection lives, but which sends nothing. Time spent on what it sent does not count.
static bool check_timeout(Client *client, int seconds) {
    const uint64_t delivered = link_totals(client->link).delivered;
    if (delivered != client->delivered || !client->server || client->had_event)
        client->heard = clock_seconds();
    client->delivered = delivered;
    client->had_event = false;
    return clock_seconds() - client->heard < seconds ||
           error_input(&client->failure, "the server sent nothing for %d s", seconds);
}

static bool report(Client *client, bool ok, Error *error) {
    client->failed |= !ok;
    if (client->failed && error)
        *error = client->failure;
    return !client->failed;
}

bool client_join(Client *client, double seconds, JoinProgress *progress, Error *error) {
    const bool ok =
        !client->failed && exchange(client, seconds) && check_timeout(client, LINK_TIMEOUT_SECONDS);
    const Fetch *fetch = &client->replica.fetch;
    *progress = (JoinProgress){fetch->done, fetch->catalog.count, fetch->downloaded, client->delivered,
                               ok && client->replica.joined};
    return report(client, ok, error);
}

uint32_t client_player(const Client *client) {
    return client->replica.player;
}

Reader client_greeting(const Client *client) {
    return (Reader){client->replica.greeting.items, client->replica.greeting.count};
}

bool client_tick(Client *client, MessageHandler *handle, void *context, Error *error) {
    return report(client,
                  !client->failed && exchange(client, 0) &&
                      replica_tick(&client->replica, handle, context, &client->failure),
                  error);
}

void client_send(Client *client, const uint8_t *data, size_t size) {
    message_post(client->link, client->server, message_create(MESSAGE_SCRIPT, data, size));
}

void client_flush(Client *client) {
    link_flush(client->link);
}

bool client_load(Client *client, AssetKind kind, const char *path, AssetId *id, Error *error) {
    Replica *replica = &client->replica;
    *id = 0;
    if (strlen(path) >= PATH_MAX)
        return report(client, true, error);
    Writer request = message_start(MESSAGE_LOAD);
    write_number(&request, kind);
    write_text(&request, path);
    message_post(client->link, client->server, message_finish(&request));
    link_flush(client->link);
    replica->answered = false;
    client->had_event = true;
    bool ok = !client->failed;
    while (ok && !(replica->answered && replica->fetch.done == replica->fetch.catalog.count))
        ok = exchange(client, LOAD_POLL_SECONDS) && check_timeout(client, LOAD_TIMEOUT_SECONDS);
    if (ok && store_kind(replica->fetch.store, replica->loaded) == kind)
        *id = replica->loaded;
    return report(client, ok, error);
}
